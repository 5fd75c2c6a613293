// Moves a model's repaired rest pose into another pose, which is much quicker than repairing that pose.
#pragma once

#include <optional>

#include "content/animation/rig.hpp"
#include "kerf/shape.hpp"

namespace kerf {

/// `shape` was prepared from `rest`, and `posed` has the same vertices elsewhere. The result has the channels
/// of `posed`. There is none if the repair does not hold in the new pose: if that pulls apart what lay at one
/// position, mirrors a part, or shrinks one to nothing.
[[nodiscard]] std::optional<Shape> move_into_pose(const Shape& shape, const Mesh& rest,
                                                  const PosedMesh& posed);

}  // namespace kerf
