// Shows where a held piece will be put down.
#pragma once

#include "lesson/page.hpp"
#include "simulation/scene/scene.hpp"

namespace kerf {

void add_landing_mark(const Scene& scene, Page& page);

/// Adds a level circle.
void add_ring(const glm::dvec3& centre, double radius, const Guide& style, DrawList& draw_list);

}  // namespace kerf
