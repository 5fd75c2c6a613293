// Builds the colliders for the pieces of a stroke. One hull for each would fill every notch, and throw pieces
// that interlock apart. So the parent's hulls are split into convex cells along the stroke, by a binary space
// partition, and each cell goes to the piece that it lies in. No two pieces' cells can then overlap.
#pragma once

#include "kerf/carve.hpp"
#include "simulation/physics/collider.hpp"

namespace kerf {

/// Splits each hull that the stroke passes through. The stroke is in the model's coordinates, and the cells
/// keep `clearance` away from it on each side. What a wide stroke removes gets no cells.
[[nodiscard]] Collider split_along(const Collider& hulls, const Stroke& stroke, double clearance);

}  // namespace kerf
