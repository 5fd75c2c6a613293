// The Gather tool: sweeps pieces together with the flat of the knife, or lifts a handful and pours it out.
#pragma once

#include "simulation/scene/scene.hpp"

namespace kerf {

/// Starts on what lies at a point of the picture, or moves there. On a small piece it lifts a handful, on a
/// bowl it carries that, and elsewhere it sweeps. Returns whether it has started. Scene::let_go() ends it.
bool gather_in_scene(Scene& scene, const ViewPoint& at);

}  // namespace kerf
