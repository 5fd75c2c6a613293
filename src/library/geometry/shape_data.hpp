// The data behind a Shape, which only the library and the lesson see. shape_invariants.cpp checks its rules.
#pragma once

#include <memory>
#include <vector>

#include "kerf/shape.hpp"
#include "library/geometry/mesh_utils.hpp"

namespace kerf {

/// Returns the distance within which rounding to float32 blurs positions inside `bounds`.
[[nodiscard]] double tolerance_for(const Box& bounds);

/// Returns the widest gap that counts as a crack in a model with these bounds.
[[nodiscard]] double crack_width_for(const Box& bounds);

/// What every piece inherits from the uncut model.
struct SourceModelInfo {
    /// The tolerance never shrinks, so a vertex that once counted as on a plane does so again if that plane
    /// is repeated.
    double tolerance = 0.0;
    /// Cap UVs are measured from the centre of these bounds in units of their diagonal, so all caps of a
    /// model show a texture at one scale.
    Box bounds;
    /// No coordinate is larger than this. It differs from the bounds' only once the vertices have been moved.
    float reach = 0.0F;

    /// Returns the widest gap across which two shells still touch: what a text file's six digits can leave.
    [[nodiscard]] double contact_gap() const { return std::max(crack_width_for(bounds), 2.0 * tolerance); }
};

enum class ShellKind : std::uint8_t {
    Solid,
    Cavity,  ///< It is closed and faces inward.
    Sheet,   ///< It encloses nothing, and is cut without caps.
    Flat,    ///< It is closed but has no volume, so a cut drops it.
};

/// One connected surface. Its vertices and its triangles each lie together in the mesh.
struct Shell {
    Index first_vertex = 0;
    Index end_vertex = 0;
    Index first_triangle = 0;
    Index end_triangle = 0;
    ShellKind kind = ShellKind::Solid;
};

/// Two shells that hold together, because they touch, overlap, or one is a cavity in the other.
struct Contact {
    Index shell = 0;
    Index other = 0;
    /// Each point lies on `shell`, and on or in `other`, unless `shell` is a sheet that floats near it. Every
    /// connected part of what the two have in common holds at least one, so a cut can tell which pieces still
    /// touch without testing their triangles.
    std::vector<glm::vec3> witnesses;
    bool is_nested =
        false;  ///< True if `shell` lies in the material of `other` without touching its surface.
};

struct ShapeData {
    Mesh mesh;
    /// For each vertex, an earlier vertex that it is connected to, or else itself. Links always point
    /// backward.
    /// Seams and hard edges split one point into several vertices. Those link to the first of them, which is
    /// the only record that the surface holds together there. Other vertices point to an earlier neighbour,
    /// which seeds the union-find.
    std::vector<Index> links;
    Channels channels;
    std::vector<Shell> shells;  ///< They cover the mesh, in its order.
    std::vector<Contact> contacts;
    std::size_t cut_count = 0;
    SourceModelInfo source_info;

    /// Throws Error if the shape has been moved from.
    [[nodiscard]] static const ShapeData& of(const Shape& shape);
    [[nodiscard]] static std::shared_ptr<const Mesh> share_mesh(const Shape& shape) {
        return {shape.data_, &of(shape).mesh};
    }
    /// Makes the Shape. prepare() and every cut end here, so this is where debug builds check the invariants.
    [[nodiscard]] Shape finish() &&;
};

/// Returns the shell that a vertex belongs to.
[[nodiscard]] Index shell_of_vertex(const ShapeData& model, Index vertex);

/// Measures which kind of shell a range of triangles is.
[[nodiscard]] ShellKind measure_kind(const Mesh& mesh, Index first_triangle, Index end_triangle,
                                     double tolerance);

}  // namespace kerf
