// Joins rims that nearly meet, such as those of loose plates, or of a lid that lies just inside its walls.
#pragma once

#include "library/repair/rims.hpp"

namespace kerf {

/// Returns a narrow strip of faces between each two edges that run side by side on different rims. Nothing is
/// moved. What remains of the gaps are small holes.
[[nodiscard]] Patch strips_between_near_rims(const Mesh& mesh, std::span<const RepairShell> shells);

}  // namespace kerf
