// The Knife and the Cutter with a depth: a loop lifts out what it surrounds, and a line lifts out a groove.
#pragma once

#include "kerf/carve.hpp"
#include "simulation/scene/scene.hpp"

namespace kerf {

/// Cuts into the one body that most of the stroke lies over. The depth is measured along the sweep, from the
/// surface at each point.
void engrave_in_scene(Scene& scene, const Stroke& stroke, double depth);

}  // namespace kerf
