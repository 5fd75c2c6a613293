#include "content/materials/solid_baker.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include <utility>
#include "content/materials/solid_formulas.hpp"

namespace kerf {
namespace {

// A loop is only vectorised if all that it calls is inlined. Where the system allows, it is also compiled for
// AVX2, and the loader picks the version that the processor can run. Both give the same bits.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define KERF_VECTORISED __attribute__((flatten, target_clones("avx2", "default")))
#elif defined(__GNUC__)
#define KERF_VECTORISED __attribute__((flatten))
#else
#define KERF_VECTORISED
#endif

constexpr std::size_t kLanes = 32;
using Lanes = std::array<float, kLanes>;

// Holds a run of SamplePoints, with an array for each of their numbers.
struct PointBatch {
    Lanes x{};
    Lanes y{};
    Lanes z{};
    Lanes depth{};
    Lanes radius{};
    Lanes angle{};
    float blur = 0.0F;
    float least_depth = 0.0F;

    [[nodiscard]] shader::SamplePoint operator[](std::size_t k) const {
        return {{x[k], y[k], z[k]}, depth[k], blur, radius[k], angle[k]};
    }
};

// Calls `formula` for each lane.
template <class Formula>
KERF_VECTORISED Lanes in_lanes(Formula formula) {
    Lanes result;
    for (std::size_t k = 0; k < kLanes; ++k) result[k] = formula(k);
    return result;
}

KERF_VECTORISED void place_in_fruit(PointBatch& batch, float bend) {
    for (std::size_t k = 0; k < kLanes; ++k) {
        const shader::SamplePoint point =
            shader::sample_point({batch.x[k], batch.y[k], batch.z[k]}, bend, 0.0F, 0.0F);
        batch.x[k] = point.at.x;
        batch.y[k] = point.at.y;
        batch.radius[k] = point.radius;
        batch.angle[k] = point.angle;
    }
}

KERF_VECTORISED void warp_points(PointBatch& batch, glm::vec2 warp) {
    for (std::size_t k = 0; k < kLanes; ++k) {
        const glm::vec3 at = shader::warped({batch.x[k], batch.y[k], batch.z[k]}, warp);
        batch.x[k] = at.x;
        batch.y[k] = at.y;
        batch.z[k] = at.z;
    }
}

// Spare lanes repeat the last point.
PointBatch batch_of(std::span<const SolidPoint> points, const SolidTexture& texture, float blur) {
    PointBatch batch{.blur = blur};
    for (std::size_t k = 0; k < kLanes; ++k) {
        const auto& [at, depth] = points[std::min(k, points.size() - 1)];
        batch.x[k] = at.x;
        batch.y[k] = at.y;
        batch.z[k] = at.z;
        batch.depth[k] = depth;
    }
    batch.least_depth = std::ranges::min(batch.depth);
    if (texture.warp.x != 0.0F) warp_points(batch, texture.warp);
    place_in_fruit(batch, texture.bend);
    return batch;
}

// Holds what shader::nearest_sites() returns for each lane.
struct SiteBatch {
    Lanes nearest{};
    Lanes second{};
    Lanes random{};
};

KERF_VECTORISED SiteBatch search_sites(std::array<Lanes, 3> places, glm::vec4 grid) {
    SiteBatch sites;
    for (std::size_t k = 0; k < kLanes; ++k) {
        const glm::vec3 found = shader::sites_near({places[0][k], places[1][k], places[2][k]}, grid);
        sites.nearest[k] = found.x;
        sites.second[k] = found.y;
        sites.random[k] = found.z;
    }
    return sites;
}

// Layers often share a grid of sites, so the latest search is kept.
class SiteCache {
public:
    const SiteBatch& sites_of(const TextureLayer& layer, const PointBatch& at) {
        if (std::exchange(grid_, site_grid_of(layer)) == site_grid_of(layer)) return sites_;
        std::array<Lanes, 3> places{};
        for (int axis = 0; Lanes & lanes : places) {
            lanes =
                layer.count > 0.0F
                    ? in_lanes([&](std::size_t k) { return shader::radial_place(layer, at[k])[axis]; })
                    : in_lanes([&](std::size_t k) { return shader::tilted(at[k].at / layer.size)[axis]; });
            ++axis;
        }
        return sites_ = search_sites(places, shader::grid_of(layer));
    }

private:
    std::optional<TextureLayer> grid_;
    SiteBatch sites_;
};

Lanes cells_of(const TextureLayer& layer, const PointBatch& at, const SiteBatch& sites) {
    return in_lanes([&](std::size_t k) {
        return shader::cells(layer, at[k], {sites.nearest[k], sites.second[k], sites.random[k]});
    });
}

// The compiler vectorises the two kinds of mottle only if each has a loop of its own.
Lanes mottle_of(const TextureLayer& layer, const PointBatch& at) {
    if (layer.count > 0.0F)
        return in_lanes([&](std::size_t k) { return shader::radial_mottle(layer, at[k]); });
    return in_lanes([&](std::size_t k) { return shader::mottle(layer, at[k]); });
}

Lanes pattern_of(const TextureLayer& layer, const PointBatch& at, const Lanes& shifts, SiteCache& cache) {
    switch (layer.pattern) {
        case Pattern::Mottle: return mottle_of(layer, at);
        case Pattern::Spokes:
            return in_lanes([&](std::size_t k) { return shader::spokes(layer, at[k], shifts[k]); });
        case Pattern::Specks: return in_lanes([&](std::size_t k) { return shader::specks(layer, at[k]); });
        case Pattern::Seeds: return in_lanes([&](std::size_t k) { return shader::seeds(layer, at[k]); });
        case Pattern::Scales: return in_lanes([&](std::size_t k) { return shader::scales(layer, at[k]); });
        case Pattern::Cells:
        case Pattern::Dots: return cells_of(layer, at, cache.sites_of(layer, at));
        case Pattern::Fill: break;
    }
    return in_lanes([](std::size_t /*k*/) { return 1.0F; });
}

// Many layers lie just under the skin, and most points lie deeper than their fading, ragged edge can reach.
bool is_deeper_than(const PointBatch& at, const TextureLayer& layer) {
    constexpr float kRoundingMargin = 1e-3F;
    return layer.depth.y + std::abs(layer.ragged.x) + std::max(layer.depth.z, at.blur) + kRoundingMargin <
           at.least_depth;
}

// Returns nothing if all the points lie outside the layer's region, which spares the work of its pattern.
std::optional<Lanes> coverage_of(const TextureLayer& layer, const PointBatch& at, SiteCache& cache) {
    if (is_deeper_than(at, layer)) return std::nullopt;
    const Lanes shifts = layer.ragged.x == 0.0F
                             ? Lanes{}
                             : in_lanes([&](std::size_t k) { return shader::edge_shift(layer, at[k]); });
    const Lanes region_shifts = layer.pattern == Pattern::Spokes ? Lanes{} : shifts;
    const Lanes region = layer.is_everywhere()
                             ? in_lanes([opacity = layer.opacity](std::size_t /*k*/) { return opacity; })
                             : in_lanes([&](std::size_t k) {
                                   return layer.opacity * shader::region(layer, at[k], region_shifts[k]);
                               });
    if (region == Lanes{}) return std::nullopt;
    const Lanes pattern = pattern_of(layer, at, shifts, cache);
    return in_lanes([&](std::size_t k) { return region[k] * pattern[k]; });
}

struct SampleBatch {
    std::array<Lanes, 3> srgb{};
    Lanes bump{};
    Lanes raise{};

