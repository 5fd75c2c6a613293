// Makes a closed mesh of the surface where a distance function is zero. See Gibson, "Constrained Elastic
// Surface Nets", 1998.
#pragma once

#include <functional>

#include "library/geometry/mesh_utils.hpp"

namespace kerf {

/// `distance` is negative inside, and must be positive all round the box's sides. Cells are `step` wide.
[[nodiscard]] Mesh surface_nets(const std::function<float(const glm::vec3&)>& distance, const Box& box,
                                float step);

}  // namespace kerf
