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
    const auto on = [&](const Path& path, float tile, double step) {
        DrawItem item =
            plain_item(to_track_space_mesh(road(tile), track, {.fit = Fit::Tile}, step, kMaxTriangles),
                       {palette::kAbove, palette::kBelow}, glm::dmat4(1.0));
        item.path = std::make_shared<const Path>(path);
        item.wire = false;
        item.two_sided = true;
        return item;
    };
    const double fine = right.smooth_step();
    return {{{{"Equal steps of q", on(by_raw_parameter(track, right), 0.1F, fine)},
              {"Equal steps of length", on(right, 0.1F, fine)}},
             {{"Nearest to y", on(with_fixed_up(right), 0.1F, fine)},
              {"Into the bend", on(with_frenet_frames(right), 0.1F, fine)},
              {"Carried along", on(right, 0.1F, fine)}},
             {{"Long triangles", on(right, 0.3F, right.length())}, {"Subdivided", on(right, 0.3F, fine)}}}};
}

}  // namespace kerf
