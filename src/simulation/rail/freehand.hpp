// Turns a line that was drawn by hand into a track with a few smooth knots.
#pragma once

#include <span>

#include "simulation/rail/ride.hpp"

namespace kerf {

/// The points lie on the table, and the track rides over the obstacles. A line that ends near its start is
/// closed, and where it crosses itself the later part gets a bridge. Throws Error if it is too short to be a
/// track.
[[nodiscard]] Track track_along(std::span<const glm::dvec3> points, double bank,
                                std::span<const Obstacle> obstacles);

}  // namespace kerf
