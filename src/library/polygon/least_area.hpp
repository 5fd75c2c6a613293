// Spans a loop in space with triangles, as a soap film would. It serves loops that no plane can hold.
#pragma once

#include <span>
#include <vector>

#include "library/geometry/mesh_utils.hpp"

namespace kerf {

/// The triangles index `points`, and run the way that the loop does. Their area is the least possible for a
/// loop of up to 128 points. See Barequet and Sharir, "Filling gaps in the boundary of a polyhedron", 1995.
[[nodiscard]] std::vector<std::array<Index, 3>> triangulate_with_least_area(
    std::span<const glm::dvec3> points);

}  // namespace kerf
