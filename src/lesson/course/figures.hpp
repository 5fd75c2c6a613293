// Finds a figure of the course by its name, and draws it.
#pragma once

#include "lesson/page.hpp"
#include "simulation/commands/lesson_view.hpp"

namespace kerf {

/// Throws Error, starting with the field at fault, unless the figure exists and can be drawn from this state.
void check_figure(const std::string& name, const StepState& state);

/// The state must have passed check_figure().
[[nodiscard]] Page figure_page(const std::string& name, const StepState& state);

}  // namespace kerf
