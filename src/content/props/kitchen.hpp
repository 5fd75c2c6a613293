// The counter and the wall behind it, in metres. The counter lies at y = 0, and the wall at z = 0.
#pragma once

#include "content/materials/model.hpp"

namespace kerf {

/// Both reach this far to each side. The counter also reaches this far to the back and the front.
inline constexpr float kKitchenReach = 6.0F;

[[nodiscard]] Model make_counter();
[[nodiscard]] Model make_wall();

}  // namespace kerf
