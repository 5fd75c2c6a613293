// The Smash tool: shatters a body round the point of an impact.
#pragma once

#include "simulation/tools/apply_cut.hpp"

namespace kerf {

/// Makes about `count` fragments, which are smallest and fastest near the impact, a point of the world.
void smash_in_scene(Scene& scene, const Body& body, const glm::dvec3& impact, std::size_t count);

}  // namespace kerf
