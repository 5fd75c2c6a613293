// The Dice tool: cuts one body by many planes at once.
#pragma once

#include <array>

#include "simulation/scene/scene.hpp"

namespace kerf {

enum class Dicing { Slices, Grid, Wedges, Cubes };

[[nodiscard]] constexpr auto names_of(Dicing /*unused*/) {
    return std::array{"slices", "grid", "wedges", "cubes"};
}

/// Returns the planes that give `count` slices, `count` by `count` sticks, `count` wedges (rounded up to
/// even), or cubes of which `count` span the longest side.
[[nodiscard]] std::vector<Plane> dicing_planes(const Body& body, Dicing dicing, int count);

/// Throws TooManyPieces as soon as there are
/// more than kMaxBodies.
[[nodiscard]] std::vector<Body> dice(const Body& body, std::span<const Plane> planes);

/// Dices one of the scene's bodies. Its pieces come apart one by one, as the knife passes them.
void dice_in_scene(Scene& scene, const Body& body, Dicing dicing, int count);

}  // namespace kerf
