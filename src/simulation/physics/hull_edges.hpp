// A convex hull that is kept as its edges, in which form a plane clips it quickly and exactly.
#pragma once

#include <array>
#include <vector>

#include "kerf/cut.hpp"
#include "simulation/physics/convex_hull.hpp"

namespace kerf {

using HullEdges = std::vector<std::array<glm::vec3, 2>>;

/// Returns the points at which the edges pass through the plane, in no order.
[[nodiscard]] std::vector<glm::vec3> section_of(const HullEdges& hull, const Plane& plane);

/// Returns the part above the plane, whose normal has unit length.
[[nodiscard]] HullEdges part_above(const HullEdges& hull, const Plane& plane);

/// Returns the corners, or only the outermost if there are more than kPartDirections.
[[nodiscard]] ConvexHull corners_of(const HullEdges& hull);

}  // namespace kerf
