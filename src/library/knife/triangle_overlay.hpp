// Finds how the stroke runs over one triangle: where it crosses the edges, and which nodes lie inside.
#pragma once

#include <span>
#include <tuple>
#include <vector>

#include "library/knife/carving.hpp"

namespace kerf {

/// A corner of the triangle, or a crossing on one of its edges.
struct BorderPoint {
    Index vertex = 0;
    /// A face whose border arrives at a crossing turns onto this half-edge, and has it on its own side.
    Index half_edge = kNone;
    Index triangle_edge = 0;
    /// Numbers the span up to the next point, in the same way for every triangle at this edge of the mesh.
    Index span = 0;
};

class TriangleOverlay {
public:
    TriangleOverlay(const StrokeOverlay& overlay, const Ties& ties, std::size_t expected_vertices,
                    Carving& carving);

    /// Appends the triangle's arcs and hits to the carving. Returns false if the stroke leaves it alone.
    [[nodiscard]] bool lay_over(const Triangle& triangle, std::span<const Index> near_edges);

    /// The points run once round the triangle.
    [[nodiscard]] std::span<const BorderPoint> border() const { return border_; }
    [[nodiscard]] bool has_nodes() const { return has_nodes_; }
    [[nodiscard]] bool faces_eye() const { return faces_eye_; }
    [[nodiscard]] Index arc_of(Index half_edge) const { return arc_of_edge_[half_edge / 2]; }
    /// Returns the border point at which a face leaves a half-edge, or kNone if it leaves at a node.
    [[nodiscard]] Index exit_of(Index half_edge) const { return exits_[half_edge]; }
    [[nodiscard]] Index solid_of(Index vertex) { return shells_.solid_of(vertex); }

private:
    void add_arc(const Triangle& triangle, const std::array<GridPoint, 3>& images, Index edge);
    [[nodiscard]] Index vertex_at_node(const Triangle& triangle, Index node);
    void add_border_points(const Triangle& triangle, Index k);
    [[nodiscard]] bool snaps_to(Index vertex, Index other, Index edge) const;

    // The next three make the vertices where the stroke meets the skin. Each is known by what meets there,
    // never by its position.

    // Returns the model's vertex, or a copy of it if it lies on the stroke, where several pieces may need
    // it.
    [[nodiscard]] Index corner(Index vertex);

    // Returns the vertex where an edge of the stroke crosses an edge of the mesh. Every triangle at that
    // edge must give its ends in the same order, so that all get the same bits.
    [[nodiscard]] Index crossing(Index first, Index last, Index edge);

    // Returns the vertex where the ray through a node of the stroke meets a triangle.
    [[nodiscard]] Index ray_hit(const Triangle& triangle, Index node);

    const StrokeOverlay* overlay_;
    const Ties* ties_;
    Carving* carving_;
    ShellFinder shells_;
    IndexMap<3> vertex_by_origin_;

    std::array<std::vector<Index>, 3> crossings_;  // Each edge of the triangle has a list of half-edges.
    std::vector<BorderPoint> border_;
    bool has_nodes_ = false;
    bool faces_eye_ = false;
    // These have an entry for each edge, half-edge or node of the stroke. Only the current triangle's count.
    std::vector<Index> arc_of_edge_;
    std::vector<Index> exits_;
    std::vector<std::pair<const Triangle*, Index>> vertex_of_node_;
};

/// Tells whether `a` comes first in the order in which every triangle sees the edge between two vertices.
[[nodiscard]] inline bool comes_first(const Mesh& mesh, Index a, Index b) {
    const glm::vec3& p = mesh.vertices[a].position;
    const glm::vec3& q = mesh.vertices[b].position;
    return std::tie(p.x, p.y, p.z) < std::tie(q.x, q.y, q.z);
}

}  // namespace kerf
