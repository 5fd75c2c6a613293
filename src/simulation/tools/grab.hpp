// The Grab tool: holds a body up to the camera, with its largest cut face turned to the viewer.
#pragma once

#include "simulation/scene/scene.hpp"

namespace kerf {

/// Takes hold of the body, the seed or the bowl at a point of the picture, or moves what is held there.
/// Returns whether something was picked up. Scene::let_go() puts it down.
bool grab_in_scene(Scene& scene, const ViewPoint& at);

}  // namespace kerf
