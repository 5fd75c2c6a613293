// Closes each open shell if that can be done out of sight, and otherwise marks it as a sheet.
#pragma once

#include "library/repair/repair_mesh.hpp"
#include "library/repair/visibility.hpp"

namespace kerf {

/// Joins rims that nearly meet, and patches the holes that remain. A shell becomes a sheet instead if its
/// patches would be seen, if it would enclose nothing, or if it has only one side like a Moebius strip.
/// Without `may_fill`, every open shell becomes a sheet.
void fill_holes(RepairMesh& repair, Visibility& visibility, bool may_fill);

}  // namespace kerf
