// The steps of split_surfaces(), in order, and what each hands to the next. They are numbered as in
// docs/how-a-solid-is-cut.md.
#pragma once

#include "library/boolean/boolean.hpp"
#include "library/geometry/ranges.hpp"
#include "library/polygon/triangulate.hpp"

namespace kerf {

/// Both surfaces in one set of arrays, the first's items before the second's.
struct Overlay {
    BooleanOptions options;
    std::vector<glm::vec3> points;  ///< New points are added at the end.
    /// Each old point has an image. Its x and y are its place in the view, and z grows toward the viewer.
    std::vector<glm::dvec3> images;
    std::vector<SurfaceTriangle> triangles;
    std::array<IndexRange, 2> points_of;
    std::array<IndexRange, 2> triangles_of;
    std::array<const Surface*, 2> surfaces{};
    double grid_step = 0.0;  ///< The images were made from coordinates that are multiples of this.

    [[nodiscard]] bool wants_surface(Index surface) const {
        return options.wanted[2 * surface] || options.wanted[2 * surface + 1];
    }
    /// The sum is so large that its last bit is one step of the grid, so adding rounds to that.
    [[nodiscard]] glm::dvec3 on_grid(const glm::dvec3& point) const {
        const double shift = 0x1.8p52 * grid_step;
        return (point + shift) - shift;
    }
    [[nodiscard]] glm::dvec3 image_of(const glm::dvec3& position) const;
    [[nodiscard]] Corners images_of(Index triangle) const {
        const auto [a, b, c] = triangles[triangle].corners;
        return {images[a], images[b], images[c]};
    }
};

// Steps 2 to 4, in crossings.cpp, find where the surfaces cross, and which points lie inside.

/// A point where an edge passes through a triangle of the other surface. Each triangle at the edge has one.
struct EdgeCrossing {
    Index triangle = 0;
    Index edge = 0;
    Index point = 0;
    /// The winding number changes by this much, on the way from the edge's lower-numbered end to the other.
    int change = 0;
    double fraction = 0.0;  ///< It is measured from that end too.
};

/// A part of the curve along which two triangles cross. The first one's inside is on its left.
struct CurveSegment {
    Segment along;
    std::array<Index, 2> triangles{};
};

struct Crossings {
    std::vector<EdgeCrossing> on_edges;
    std::vector<CurveSegment> segments;
    std::vector<int> windings;  ///< This is how often the other surface winds round each old point.
};

[[nodiscard]] Crossings find_crossings(Overlay& overlay);

// Step 5, in outlines.cpp, lists the sides of what each crossed face has in each portion.

struct Polygon {
    Index face = 0;
    Portion portion = kFirstOutside;
    IndexRange sides;  ///< This is a part of Polygons::sides. They make closed loops, but are in no order.
};

struct Polygons {
    std::vector<Polygon> list;
    std::vector<Segment> sides;
    std::vector<int> windings;
    std::vector<bool> is_split;  ///< True for each triangle that polygons have replaced.
    std::vector<bool> is_on_cut;
    std::vector<Index> welds;  ///< For each point, this is the one that has taken its place, or itself.

    /// Returns how often the surface round an old point belongs to a portion.
    [[nodiscard]] int count_in(Portion portion, Index point) const {
        return portion % 2 == 1 ? windings[point] : 1 - windings[point];
    }
    /// Makes a polygon's sides of those from `first_side` on, less the pairs that run against each other.
    void close(Polygon& polygon, Index first_side);
    /// Replaces a triangle that nothing crosses by a polygon.
    void add_whole(const Overlay& overlay, Index triangle);
};

[[nodiscard]] Polygons trace_polygons(const Overlay& overlay, const Crossings& crossings);

// Step 6, in snapping.cpp, removes what has no width, and the points that lie in the middle of a straight
// side.

void snap_polygons(const Overlay& overlay, Polygons& polygons);
void drop_straight_points(const Overlay& overlay, Polygons& polygons);

}  // namespace kerf
