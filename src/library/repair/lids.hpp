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

/// The opening must have a sole rim.
[[nodiscard]] bool is_nearly_flat(const Opening& opening);

/// Returns the normals of a patch's largest faces that are not parallel, three at most.
[[nodiscard]] std::vector<glm::dvec3> main_directions(const Patch& patch);

/// Returns a lid with little area that faces along a unit direction or against it. Given the normal of a
/// thick wall, it lines a doorway where the smallest lid would web it.
[[nodiscard]] Patch make_lid_avoiding(const Rim& rim, const glm::dvec3& direction);

/// Returns a tube from one rim to the other, like the reveal of a window between the two faces of a wall.
[[nodiscard]] Patch make_tunnel(const Rim& a, const Rim& b);

/// Returns the lid moved by `offset`, with walls that lead to it from the rim.
[[nodiscard]] Patch make_pocket(const Rim& rim, const Patch& lid, const glm::dvec3& offset);

/// Returns how deep a pocket can be without breaking through the far side of its shell, or becoming a needle.
[[nodiscard]] double room_behind(const Mesh& mesh, const RepairShell& shell, const Rim& rim,
                                 const glm::dvec3& inward);

}  // namespace kerf
