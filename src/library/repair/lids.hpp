// The shapes that a patch may have: a lid across a rim, a tunnel between two rims, or a pocket behind one.
#pragma once

#include "library/repair/rims.hpp"

namespace kerf {

/// One hole of a shell. It has several rims if they lie one inside the other, as at the end of a thick pipe.
struct Opening {
    const Rim* sole_rim = nullptr;  ///< This is null if there are several.
    Patch patch;
};

/// Returns a lid for each opening, with as little area as can be found. Points within `flatness` of a plane
/// count as lying in it.
[[nodiscard]] std::vector<Opening> make_lids(std::span<const Rim> rims, double flatness);

/// Returns a lid with little area that faces along a unit direction or against it. Given the normal of a
/// thick wall, it lines a doorway where the smallest lid would web it.
[[nodiscard]] Patch make_lid_avoiding(const Rim& rim, const glm::dvec3& direction);

/// Returns a tube from one rim to the other, like the reveal of a window between the two faces of a wall.
[[nodiscard]] Patch make_tunnel(const Rim& a, const Rim& b);

/// Returns the lid moved by `offset`, with walls that lead to it from the rim.
[[nodiscard]] Patch make_pocket(const Rim& rim, const Patch& lid, const glm::dvec3& offset);

/// Returns where make_pocket() puts a corner. It lies a little nearer the middle, so that the pocket's walls
/// do not coincide with the shell's.
[[nodiscard]] PatchCorner pocket_corner(PatchCorner corner, const Rim& rim, const glm::dvec3& offset);

}  // namespace kerf
