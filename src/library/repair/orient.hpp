// Makes the winding of all faces consistent, and facing outward.
#pragma once

#include "library/repair/repair_mesh.hpp"
#include "library/repair/visibility.hpp"

namespace kerf {

/// Flips faces until neighbours agree in their winding. Each connected patch keeps the winding that most of
/// its area has. Two open surfaces that only meet at a crease, and whose fronts are both seen, are left as
/// they are.
void orient_neighbours(RepairMesh& repair, Visibility& visibility);

/// Turns each open shell that is seen mostly from behind.
void orient_open_shells(RepairMesh& repair, Visibility& visibility);

/// Turns each closed shell outward, unless it faces inward inside a solid: that is a cavity.
void orient_shells(RepairMesh& repair);

}  // namespace kerf
