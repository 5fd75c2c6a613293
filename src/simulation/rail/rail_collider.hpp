// Builds the rail's collider from short convex lengths, since fast slices would pass through a triangle mesh.
#pragma once

#include "library/bend/path.hpp"
#include "simulation/physics/collider.hpp"

namespace kerf {

/// Maps each vertex to the shell that it is part of.
[[nodiscard]] std::vector<Index> shells_of(const Mesh& mesh);

/// Returns hulls in track space, each short enough to stay nearly convex when it is bent.
[[nodiscard]] std::vector<ConvexHull> convex_parts(const Mesh& straight_mesh, const Path& path);
/// Returns a hull for each shell of a mesh that is not bent.
[[nodiscard]] std::vector<ConvexHull> rigid_parts(const Mesh& mesh);

}  // namespace kerf
