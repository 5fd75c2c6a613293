// Drops faces that add nothing to the surface.
#pragma once

#include "library/repair/repair_mesh.hpp"

namespace kerf {

/// Drops faces that have two corners at one position. A face with three corners in a row stays, because it
/// closes a crack.
void drop_empty_faces(RepairMesh& repair);

/// Drops each shell that has no area.
void drop_specks(RepairMesh& repair);

/// Keeps small sheets from making a solid model open. A tiny fin on an edge, as scans and folded polygons
/// leave them, is dropped. Any other small sheet, such as a painted eye, is given back faces.
void close_or_drop_small_sheets(RepairMesh& repair);

}  // namespace kerf
