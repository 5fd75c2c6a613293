#include "lesson/bend/bend_variants.hpp"

#include "content/props/primitives.hpp"
#include "lesson/bend/wrong_paths.hpp"
#include "lesson/page.hpp"
#include "library/bend/bend_plan.hpp"

namespace kerf {
namespace {

// It has a hill, where the bend changes sides, and a loop, where it is vertical twice. The knots are unevenly
// spaced.
Track hill_and_loop() {
    Track track;
    for (const glm::dvec2& knot : {glm::dvec2(-1.0, 0),
                                   {-0.6, 0.2},
                                   {-0.1, 0},
                                   {0.42, 0.08},
                                   {0.6, 0.3},
                                   {0.42, 0.48},
                                   {0.24, 0.3},
                                   {0.42, 0.08},
                                   {0.62, 0.01},
                                   {0.8, 0},
                                   {1.0, 0}})
        track.knots.push_back({{knot, 0.0}});
    return track;
}

// Its top and its underside differ in colour, so that a flip cannot be missed.
Mesh road(float length) {
    Mesh mesh = block({{-0.07F, 0.0F, 0.0F}, {0.07F, 0.012F, 0.9F * length}}, 0);
    append(mesh, block({{-0.07F, -0.012F, 0.0F}, {0.07F, 0.0F, length}}, 1));
    return prepare(std::move(mesh)).mesh();
}

}  // namespace

std::array<std::vector<BendVariant>, 3> compare_bending_methods() {
    const Track track = hill_and_loop();
    const Path right(track);
    const auto shown = [](const char* name, Mesh mesh, const Path& path) {
        BendVariant variant{name,
                            plain_item(std::move(mesh), {palette::kAbove, palette::kBelow}, glm::dmat4(1.0)),
                            std::make_shared<const Path>(path)};
        variant.item.wire = false;
        variant.item.two_sided = true;
        return variant;
    };
    const auto bent = [&](const char* name, const Path& path, float tile, double step) {
        BendVariant variant = shown(
            name, to_track_space_mesh(road(tile), track, {.fit = Fit::Tile}, step, kMaxTriangles), path);
        variant.item.path = variant.path;
        return variant;
    };
    const double fine = right.smooth_step();
    const Mesh rigid = bend(road(0.1F), track, {.fit = Fit::Tile, .copies = Copies::Rigid}).mesh;
    return {{{bent("Equal steps of q", by_raw_parameter(track, right), 0.1F, fine),
              bent("Equal steps of length", right, 0.1F, fine)},
             {bent("Nearest to y", with_fixed_up(right), 0.1F, fine),
              bent("Into the bend", with_frenet_frames(right), 0.1F, fine),
              bent("Carried along", right, 0.1F, fine)},
             {bent("Long triangles", right, 0.3F, right.length()), bent("Subdivided", right, 0.3F, fine),
              shown("Rigid copies", rigid, right)}}};
}

}  // namespace kerf
