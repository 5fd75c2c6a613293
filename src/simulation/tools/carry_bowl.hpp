// Carries a bowl, with all that is in it, to a free place.
#pragma once

#include "simulation/scene/scene.hpp"

namespace kerf {

/// Starts the gesture if a bowl is the first thing at a point of the picture. Returns whether it is.
bool pick_up_bowl(Scene& scene, const ViewPoint& at);

}  // namespace kerf
