// A convex hull that is kept as a few of its corners, and ways to measure it.
#pragma once

#include <span>
#include <vector>

#include "library/geometry/measure.hpp"
#include "library/geometry/mesh_utils.hpp"

namespace kerf {

using ConvexHull = std::vector<glm::vec3>;

/// Each hull of a concave body keeps its outermost corners in this many directions.
inline constexpr int kPartDirections = 64;

/// Returns a mesh's positions, or an even sample of them if the mesh is huge.
[[nodiscard]] std::vector<glm::vec3> sample_points(const Mesh& mesh);

[[nodiscard]] MassProperties mass_of(const ConvexHull& hull);

/// Returns the hull's edges, for drawing.
[[nodiscard]] std::vector<std::array<glm::vec3, 2>> edges_of(const ConvexHull& hull);

[[nodiscard]] Box bounds_of(std::span<const glm::vec3> points);
/// Returns the mean of the corners, which lies inside the hull.
[[nodiscard]] glm::vec3 centre_of(const ConvexHull& hull);

}  // namespace kerf
