// The bowl and the knife, in metres.
#pragma once

#include "content/materials/model.hpp"

namespace kerf {

inline constexpr double kBowlRadius = 0.125;
inline constexpr double kBowlHeight = 0.075;

/// The bowl stands on the origin.
[[nodiscard]] Model make_bowl();

/// Returns the corners of convex parts that together line the bowl.
[[nodiscard]] std::vector<std::vector<glm::vec3>> bowl_hulls();

/// The middle of the knife's edge is the origin. Its tip points along +x, and its spine lies towards +y.
[[nodiscard]] Model make_knife();

}  // namespace kerf
