// Fills outlines with triangles: builds their rings, finds the outline that each hole lies in, bridges the
// holes and clips the ears.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "library/geometry/bvh.hpp"
#include "library/geometry/mesh_utils.hpp"
#include "library/polygon/rings.hpp"
#include "library/polygon/triangulate.hpp"

namespace kerf {
namespace {

double signed_area(const Rings& rings, Index first) {
    double twice = 0.0;
    rings.for_each_corner(first, [&](Index corner) {
        twice += static_cast<double>(orient2d(rings[first].at, rings[corner].at, rings.next_at(corner)));
    });
    return twice / 2.0;
}

GridBox bounds_of(const Rings& rings, Index loop) {
    GridBox box;
    rings.for_each_corner(rings.start(loop), [&](Index corner) { box.add(rings[corner].at); });
    return box;
}

// A ray from a point inside crosses the loop an odd number of times.
bool surrounds(const Rings& rings, Index loop, GridPoint point) {
    bool inside = false;
    rings.for_each_corner(rings.start(loop), [&](Index corner) {
        const GridPoint a = rings[corner].at;
        const GridPoint b = rings.next_at(corner);
        if ((a.y > point.y) != (b.y > point.y) && (orient2d(a, b, point) > 0) == (b.y > a.y))
            inside = !inside;
    });
    return inside;
}

Index outer_of(const Rings& rings, Index hole, const Bvh<GridPoint>& outers, std::span<const Index> groups) {
    const GridBox box = bounds_of(rings, hole);
    const auto fits = [&](const GridBox& outer) {
        return outer.expanded(static_cast<int>(rings.tolerance())).contains(box);
    };
    std::vector<std::pair<double, Index>> candidates;
    static_cast<void>(outers.any(fits, [&](Index outer) {
        if (rings.area(outer) >= -rings.area(hole)) candidates.emplace_back(rings.area(outer), outer);
        return false;
    }));
    const auto is_foreign = [&](const std::pair<double, Index>& candidate) {
        return !groups.empty() && groups[candidate.second] != groups[hole];
    };
    if (!std::ranges::all_of(candidates, is_foreign)) std::erase_if(candidates, is_foreign);
    std::ranges::sort(candidates);
    // The probe is the middle of an edge, because a corner may lie exactly on another loop.
    const GridPoint probe = (rings[rings.start(hole)].at + rings.next_at(rings.start(hole))) / 2;
    for (const auto& [area, outer] : candidates) {
        // The last candidate needs no test, which keeps a plate with thousands of holes fast.
        if (outer == candidates.back().second || surrounds(rings, outer, probe)) return outer;
    }
    return hole;
}

// A sweep along a row of holes would bridge each row to the far end of the one before, and fill the gap with
// long slivers. Slopes near the golden ratio are the least likely to match a row.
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
        // A surface that passes through itself can leave a hole outside every outline. It needs a cap too.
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

Projection::Projection(const glm::dvec3& normal, float reach) {
    // With this many bits, a product of two differences still fits 64 bits.
    constexpr int kGridBits = 29;
    const int dropped = largest_axis(glm::abs(normal));
    across_ = (dropped + 1) % 3;
    up_ = (dropped + 2) % 3;
    if (normal[dropped] < 0.0) std::swap(across_, up_);
    int exponent = 0;
    std::frexp(reach, &exponent);
    scale_ = std::ldexp(1.0, kGridBits - exponent);  // The scale is a power of two, so scaling is exact.
    tolerance_ = static_cast<std::int64_t>(scale_ * tolerance_for({glm::vec3(-reach), glm::vec3(reach)}));
}

Rings::Rings(std::span<const GridPoint> points, const std::vector<Loop>& loops, std::int64_t tolerance)
    : tolerance_(tolerance) {
    std::size_t total = 0;
    for (const Loop& loop : loops) total += loop.size() + 2;
    corners_.reserve(total);
    ears_.reserve(total);
    for (const Loop& loop : loops) {
        const Index begin = count_of(corners_);
        for (const Index point : loop) {
            const Index self = count_of(corners_);
            corners_.emplace_back() = {points[point], point,    loop_count(),
                                       self - 1,      self + 1, loop.size() < 3};
        }
        if (!loop.empty()) link(count_of(corners_) - 1, begin);
        starts_.push_back(clip_degenerate_corners(begin, count_of(corners_)));
        areas_.push_back(starts_.back() == kNone ? 0.0 : signed_area(*this, starts_.back()));
    }
}

void Rings::clip(Index corner) {
    Corner& b = corners_[corner];
    Corner& a = corners_[b.previous];
    Corner& c = corners_[b.next];
    // If a triangle uses one point twice, its edges cancel each other, so it can be left out.
    if (a.point != b.point && b.point != c.point && c.point != a.point) {
        ears_.emplace_back().points = {a.point, b.point, c.point};
        ears_.back().loop = b.loop;
    }
    b.clipped = true;
    if (c.next == b.previous) a.clipped = c.clipped = true;
    link(b.previous, b.next);
}

Index Rings::bridge(Index from, Index to) {
    const Index from_copy = count_of(corners_);
    const Index to_copy = from_copy + 1;
    corners_.push_back(corners_[from]);
    corners_.push_back(corners_[to]);
    link(from_copy, corners_[from].next);
    link(corners_[to].previous, to_copy);
    link(from, to);
    link(to_copy, from_copy);
    return from_copy;
}

void Rings::link(Index from, Index to) {
    corners_[from].next = to;
    corners_[to].previous = from;
}

// Clips the degenerate corners of the ring that runs from `begin` to `end`, and returns a corner that is
// left.
Index Rings::clip_degenerate_corners(Index begin, Index end) {
    std::vector<Index> pending;
    for (Index first = begin; first < end; ++first) {
        if (is_degenerate(first)) pending.push_back(first);
        while (!pending.empty()) {
            const Index corner = pending.back();
            pending.pop_back();
            if (corners_[corner].clipped || !is_degenerate(corner)) continue;
            clip(corner);
            pending.push_back(corners_[corner].previous);
            pending.push_back(corners_[corner].next);
        }
    }
    for (Index corner = begin; corner < end; ++corner) {
        if (!corners_[corner].clipped) return corner;
    }
    return kNone;
}

std::vector<Index> find_outer_loops(const Rings& rings, std::span<const Index> groups) {
    std::vector<Index> result(rings.loop_count());
    std::iota(result.begin(), result.end(), Index{0});
    if (std::ranges::none_of(result, [&](Index loop) { return rings.area(loop) < 0.0; })) return result;

    std::vector<Bvh<GridPoint>::Item> items;
    for (const Index loop : result) {
        if (rings.area(loop) > 0.0) items.push_back({bounds_of(rings, loop), loop});
    }
    const Bvh<GridPoint> outers(std::move(items));
    for (Index& loop : result) {
        if (rings.area(loop) < 0.0) loop = outer_of(rings, loop, outers, groups);
    }
    return result;
}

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
