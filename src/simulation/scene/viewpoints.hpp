// Moves the camera with regard to the bodies.
#pragma once

#include "simulation/scene/body_set.hpp"
#include "simulation/scene/camera.hpp"

namespace kerf {

/// Zooms so that what is seen at a point of the picture stays there.
[[nodiscard]] Camera zoomed_towards(const Camera& camera, const ViewPoint& at, double notches,
                                    std::span<const Body> bodies);

/// Backs the camera away until it is clear of every body.
[[nodiscard]] Camera outside_bodies(Camera camera, const BodySet& bodies);

/// Returns a camera that looks the same way, and shows the body large.
[[nodiscard]] Camera focused_on(const Camera& camera, const Body& body);

/// Returns the camera as it is if it shows all of the body, and otherwise one that shows both the body and
/// its old target.
[[nodiscard]] Camera also_showing(const Camera& camera, const Body& body);

}  // namespace kerf
