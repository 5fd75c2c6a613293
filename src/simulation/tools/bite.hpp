// The Bite tool: takes a mouthful, and leaves the marks of teeth.
#pragma once

#include "simulation/scene/scene.hpp"

namespace kerf {

/// `radius` is half the width of the mouth.
void bite_in_scene(Scene& scene, const ViewPoint& at, double radius);

}  // namespace kerf
