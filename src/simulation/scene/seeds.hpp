// Makes every tool go round a fruit's seeds. A seed is hidden until a cut comes near it. Then its hollow is
// taken out of the flesh, and the seed stays with the piece that holds most of it, or falls free.
#pragma once

#include "simulation/scene/cut_body.hpp"

namespace kerf {

/// Applies a cutter, and shares the body's seeds out. Those that fall free come last in `pieces`.
[[nodiscard]] BodyCutResult cut_round_seeds(const Body& body, const BodyCutter& cut);

/// Returns the body without one of its bared seeds as the one piece, and that seed as what is taken.
[[nodiscard]] BodyCutResult pull_out_seed(const Body& body, Index seed);

/// Tells whether a body is a seed that has come free, or a piece of one.
[[nodiscard]] bool is_loose_seed(const Body& body);

}  // namespace kerf
