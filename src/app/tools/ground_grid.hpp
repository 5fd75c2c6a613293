// The grid on the table, and snapping to it.
#pragma once

#include "render/draw_list/draw_list.hpp"

namespace kerf {

/// Returns the width of a cell in metres, which is 5 cm in the usual views and changes tenfold with the zoom.
[[nodiscard]] double grid_step(const Camera& camera);

void add_ground_grid(DrawList& draw_list);

}  // namespace kerf
