#include "simulation/rail/railway_parts.hpp"

#include <algorithm>

#include "content/props/board.hpp"
#include "content/props/railway.hpp"
#include "library/geometry/bvh.hpp"

namespace kerf {
namespace {

constexpr double kLegOffset = 0.036;
constexpr double kBeamRadius = 0.005;

// Both ends are given by their middles. `side` and `ahead` reach from there to the faces.
ConvexHull beam(const glm::dvec3& bottom, const glm::dvec3& top, const glm::dvec3& side,
                const glm::dvec3& ahead) {
    ConvexHull corners(8);
    for (unsigned k = 0; k < 8; ++k)
        corners[k] = ((k & 2U) != 0 ? top : bottom) + ((k & 1U) != 0 ? side : -side) +
                     ((k & 4U) != 0 ? ahead : -ahead);
    return corners;
}

// The legs spread towards the ground, and a tall pair gets a brace.
std::vector<ConvexHull> trestle_under(const Frame& frame) {
    constexpr double kLeastHeight = 0.005;
    constexpr double kBracedHeight = 0.07;
    const glm::dvec3 side = glm::normalize(frame.side() * glm::dvec3(1, 0, 1));
    const glm::dvec3 ahead = kBeamRadius * glm::cross(side, {0, 1, 0});
    std::vector<ConvexHull> beams;
    std::vector<glm::dvec3> knees;
    for (const double way : {-1.0, 1.0}) {
        const glm::dvec3 top = frame.position + way * kLegOffset * frame.side() + 0.002 * frame.up;
        glm::dvec3 foot = top + way * 0.1 * std::min(top.y, 0.3) * side;
        foot.y = ground_height_at(foot);
        if (top.y - foot.y > kLeastHeight) beams.push_back(beam(foot, top, kBeamRadius * side, ahead));
        if (top.y - foot.y > kBracedHeight) knees.push_back(glm::mix(foot, top, 0.55));
    }
    if (knees.size() < 2) return beams;
    const glm::dvec3 up(0.0, 0.8 * kBeamRadius, 0.0);
    const glm::dvec3 middle = (knees[0] + knees[1]) / 2.0;
    beams.push_back(beam(middle - up, middle + up, knees[1] - middle, 0.7 * ahead));
    return beams;
}

std::vector<glm::dvec2> in_steps(std::span<const glm::dvec2> stretches, double step) {
    std::vector<glm::dvec2> lengths;
    for (const glm::dvec2& stretch : stretches) {
        const auto count = static_cast<int>(std::max((stretch.y - stretch.x) / step, 1.0));
        for (int k = 0; k < count; ++k)
            lengths.push_back(stretch.x + (stretch.y - stretch.x) / count * glm::dvec2(k, k + 1));
    }
    return lengths;
}

}  // namespace

std::vector<glm::dvec2> laid_stretches(const Rail& rail) {
    constexpr double kShortest = 0.002;
    const double length = rail.path()->length();
    std::vector<glm::dvec2> gaps = rail.damage().gaps;
    std::ranges::sort(gaps, {}, [](const glm::dvec2& gap) { return gap.x; });
    gaps.emplace_back(1.0);
    std::vector<glm::dvec2> stretches;
    double from = 0.0;
    for (const glm::dvec2& gap : gaps) {
        if ((gap.x - from) * length > kShortest) stretches.push_back(glm::dvec2(from, gap.x) * length);
        from = std::max(from, gap.y);
    }
    return stretches;
}

std::vector<glm::dvec2> collider_lengths(const Rail& rail) {
    constexpr double kMostLengths = 5000.0;
    return in_steps(laid_stretches(rail), std::max(0.09, rail.path()->length() / kMostLengths));
}

ConvexHull railway_hull(const PatchedPath& path, const glm::dvec2& length) {
    constexpr auto kTop = static_cast<float>(kRailTop) - 0.002F;
    std::vector<Vertex> corners;
    for (const double z : {length.x, length.y}) {
        for (const glm::vec2& point : {glm::vec2(-0.05F, 0.0F), {-0.03F, kTop}, {0.03F, kTop}, {0.05F, 0.0F}})
            corners.push_back({{point, z}});
    }
    path.bend(corners, glm::dvec3(0.0));
    ConvexHull hull(corners.size());
    std::ranges::transform(corners, hull.begin(), &Vertex::position);
    return hull;
}

std::vector<ConvexHull> support_beams(const Rail& rail, const std::function<bool(const Box&)>& is_free) {
    constexpr double kMostTrestles = 1500.0;
    constexpr float kAnotherLevel = 0.045F;  // What is this much lower nearby is another part of the track.
    const PatchedPath path = rail.patched_path();
    const std::vector<glm::dvec2> stretches = laid_stretches(rail);
    const double step = std::max(0.11, path.whole->length() / kMostTrestles);
    std::vector<Bvh<glm::vec3>::Item> places;
    for (const glm::dvec2& length : in_steps(stretches, step / 3.0)) {
        const glm::vec3 position = path.frame_at(length.x).position;
        places.push_back({{position, position}, 0});
    }
    const Bvh<glm::vec3> track(std::move(places));

    std::vector<ConvexHull> beams;
    for (const glm::dvec2& length : in_steps(stretches, step)) {
        const Frame frame = path.frame_at((length.x + length.y) / 2.0);
        if (frame.up.y < 0.5 || path.is_patched(length.x, step)) continue;
        const glm::vec3 top = frame.position;
        const glm::vec3 reach(0.08F, 0.0F, 0.08F);
        bool is_clear = true;
        track.for_each_in(
            Box{top - reach - glm::vec3(0, 1e3F, 0),
                top + reach -
                    glm::vec3(0, kAnotherLevel + 0.1F * std::abs(static_cast<float>(frame.tangent.y)), 0)},
            [&](Index /*place*/) { is_clear = false; });
        const std::vector<ConvexHull> trestle = trestle_under(frame);
        if (is_clear &&
            std::ranges::all_of(trestle, [&](const ConvexHull& one) { return is_free(bounds_of(one)); }))
            beams.insert(beams.end(), trestle.begin(), trestle.end());
    }
    return beams;
}

Mesh mesh_of_beams(std::span<const ConvexHull> beams) {
    constexpr std::array<std::array<std::size_t, 4>, 6> kFaces{
        {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};
    Mesh mesh;
    for (const ConvexHull& corners : beams) {
        for (const auto& [a, b, c, d] : kFaces) {
            add_flat_triangle(mesh, {corners[a], corners[b], corners[c]});
            add_flat_triangle(mesh, {corners[a], corners[c], corners[d]});
        }
    }
    return mesh;
}

}  // namespace kerf
