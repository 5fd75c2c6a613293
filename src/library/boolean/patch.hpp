// Turns triangles of a shape into a Surface, and finds the attributes for what is left of them afterwards.
#pragma once

#include <map>

#include "library/boolean/boolean.hpp"
#include "library/geometry/index_map.hpp"
#include "library/geometry/mesh_query.hpp"
#include "library/shape/shape_data.hpp"

namespace kerf {

/// The shells that bound one solid, or a single sheet.
struct ShellSet {
    std::vector<Index> shells;
    Box bounds;
};

/// Returns a set for each shell that is no cavity. That shell comes first in it.
[[nodiscard]] std::vector<ShellSet> group_by_solid(const ShapeData& shape);

[[nodiscard]] std::vector<Index> triangles_of(const ShapeData& shape, const ShellSet& set);

/// Each triangle is a face of its own, and both its `face` and its `source` are its index in the mesh.
[[nodiscard]] Surface make_surface(const Mesh& mesh, std::span<const Index> triangles, const Box& bounds);

/// Does the same for those triangles of a set whose bounds overlap a box. The shape and the set must outlive
/// it.
[[nodiscard]] Surface make_patch(const ShapeData& shape, const ShellSet& set, const Box& box);

/// A point of a triangle, as a blend of up to three vertices. Neighbours name a point of their edge alike.
struct VertexBlend {
    std::array<Index, 3> vertices{kNone, kNone, kNone};
    glm::dvec3 weights{1.0, 0.0, 0.0};
};

/// The flat faces of a mesh, which are triangles that diagonals join. A face's number is its first
/// triangle's.
class FlatFaces {
public:
    FlatFaces(const Mesh& mesh, double tolerance) : mesh_(&mesh), tolerance_(tolerance) {}

    /// Gives the triangles of a surface from make_surface() the numbers of their flat faces.
    void merge(Surface& surface);

    [[nodiscard]] bool is_diagonal(Index from, Index to) const {
        return diagonals_.find({from, to}) != kNone;
    }
    /// The point must lie on the face, within rounding.
    [[nodiscard]] VertexBlend blend_at(Index face, const glm::vec3& point);
    [[nodiscard]] Vertex vertex_of(const VertexBlend& blend) const;

private:
    [[nodiscard]] Index triangle_at(Index face, const glm::dvec3& point);

    const Mesh* mesh_;
    double tolerance_;
    IndexMap<2> diagonals_;
    std::vector<std::pair<Index, Index>> members_;  // Each is a face, and one of its further triangles.
    bool are_members_sorted_ = true;
    std::map<Index, MeshQuery> large_faces_;
};

}  // namespace kerf
