// Deals with faces that share all three corners: copies, walls between solids, and surfaces saved with both
// sides.
#pragma once

#include <map>

#include "library/repair/repair_mesh.hpp"

namespace kerf {

/// Maps the sorted corners of a face that has flag::kTwoSided to the face that was on its back.
using BackFaces = std::map<std::array<Index, 3>, Triangle>;

/// Keeps one face of each group with the same corners, so that the steps after it see a plain surface. If the
/// group is a hidden wall between two solids, all of it goes.
[[nodiscard]] BackFaces drop_doubled_faces(RepairMesh& repair);

/// Gives the sheets their backs again. A solid keeps only the side that faces outward.
void restore_back_faces(const BackFaces& backs, RepairMesh& repair);

}  // namespace kerf
