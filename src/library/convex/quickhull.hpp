// Finds the convex hull of points.
#pragma once

#include "kerf/convex.hpp"
#include "library/geometry/mesh_utils.hpp"

namespace kerf {

/// Adds the farthest points first, until none is more than `tolerance` outside, or the hull has `max_points`.
/// Its `error` is how far outside the rest lie. Points on one line give a hull without triangles.
[[nodiscard]] ConvexPart quickhull(std::span<const glm::vec3> points, double tolerance,
                                   std::size_t max_points);

}  // namespace kerf
