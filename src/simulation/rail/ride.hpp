// Lifts a track's knots until it rides over what lies beneath it. The heights become a part of the track, so
// that a bake or a saved file shows the same curve.
#pragma once

#include "simulation/rail/path_patch.hpp"

namespace kerf {

/// Something on the table, as it is seen from above. `bounds.high.y` is its height.
struct Obstacle {
    BoxOf<glm::dvec3> bounds;
    bool is_round = false;
};

/// Raises the knots of `movable` as little as it can, until the curve near them clears the table and all
/// obstacles. The range must not wrap.
[[nodiscard]] Track riding_over(Track track, const KnotRange& movable, std::span<const Obstacle> obstacles);

/// Tells for each knot whether the curve near it touches the table or an obstacle. Such a knot sinks again
/// when it is moved off, while one that the user has lifted keeps its height.
[[nodiscard]] std::vector<bool> resting_knots(const Track& track, std::span<const Obstacle> obstacles);

/// Returns the track with another bank, and just high enough for its lower edge.
[[nodiscard]] Track rebanked(Track track, double bank, std::span<const Obstacle> obstacles);

}  // namespace kerf
