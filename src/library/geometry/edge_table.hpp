// A table of the triangles that meet at each edge of a mesh.
#pragma once

#include <cmath>
#include <span>
#include <tuple>
#include <vector>

#include "library/geometry/disjoint_sets.hpp"
#include "library/geometry/mesh_utils.hpp"

namespace kerf {

/// Gives all vertices at one position the same number. Such a shared position is called a point.
[[nodiscard]] SetLabels weld_positions(const Mesh& mesh);

/// A half-edge is an edge as one triangle walks it. Edge k of triangle t has the number 3t + k, which also
/// names the corner at which it starts.
using HalfEdge = Index;

[[nodiscard]] constexpr Index triangle_of(HalfEdge half) {
    return half / 3;
}

[[nodiscard]] constexpr HalfEdge next_half_edge(HalfEdge half) {
    return half - half % 3 + next_corner(half % 3);
}

[[nodiscard]] constexpr HalfEdge previous_half_edge(HalfEdge half) {
    return half - half % 3 + previous_corner(half % 3);
}

[[nodiscard]] inline const Vertex& vertex_at(const Mesh& mesh, HalfEdge half) {
    return mesh.vertices[mesh.triangles[triangle_of(half)].corners[half % 3]];
}

/// A face as seen along one of its edges, with its angle round that edge.
struct FaceAtEdge {
    double angle = 0.0;
    bool opens = false;  ///< True if the solid lies on the side of greater angles.
    HalfEdge half = 0;
};

/// Sorts the half-edges of one edge by their faces' angles. `position_of(half)` is where a half-edge starts,
/// and `is_forward(half)` tells the edge's two directions apart.
template <class PositionOf, class IsForward>
[[nodiscard]] std::vector<FaceAtEdge> sort_round_edge(std::span<const HalfEdge> halves,
                                                      const PositionOf& position_of,
                                                      const IsForward& is_forward) {
    const glm::dvec3 start = position_of(halves.front());
    const glm::dvec3 axis =
        normalize_or(position_of(next_half_edge(halves.front())) - start, glm::dvec3(1, 0, 0)) *
        (is_forward(halves.front()) ? 1.0 : -1.0);
    const glm::dvec3 across = perpendicular(axis);
    const glm::dvec3 up = glm::cross(axis, across);
    std::vector<FaceAtEdge> faces;
    for (const HalfEdge half : halves) {
        const glm::dvec3 out = position_of(previous_half_edge(half)) - start;
        faces.push_back(
            {std::atan2(glm::dot(out, up) + 0.0, glm::dot(out, across)), !is_forward(half), half});
    }
    std::ranges::sort(faces, {},
                      [](const FaceAtEdge& face) { return std::tie(face.angle, face.opens, face.half); });
    return faces;
}

/// The table is built once, and does not follow later changes to the mesh.
class EdgeTable {
public:
    explicit EdgeTable(const Mesh& mesh);

    [[nodiscard]] Index size() const { return count_of(starts_) - 1; }
    /// Returns the half-edges that lie on an edge, whichever way they run.
    [[nodiscard]] std::span<const HalfEdge> operator[](Index edge) const {
        return std::span(halves_).subspan(starts_[edge], starts_[edge + 1] - starts_[edge]);
    }

    [[nodiscard]] Index point_count() const { return point_count_; }
    [[nodiscard]] Index from(HalfEdge half) const { return points_[half]; }
    [[nodiscard]] Index to(HalfEdge half) const { return points_[next_half_edge(half)]; }
    [[nodiscard]] bool forward(HalfEdge half) const { return from(half) < to(half); }

    /// An edge is open if triangles walk it more often one way than the other.
    [[nodiscard]] bool open(Index edge) const;
    [[nodiscard]] bool closed() const;

private:
    Index point_count_ = 0;
    std::vector<Index> points_;
    std::vector<HalfEdge> halves_;
    std::vector<Index> starts_;
};

}  // namespace kerf
