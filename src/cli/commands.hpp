// The commands that draw nothing, each in a file of its own. Those that need OpenGL are in app/window.
#pragma once

#include "cli/subcommand.hpp"

namespace kerf {

[[nodiscard]] Subcommand cut_command();
[[nodiscard]] Subcommand shatter_command();
[[nodiscard]] Subcommand bend_command();
[[nodiscard]] Subcommand info_command();
[[nodiscard]] Subcommand bench_command();
[[nodiscard]] Subcommand grade_command();

}  // namespace kerf
