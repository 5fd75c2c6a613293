// The Knife and the Cutter: cut along any line, right through every body under it.
#pragma once

#include "kerf/carve.hpp"
#include "simulation/tools/apply_cut.hpp"

namespace kerf {

/// The stroke is in the world's coordinates.
[[nodiscard]] BodyCutResult carve_body(const Body& body, const Stroke& stroke);

/// Carves every body that the stroke passes over, the rail included.
void carve_scene(Scene& scene, const Stroke& stroke);

/// Tells whether a carved body still lies in its place against another.
[[nodiscard]] bool is_interlocked(const Body& body, std::span<const Body> bodies);

}  // namespace kerf
