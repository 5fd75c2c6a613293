// Turns a body that is playing a clip into one that can be cut, and gives its pieces the motion that they
// had.
#pragma once

#include "simulation/scene/body.hpp"

namespace kerf {

/// Returns the body with the shape of its present pose, with the same id. A body that is not playing is
/// returned as it is.
[[nodiscard]] Body freeze_pose(const Body& body);

/// Adds the rigid motion that comes nearest to how the piece's vertices moved in the clip. The piece must
/// have been cut from a body that freeze_pose() made.
void add_clip_motion(Body& piece);

}  // namespace kerf
