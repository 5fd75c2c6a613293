// Cuts a skinned mesh in its current pose: pose() it, cut or shatter that, and unpose() each piece.
#pragma once

#include <glm/mat4x4.hpp>
#include <span>

#include "kerf/shape.hpp"

namespace kerf {

/// Skins a shape by its first Joints channel, as a vertex shader would. Each matrix takes the bind pose to
/// the current one, so it includes the joint's inverse bind matrix. Positions, normals, directions and
/// tangents all follow. A vertex without weights stays where it is. Parts hold together where they touch in
/// the new pose, and the pose alone frees none. The result has one more channel, at the end, which holds the
/// bind positions for unpose(). Throws Error if there is no Joints channel, a joint has no matrix, or a
/// number is not finite.
[[nodiscard]] Shape pose(const Shape& shape, std::span<const glm::mat4> joint_matrices);

/// Takes a posed shape, or a piece of one, back to the bind pose, so that it can go on animating. Pass the
/// matrices that pose() was given. The model's own vertices get their exact bind positions back. A new vertex
/// gets the position from which these matrices put it on the cut, so nothing jumps when the pieces are drawn.
/// Throws Error as pose() does, and for a shape that does not come from pose().
[[nodiscard]] Shape unpose(const Shape& shape, std::span<const glm::mat4> joint_matrices);

}  // namespace kerf
