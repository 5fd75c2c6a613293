// Fills outlines with triangles: for caps, for holes in a model, and for polygons in a file.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "library/polygon/integer_grid.hpp"
#include "library/polygon/loops.hpp"

namespace kerf {

struct Ear {
    std::array<Index, 3> points{};
    Index loop = 0;  ///< The ear's tip was a corner of this loop.
};

struct Triangulation {
    std::vector<Ear> ears;        ///< The ears are in the order in which they were clipped.
    std::vector<Index> outer_of;  ///< Maps each hole to the loop round it, and any other loop to itself.
    Index forced = 0;  ///< Counts the ears that were clipped though none was valid, because outlines cross.

    [[nodiscard]] bool is_hole(std::size_t loop) const { return outer_of[loop] != loop; }
    [[nodiscard]] std::size_t hole_count() const;
};

/// Each loop lists its points: counter-clockwise round the area, and clockwise round a hole.
/// Whatever the loops' shape, the triangles' edges cancel except along the loops, and no point is left out.
/// That is what keeps a piece closed. Triangles overlap only where loops cross by more than `tolerance`.
/// Where several solids overlap, `groups` says which one each loop belongs to, so that each keeps its holes.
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

}  // namespace kerf
