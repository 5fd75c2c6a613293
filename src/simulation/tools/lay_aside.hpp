// Finds a free place near a piece, and has the piece carried there.
#pragma once

#include "simulation/scene/scene.hpp"

namespace kerf {

/// Returns the way of one of the scene's bodies to a place two or three times `spacing` away. What now points
/// along `face` will point up.
[[nodiscard]] PutDown way_aside(const Scene& scene, const Body& piece, const glm::dvec3& face,
                                double spacing);

}  // namespace kerf
