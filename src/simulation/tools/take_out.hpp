// What the tools that are solids have in common: they lift out what they enclose, and lay it aside.
#pragma once

#include "simulation/tools/apply_cut.hpp"

namespace kerf {

/// Takes a solid out of one of the scene's bodies, along the unit vector `outward`. Returns the id of the
/// largest piece that stays, or nothing if the tool misses. That piece collides as the body did.
std::optional<Index> take_out(Scene& scene, const Body& body, const Shape& tool,
                              const glm::dmat4& tool_to_world, const glm::dvec3& outward);

/// Fits the collider of such a piece to its shape, so that things can lie in its hollow.
void refit_collider(Scene& scene, Index id);

}  // namespace kerf
