// The models that only the games use, in metres: the bomb, and the kitchen scales.
#pragma once

#include "content/materials/model.hpp"

namespace kerf {

inline constexpr const char* kBombName = "bomb";
inline constexpr glm::dvec3 kFuseEnd{0.021, 0.095, 0.0};

/// The scales stand on the origin with their dial towards +z. The needle turns about the dial's centre.
inline constexpr glm::dvec3 kDialCentre{0.0, 0.047, 0.047};
inline constexpr double kPanHeight = 0.106;

[[nodiscard]] Model make_bomb();
[[nodiscard]] Model make_scales();

/// Returns the needle pointing up from the origin.
[[nodiscard]] Model make_needle();

}  // namespace kerf
