// The Scoop tool: takes a ball out of a body, and digs on for as long as it is dragged.
#pragma once

#include "simulation/scene/scene.hpp"

namespace kerf {

/// Starts digging at a point of the picture, or digs on to there. Scene::let_go() ends it.
void scoop_in_scene(Scene& scene, const ViewPoint& at, double radius);

}  // namespace kerf
