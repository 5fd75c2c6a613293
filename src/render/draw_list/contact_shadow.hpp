// Light from the sky is hidden near where a body touches the ground. A soft ellipse stands in for that.
#pragma once

#include "render/draw_list/draw_list.hpp"

namespace kerf {

/// Adds nothing for a body that is too far above the ground, or for a piece of the rail.
void add_contact_shadow(const Body& body, const Pose& pose, std::vector<Decal>& shadows);

}  // namespace kerf
