// Casts rays from sample points on a surface, and counts those that leave the model.
#include "library/repair/visibility.hpp"

#include <numeric>

#include "library/geometry/mesh_query.hpp"
#include "library/repair/repair.hpp"

namespace kerf {
namespace {

// A low-discrepancy sequence: steps of irrational size spread the samples evenly, and alike in every run.
class EvenSamples {
public:
    [[nodiscard]] glm::dvec3 point_on(const Corners& corners) {
        place_ = glm::fract(place_ + glm::dvec2(0.7548776662, 0.5698402910));
        const glm::dvec2 weights = place_.x + place_.y > 1.0 ? 1.0 - place_ : place_;
        return corners[0] + weights.x * (corners[1] - corners[0]) + weights.y * (corners[2] - corners[0]);
    }

    // Returns cosine-weighted directions, as views from all sides meet a surface. Adding a point of the unit
    // sphere to the normal gives that distribution.
    [[nodiscard]] glm::dvec3 direction_round(const glm::dvec3& normal) {
        for (;;) {
            turn_ = glm::fract(turn_ + glm::dvec3(0.8191725134, 0.6710436067, 0.5497004779));
            const glm::dvec3 point = 2.0 * turn_ - 1.0;
            if (glm::dot(point, point) <= 1.0)
                return normalize_or(normal + normalize_or(point, normal), normal);
        }
    }

private:
    glm::dvec2 place_{0.5};
    glm::dvec3 turn_{0.5};
};

// This is the slab test: a ray is in a box where it is between the box's sides on every axis.
class BoxRay {
public:
    BoxRay(const glm::dvec3& origin, const glm::dvec3& direction) : origin_(origin) {
        for (int k = 0; k < 3; ++k) inverse_[k] = 1.0 / (direction[k] == 0.0 ? 1e-100 : direction[k]);
    }

