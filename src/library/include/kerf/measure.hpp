// Measures of a mesh. These functions only read, so any number of threads may call them.
#pragma once

#include <cstddef>
#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

#include "kerf/shape.hpp"

namespace kerf {

/// The values are for a density of one, so multiply `volume` and `inertia` by your own.
struct MassProperties {
    double volume = 0.0;  ///< Sheets add no volume.
    double area = 0.0;
    glm::dvec3 centre{0.0};   ///< The centre of mass, or the centre of the surface if there is no volume.
    glm::dmat3 inertia{0.0};  ///< The tensor is about the centre, along the mesh's axes.
};

/// The volume and the inertia are meaningful only for a closed mesh, and count each of its parts in full.
/// Throws Error for an index out of range.
[[nodiscard]] MassProperties mass_properties(const Mesh& mesh);

/// The volume, the centre and the inertia count the space where parts overlap only once. The area is that of
/// all triangles, hidden or not.
[[nodiscard]] MassProperties mass_properties(const Shape& shape);

struct PrincipalAxes {
    glm::dmat3 axes{1.0};  ///< The axes are the columns of this rotation.
    glm::dvec3 moments{0.0};
};

/// Finds the frame in which a symmetric tensor, such as an inertia, is diagonal.
[[nodiscard]] PrincipalAxes principal_axes(glm::dmat3 tensor);

/// Returns at most `max_points` of the mesh's positions, whose convex hull fits the mesh as a collider. They
/// are the outermost ones along well spread directions, so the hull lies a little inside the true one and
/// has the same bounding box. Throws Error if `max_points` is below 6.
[[nodiscard]] std::vector<glm::vec3> convex_hull_points(const Mesh& mesh, std::size_t max_points);

/// Edges are counted after joining the corners that have equal positions.
struct EdgeCounts {
    /// Edges that are walked more often one way than the other. A closed mesh has none.
    std::size_t open = 0;
    std::size_t non_manifold = 0;  ///< Edges that more than two triangles share, as where two parts touch.
};

/// Throws Error for an index out of range.
[[nodiscard]] EdgeCounts count_edges(const Mesh& mesh);

}  // namespace kerf
