// The Peel tool. The fruit is taken in the hand, and the blade follows the pointer over it. Once the pointer
// is past the edge, the fruit turns under the blade, which then runs round it in a spiral.
#pragma once

#include "simulation/scene/scene.hpp"

namespace kerf {

/// Adds points of the picture to the stroke, or starts one on the first body that they pass over. If
/// `is_held`, the blade follows in its own time until Scene::let_go(). Otherwise the stroke is finished at
/// once. Returns whether a body was picked up.
bool peel_in_scene(Scene& scene, std::span<const ViewPoint> points, bool is_held);

}  // namespace kerf
