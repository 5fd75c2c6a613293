#include "library/polygon/triangulate.hpp"

#include <numeric>

#include "library/polygon/ear_clipping.hpp"
#include "library/polygon/hole_bridges.hpp"
#include "library/polygon/loop_nesting.hpp"
#include "library/polygon/rings.hpp"

namespace kerf {
namespace {

// Each direction has a slope near the golden ratio, which is the least likely to match a row of holes. A
// sweep along the rows would join each row to the far end of the one before, and fill the gap with long
// slivers.
constexpr std::array<GridPoint, 4> kSweepDirections{{{144, 89}, {-144, -89}, {-89, 144}, {89, -144}}};

Triangulation triangulate_with_sweep(std::span<const GridPoint> points, const std::vector<Loop>& loops,
                                     std::int64_t tolerance, std::span<const Index> groups,
                                     GridPoint sweep_direction) {
    Rings rings(points, loops, tolerance);
    Triangulation result;
    result.outer_of = find_outer_loops(rings, groups);

    std::vector<std::vector<Index>> holes(loops.size());
    for (Index loop = 0; loop < loops.size(); ++loop) {
        if (result.is_hole(loop)) holes[result.outer_of[loop]].push_back(loop);
    }
    for (Index loop = 0; loop < loops.size(); ++loop) {
        if (result.is_hole(loop) || rings.start(loop) == kNone) continue;
        // A hole with no outline round it comes from a surface that passes through itself. It must be closed
        // too.
        if (rings.area(loop) < 0.0) rings.mirror(loop);
        bridge_holes(rings, loop, holes[loop], sweep_direction);
        result.forced += clip_ears(rings, rings.start(loop));
    }
    result.ears = std::move(rings).ears();
    return result;
}

// Returns twice the area of the triangles that face backward.
double overlap_of(const Triangulation& triangulation, std::span<const GridPoint> points) {
    double sum = 0.0;
    for (const Ear& ear : triangulation.ears) {
        const auto [a, b, c] = ear.points;
        sum += std::max(0.0, -static_cast<double>(orient2d(points[a], points[b], points[c])));
    }
    return sum;
}

bool runs_counter_clockwise(const Loop& loop, std::span<const GridPoint> points) {
    double twice_area = 0.0;
    for (std::size_t k = 2; k < loop.size(); ++k)
        twice_area += static_cast<double>(orient2d(points[loop[0]], points[loop[k - 1]], points[loop[k]]));
    return twice_area > 0.0;
}

// Without holes, each loop is filled on its own.
Triangulation triangulate_without_holes(std::span<const GridPoint> points, const std::vector<Loop>& loops,
                                        std::int64_t tolerance) {
    Triangulation result;
    result.ears.reserve(points.size());
    for (Index loop = 0; loop < loops.size(); ++loop) {
        result.outer_of.push_back(loop);
        if (clip_ears_quickly(points, loops[loop], loop, tolerance, result.ears)) continue;
        const Triangulation careful =
            triangulate_with_sweep(points, {loops[loop]}, tolerance, {}, kSweepDirections[0]);
        for (const Ear& ear : careful.ears) result.ears.push_back({ear.points, loop});
        result.forced += careful.forced;
    }
    return result;
}

}  // namespace

std::size_t Triangulation::hole_count() const {
    std::size_t count = 0;
    for (std::size_t loop = 0; loop < outer_of.size(); ++loop) count += is_hole(loop) ? 1U : 0U;
    return count;
}

Triangulation triangulate(std::span<const GridPoint> points, const std::vector<Loop>& loops,
                          std::int64_t tolerance, std::span<const Index> groups) {
    if (std::ranges::all_of(loops, [&](const Loop& loop) { return runs_counter_clockwise(loop, points); }))
        return triangulate_without_holes(points, loops, tolerance);
    Triangulation best = triangulate_with_sweep(points, loops, tolerance, groups, kSweepDirections[0]);
    // Where a hole touches another loop, rounding can mislead its bridge. A sweep from another direction
    // meets a different corner of the hole first, and may do better.
    for (std::size_t k = 1; k < kSweepDirections.size() && best.forced > 0 && best.hole_count() > 0; ++k) {
        Triangulation other = triangulate_with_sweep(points, loops, tolerance, groups, kSweepDirections[k]);
        if (overlap_of(other, points) < overlap_of(best, points)) best = std::move(other);
    }
    return best;
}

glm::dvec3 polygon_area_vector(std::span<const glm::vec3> corners) {
    glm::dvec3 sum(0.0);
    for (std::size_t k = 2; k < corners.size(); ++k)
        sum += area_vector({corners[0], corners[k - 1], corners[k]});
    return sum;
}

std::vector<Ear> triangulate_polygon(std::span<const glm::vec3> corners) {
    if (corners.size() < 3) return {};
    Box bounds;
    for (const glm::vec3& corner : corners) bounds.add(corner);
    const Projection project(polygon_area_vector(corners), bounds.max_abs_coordinate());
    std::vector<GridPoint> points;
    points.reserve(corners.size());
    for (const glm::vec3& corner : corners) points.push_back(project(corner));
    std::vector<Loop> loops(1, Loop(corners.size()));
    std::iota(loops[0].begin(), loops[0].end(), Index{0});
    return triangulate(points, loops, project.tolerance()).ears;
}

}  // namespace kerf
