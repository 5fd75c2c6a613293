// Turns a scene's juice into the pools and drops of a draw list.
#pragma once

#include "render/draw_list/draw_list.hpp"
#include "simulation/scene/scene.hpp"

namespace kerf {

void add_juice(const Scene& scene, double alpha, DrawList& draw_list);

}  // namespace kerf