    [[nodiscard]] bool meets(const Box& box, double reach) const {
        double from = 0.0;
        for (int k = 0; k < 3; ++k) {
            const double low = (static_cast<double>(box.low[k]) - origin_[k]) * inverse_[k];
            const double high = (static_cast<double>(box.high[k]) - origin_[k]) * inverse_[k];
            from = std::max(from, std::min(low, high));
            reach = std::min(reach, std::max(low, high));
        }
        return from <= reach;
    }

private:
    glm::dvec3 origin_;
    glm::dvec3 inverse_{0.0};
};

}  // namespace

void Visibility::build_once() {
    if (tree_) return;
    std::vector<Bvh<glm::vec3>::Item> items(triangle_count_);
    Box bounds;
    for (Index t = 0; t < triangle_count_; ++t) {
        const Corners corners = corners_of(*mesh_, t);
        items[t].id = t;
        for (const glm::dvec3& corner : corners) items[t].box.add(corner);
        bounds.add(items[t].box);
        model_area_ += area_of(corners);
    }
    diagonal_ = glm::length(glm::dvec3(bounds.size()));
    lift_ = 4.0 * crack_width_for(bounds);
    tree_.emplace(std::move(items));
}

// Returns the nearest hit. If `any_will_do`, it returns the first that it finds, which is quicker.
std::optional<Visibility::Hit> Visibility::trace(const glm::dvec3& origin, const glm::dvec3& direction,
                                                 bool any_will_do) const {
    const BoxRay ray(origin, direction);
    const double length = 2.0 * diagonal_;
    std::optional<Hit> first;
    static_cast<void>(tree_->any(
        [&](const Box& box) { return ray.meets(box, first ? first->distance + lift_ : length); },
        [&](Index t) {
            const Corners corners = corners_of(*mesh_, t);
            const std::optional<double> fraction = intersect(origin, origin + length * direction, corners);
            if (!fraction) return false;
            const bool is_two_sided = (mesh_->triangles[t].flags & flag::kTwoSided) != 0;
            const Hit hit{*fraction * length,
                          is_two_sided || glm::dot(area_vector(corners), direction) < 0.0};
            if (!first || hit.distance < first->distance) first = hit;
            return any_will_do;
        }));
    return first;
}

// Calls `visit(point, normal, direction, area)` for rays that leave the surface's front. `area` is the part
// of the surface that one ray represents.
template <class Visit>
void Visibility::for_each_ray(std::span<const Corners> surface, const Visit& visit) {
    // Rays are shared out by area. A small surface gets a minimum, which drops once kSpareRays have been
    // cast, so that a model of very many parts stays quick.
    constexpr double kRaysForWholeModel = 6000.0;
    constexpr double kMostRays = 400.0;
    constexpr std::size_t kSpareRays = 100'000;
    build_once();
    double area = 0.0;
    for (const Corners& corners : surface) area += area_of(corners);
    if (area == 0.0 || model_area_ == 0.0) return;
    const double least = rays_cast_ < kSpareRays ? 24.0 : 2.0;
    const double area_per_ray =
        area / std::floor(std::clamp(kRaysForWholeModel * area / model_area_, least, kMostRays));
    EvenSamples samples;
    double due = 0.5 * area_per_ray;
    for (const Corners& corners : surface) {
        const glm::dvec3 facing = area_vector(corners);
        for (due -= glm::length(facing); due < 0.0; due += area_per_ray, ++rays_cast_) {
            const glm::dvec3 normal = glm::normalize(facing);
            const glm::dvec3 point = samples.point_on(corners);
            visit(point, normal, samples.direction_round(normal), area_per_ray);
        }
    }
}

Exposure Visibility::exposure(std::span<const Index> triangles) {
    std::vector<Corners> surface;
    surface.reserve(triangles.size());
    for (const Index t : triangles) surface.push_back(corners_of(*mesh_, t));
    Exposure seen;
    for_each_ray(surface, [&](const glm::dvec3& point, const glm::dvec3& normal, const glm::dvec3& direction,
                              double area) {
        if (!trace(point + lift_ * normal, direction, true)) seen.front += area;
        if (!trace(point - lift_ * normal, -direction, true)) seen.back += area;
    });
    return seen;
}

Exposure Visibility::model_exposure() {
    if (model_exposure_) return *model_exposure_;
    std::vector<Index> all(triangle_count_);
    std::iota(all.begin(), all.end(), Index{0});
    return model_exposure_.emplace(exposure(all));
}

// Calls `visit(offset, area)` for each line of sight that the patch blocks. The offset leads from the patch
// to what would be seen without it, or far beyond the model.
template <class Visit>
void Visibility::for_each_blocked_ray(std::span<const Corners> patch, const Visit& visit) {
    // Hiding a face changes nothing visibly if it lies within this fraction of the model's size behind the
    // patch.
    constexpr double kSamePlace = 1e-3;
    for_each_ray(patch, [&](const glm::dvec3& point, const glm::dvec3& normal, const glm::dvec3& direction,
                            double area) {
        const glm::dvec3 origin = point + lift_ * normal;
        if (trace(origin, direction, true)) return;
        const Hit behind = trace(origin, -direction, false).value_or(Hit{diagonal_ / kSamePlace, true});
        if (behind.is_front && behind.distance > kSamePlace * diagonal_)
            visit(-direction * behind.distance, area);
    });
}

double Visibility::visible_area(std::span<const Corners> patch) {
    double seen = 0.0;
    for_each_blocked_ray(patch, [&](const glm::dvec3& /*offset*/, double area) { seen += area; });
    return seen;
}

double Visibility::hidden_depth(std::span<const Corners> patch, const glm::dvec3& inward) {
    std::vector<double> depths{0.0};
    for_each_blocked_ray(patch, [&](const glm::dvec3& offset, double /*area*/) {
        depths.push_back(glm::dot(offset, inward));
    });
    std::ranges::sort(depths);
    return depths[depths.size() * 19 / 20];
}

}  // namespace kerf
