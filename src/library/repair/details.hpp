// Ties flat details, such as painted eyes, signs and tufts, to what they sit on, so that a cut does not free
// them.
#pragma once

#include "library/geometry/shape_data.hpp"

namespace kerf {

/// Adds a contact from each sheet that touches no solid, directly or through other sheets, to the nearest
/// solid. A large sheet holds small ones as a solid does.
void attach_loose_sheets(ShapeData& model);

}  // namespace kerf
