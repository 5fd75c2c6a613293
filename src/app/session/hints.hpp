// The hints of a first run. Each shows until the user has done what it says, dismisses it, or has gone on
// slicing for a while.
#pragma once

#include "app/session/controls.hpp"

namespace kerf {

/// Returns the hint that is due, or null.
[[nodiscard]] const char* next_hint(const Controls& app);
void dismiss_hint(Controls& app);
/// Moves on to the next hint if the user has followed this one.
void follow_hints(Controls& app);

}  // namespace kerf
