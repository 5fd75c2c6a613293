// The state of a scene, for scripts and tests. docs/commands.md describes it.
#pragma once

#include "io/json.hpp"
#include "studio/studio.hpp"

namespace kerf {

[[nodiscard]] Json report_of(const Studio& studio);

}  // namespace kerf
