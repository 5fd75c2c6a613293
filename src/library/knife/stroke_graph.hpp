// Step 3 of carving: a stroke's image as a planar graph, and the regions into which it divides the view.
#pragma once

#include <array>
#include <vector>

#include "library/geometry/bvh.hpp"
#include "library/knife/sweep_view.hpp"

namespace kerf {

/// A straight part of a stroke's image.
struct StrokeEdge {
    std::array<GridPoint, 2> ends{};
    Index facet = kNone;  ///< The edge runs the same way as this facet. Edges of the frame have none.
    int winding = 1;      ///< The winding number is greater by this much on the edge's left.

    [[nodiscard]] GridBox bounds() const { return {glm::min(ends[0], ends[1]), glm::max(ends[0], ends[1])}; }
};

[[nodiscard]] Bvh<GridPoint> bvh_of(const std::vector<StrokeEdge>& edges);

/// Returns edges that have a length and meet only at their ends. Edges that coincide become one, and their
/// windings add up. Throws Error if there are too many crossings.
[[nodiscard]] std::vector<StrokeEdge> snap_round(std::vector<StrokeEdge> edges);

// The next three tests are exact, and never end in a tie. Every image counts as shifted right by an
// infinitesimal e, and up by e squared. This is Edelsbrunner and Muecke's "Simulation of Simplicity", 1990.

/// Tells whether an image of the mesh lies left of the line through an edge of the stroke.
[[nodiscard]] inline bool image_is_left(const StrokeEdge& edge, GridPoint image) {
    const GridPoint along = edge.ends[1] - edge.ends[0];
    const std::int64_t area = cross(along, image - edge.ends[0]);
    if (area != 0) return area > 0;
    return along.y != 0 ? along.y < 0 : along.x > 0;
}

/// Tells whether a point of the stroke lies left of the line through two different images of the mesh.
[[nodiscard]] inline bool node_is_left(GridPoint from, GridPoint to, GridPoint node) {
    const GridPoint along = to - from;
    const std::int64_t area = cross(along, node - from);
    if (area != 0) return area > 0;
    return along.y != 0 ? along.y > 0 : along.x < 0;
}

/// Tells whether a straight line from an image meets `a` before `b`. It must cross both, and they must not
/// cross each other. One of the two then lies wholly on one side of the other, which decides.
[[nodiscard]] inline bool is_met_first(const StrokeEdge& a, const StrokeEdge& b, GridPoint image) {
    const std::int64_t first = orient2d(a.ends[0], a.ends[1], b.ends[0]);
    const std::int64_t second = orient2d(a.ends[0], a.ends[1], b.ends[1]);
    if (first == 0 && second == 0) return false;
    if (std::min(first, second) >= 0 || std::max(first, second) <= 0)
        return (first + second > 0) != image_is_left(a, image);
    const std::int64_t side =
        orient2d(b.ends[0], b.ends[1], a.ends[0]) + orient2d(b.ends[0], b.ends[1], a.ends[1]);
    return (side > 0) == image_is_left(b, image);
}

/// Edge e has two half-edges: 2e runs along it, and 2e + 1 runs back. Each has its region on its left.
[[nodiscard]] constexpr Index half_edge(Index edge, Index side) {
    return 2 * edge + side;
}

[[nodiscard]] constexpr Index twin_of(Index half_edge) {
    return half_edge ^ 1U;
}

class StrokeGraph {
public:
    /// The edges must meet only at their ends. Whatever they wind round clockwise is removed, if `has_width`.
    StrokeGraph(std::vector<StrokeEdge> edges, bool has_width);

    [[nodiscard]] const std::vector<StrokeEdge>& edges() const { return edges_; }
    [[nodiscard]] const Bvh<GridPoint>& tree() const { return tree_; }
    [[nodiscard]] const std::vector<GridPoint>& nodes() const { return nodes_; }

    /// Returns the node at which a half-edge starts.
    [[nodiscard]] Index node_of(Index half_edge) const { return half_edges_[half_edge].node; }
    /// These two return the neighbours along the border of the half-edge's region.
    [[nodiscard]] Index next(Index half_edge) const { return half_edges_[half_edge].next; }
    [[nodiscard]] Index previous(Index half_edge) const { return half_edges_[half_edge].previous; }

    [[nodiscard]] Index region_of(Index half_edge) const { return regions_[half_edge]; }
    [[nodiscard]] Index region_at(GridPoint image) const { return regions_[half_edge_left_of(image, kNone)]; }
    [[nodiscard]] Index region_count() const { return std::ranges::max(regions_) + 1; }
    [[nodiscard]] bool is_removed(Index region) const { return !windings_.empty() && windings_[region] < 0; }

    /// Returns the distance from a point to an edge, in steps.
    [[nodiscard]] double distance(Index edge, GridPoint point) const;

private:
    struct HalfEdge {
        Index node = 0;
        Index next = 0;
        Index previous = 0;
    };

    /// Returns, for each node, the half-edge that starts there and has the node's leftward ray on its left.
    std::vector<Index> link_half_edges();
    void find_regions(const std::vector<Index>& leftward);
    void find_windings();
    /// Returns the half-edge that a leftward ray meets, or one past the last if it meets none.
    [[nodiscard]] Index half_edge_left_of(GridPoint point, Index ignored_node) const;

    std::vector<StrokeEdge> edges_;
    Bvh<GridPoint> tree_;
    std::vector<GridPoint> nodes_;
    std::vector<HalfEdge> half_edges_;
    std::vector<Index> regions_;  // There is one for each half-edge, and a last one for the outside.
    std::vector<int> windings_;
};

/// The graph covers only the view's frame. With a width, it holds only the border of what is removed.
[[nodiscard]] StrokeGraph project_stroke(const SweptSurface& surface, const SweepView& view);

}  // namespace kerf
