// The hints of a first run. Each shows until the user has done what it says, or dismisses it.
#pragma once

#include "app/session/app_controller.hpp"

namespace kerf {

/// Returns the hint that is due, or null.
[[nodiscard]] const char* next_hint(const AppController& app);
void dismiss_hint(AppController& app);
/// Moves on to the next hint if the user has followed this one.
void follow_hints(AppController& app);

}  // namespace kerf
