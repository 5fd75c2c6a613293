// The bowl and the utensils, in metres.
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

/// These are the lowest points of the knife: its heel, its tip, and the end of its handle.
inline constexpr std::array<glm::dvec3, 3> kKnifeUnderside{
    {{-0.1, 0.0, 0.0}, {0.1, 0.03, 0.0}, {-0.22, 0.018, 0.0}}};

/// The peeler's edge is 20 mm wide, and runs along x through the origin. Its handle rises along +y and +z.
[[nodiscard]] Model make_peeler();

/// The scoop's cup is half a ball of radius 20 mm round the origin. It opens to +z, and its handle rises
/// along +y.
[[nodiscard]] Model make_scoop();

/// The surface of water in a vessel is a disc of radius one in x and z.
[[nodiscard]] Model make_water();

}  // namespace kerf
