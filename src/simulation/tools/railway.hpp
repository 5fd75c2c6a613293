// Where cutting meets the railway: a swipe parts it, a train derails at a gap, and a gate slices its load.
#pragma once

#include "simulation/rail/ride.hpp"
#include "simulation/scene/scene.hpp"

namespace kerf {

/// Cuts a short length out of the railway wherever the blade crosses it, and throws its halves aside.
void part_railway(Scene& scene, const Blade& blade);

/// Has the train meet the gate and the gaps on its way from `scene.checked_t` to the rail's t.
void follow_train(Scene& scene);

/// Returns how far the gate's blade is down, from 0 to 1.
[[nodiscard]] double gate_drop(const Rail& rail);

/// Returns what a track has to ride over: the board, the pegs, the bowls and what lies about.
[[nodiscard]] std::vector<Obstacle> obstacles_of(const Scene& scene);

}  // namespace kerf