    SampleBatch() {
        for (Lanes& channel : srgb) channel.fill(1.0F);
    }
};

KERF_VECTORISED void paint(SampleBatch& batch, const TextureLayer& layer, Lanes mask) {
    const SolidSample full{layer.color.srgb, layer.bump, layer.raise};
    for (std::size_t k = 0; k < kLanes; ++k) {
        batch.srgb[0][k] = glm::mix(batch.srgb[0][k], full.srgb.r, mask[k]);
        batch.srgb[1][k] = glm::mix(batch.srgb[1][k], full.srgb.g, mask[k]);
        batch.srgb[2][k] = glm::mix(batch.srgb[2][k], full.srgb.b, mask[k]);
        batch.bump[k] += full.bump * mask[k];
        batch.raise[k] += full.raise * mask[k];
    }
}

}  // namespace

std::vector<SolidSample> sample_solid(const SolidTexture& texture, std::span<const SolidPoint> points,
                                      float blur) {
    std::vector<SolidSample> samples(points.size());
    for (std::size_t first = 0; first < points.size(); first += kLanes) {
        const PointBatch at = batch_of(points.subspan(first), texture, blur);
        SampleBatch batch;
        SiteCache cache;
        for (const TextureLayer& layer : texture.layers) {
            if (const std::optional<Lanes> mask = coverage_of(layer, at, cache)) paint(batch, layer, *mask);
        }
        for (std::size_t k = 0; k < std::min(kLanes, points.size() - first); ++k)
            samples[first + k] = {
                {batch.srgb[0][k], batch.srgb[1][k], batch.srgb[2][k]}, batch.bump[k], batch.raise[k]};
    }
    return samples;
}

std::vector<float> smooth_noise(std::span<const glm::vec3> points) {
    std::vector<float> noise;
    noise.reserve(points.size() + kLanes);
    for (std::size_t first = 0; first < points.size(); first += kLanes) {
        std::array<glm::vec3, kLanes> at{};
        std::copy_n(&points[first], std::min(kLanes, points.size() - first), at.begin());
        const Lanes values = in_lanes([&](std::size_t k) { return shader::noise_at(at[k]); });
        noise.insert(noise.end(), values.begin(), values.end());
    }
    noise.resize(points.size());
    return noise;
}

}  // namespace kerf
