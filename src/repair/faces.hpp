// Drops faces that add nothing to the surface.
#pragma once

#include "repair/draft.hpp"

namespace kerf {

/// Those with two corners at one position. A face with three corners in a row stays: it closes a crack.
void drop_empty_faces(Draft& draft);

/// Of faces with the same corners one stays. Back to back, as a wall between two solids, both go.
void drop_doubled_faces(Draft& draft);

/// Tiny sheets that stand on an edge of a solid, as scans and folded polygons leave them.
void drop_stray_faces(Draft& draft);

}  // namespace kerf
