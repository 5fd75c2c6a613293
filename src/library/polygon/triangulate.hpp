// Chains segments into outlines, and fills outlines with triangles. Caps, the holes of a model and the
// polygons of a file all use this.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "library/geometry/mesh_utils.hpp"
#include "library/polygon/integer_grid.hpp"

namespace kerf {

/// A segment runs between two numbered points, with the area to be filled on its left.
struct Segment {
    Index from = 0;
    Index to = 0;
};

using Loop = std::vector<Index>;

/// Returns loops that each list their segments in order. As many segments must leave each point as reach it.
/// Segments are matched by the numbers of their points, never by distance. `points` are read only where loops
/// touch, to pair the segments so that the loops do not cross there.
[[nodiscard]] std::vector<Loop> chain_segments(std::span<const Segment> segments,
                                               std::span<const GridPoint> points);

struct Ear {
    std::array<Index, 3> points{};
    Index loop = 0;  ///< The ear's tip was a corner of this loop.
};

struct Triangulation {
    std::vector<Ear> ears;        ///< The ears are in the order in which they were clipped.
    std::vector<Index> outer_of;  ///< Maps each hole to the loop round it, and any other loop to itself.
    Index forced = 0;             ///< Counts the invalid ears that had to be clipped because outlines cross.

    [[nodiscard]] bool is_hole(std::size_t loop) const { return outer_of[loop] != loop; }
    [[nodiscard]] std::size_t hole_count() const;
};

/// Each loop lists its points: counter-clockwise round the area, and clockwise round a hole.
/// For any input, every point is used and every edge that is not on a loop belongs to two triangles, so a cap
/// always closes its piece. Triangles overlap only where loops cross by more than `tolerance`. Where several
/// solids overlap, `groups` says which one each loop belongs to, so that each keeps its holes.
[[nodiscard]] Triangulation triangulate(std::span<const GridPoint> points, const std::vector<Loop>& loops,
                                        std::int64_t tolerance, std::span<const Index> groups = {});

/// This is the quick way that triangulate() tries first, if there are no holes. It appends the ears of one
/// loop, all thicker than the tolerance, or else appends nothing and returns false.
[[nodiscard]] bool clip_ears_quickly(std::span<const GridPoint> points, const Loop& corners, Index loop,
                                     std::int64_t tolerance, std::vector<Ear>& ears);

/// Returns the area vector of a polygon, which need not be flat.
[[nodiscard]] glm::dvec3 polygon_area_vector(std::span<const glm::vec3> corners);

/// Triangulates one polygon in space. The triangles index `corners`.
[[nodiscard]] std::vector<Ear> triangulate_polygon(std::span<const glm::vec3> corners);

/// Triangulates a loop that need not be flat. The triangles index `points`, and run the way that the loop
/// does. Their area is the least possible for a loop of up to 128 points. See Barequet and Sharir, "Filling
/// gaps in the boundary of a polyhedron", 1995.
[[nodiscard]] std::vector<std::array<Index, 3>> triangulate_with_least_area(
    std::span<const glm::dvec3> points);

/// A small polygon can often be filled with a fan, which is much quicker than clipping ears. With more
/// corners than this, the triangles would be long and thin, and the search for a hub slow.
inline constexpr std::size_t kMaxFanCorners = 8;

/// Returns the corners of triangle k of the fan round `hub`, for k from 2 up to the polygon's `count`.
[[nodiscard]] inline std::array<Index, 3> fan_triangle(Index hub, Index k, Index count) {
    const auto wrapped = [count](Index corner) { return corner < count ? corner : corner - count; };
    return {hub, wrapped(hub + k - 1), wrapped(hub + k)};
}

/// Returns a corner round which every triangle runs counter-clockwise and is thicker than the tolerance, or
/// kNone.
[[nodiscard]] inline Index find_fan_hub(std::span<const GridPoint> corners, std::int64_t tolerance) {
    for (Index hub = 0; hub < corners.size(); ++hub) {
        bool sees_all = true;
        for (Index k = 2; k < corners.size() && sees_all; ++k) {
            const auto [a, b, c] = fan_triangle(hub, k, count_of(corners));
            const std::int64_t extent = std::max(chebyshev_distance(corners[a], corners[b]),
                                                 chebyshev_distance(corners[a], corners[c]));
            sees_all = orient2d(corners[a], corners[b], corners[c]) > tolerance * extent;
        }
        if (sees_all) return hub;
    }
    return kNone;
}

}  // namespace kerf
