// Bends a thin slice while it topples. The slice is a damped spring with one way to bend.
#pragma once

#include "simulation/scene/body.hpp"

namespace kerf {

/// Returns the axis of the body's own frame along which it is thinnest.
[[nodiscard]] inline glm::dvec3 thin_axis(const Body& body) {
    return glm::dmat3(1.0)[largest_axis(-body.local_bounds.size())];
}

/// Advances the body's `bow` by one step.
void step_bow(Body& body);

}  // namespace kerf
