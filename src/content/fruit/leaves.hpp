// Builds leaves as thin solids that are sunk into a fruit, so that they are cut like the rest of it.
#pragma once

#include "content/fruit/lathe.hpp"
#include "content/materials/material.hpp"

namespace kerf {

/// The leaves of a fruit have the last of its materials, which has this name.
inline constexpr const char* kLeafName = "leaf";

/// A spiral of leaves. docs/fruit.md describes the fields. Each pair holds the first leaf's value and the
/// last one's. Lengths are in millimetres, and angles in degrees.
struct Leaves {
    int count = 5;
    glm::vec2 along{1.0F};
    glm::vec2 length{20.0F};
    glm::vec2 width{8.0F};
    glm::vec2 lean{45.0F};
    glm::vec2 curl{0.0F};
    float thickness = 1.0F;
    float hug = 0.0F;
    Color color{};
    Color tip{};
};

/// Returns a closed shell with vertex colours for each leaf, in millimetres.
[[nodiscard]] Mesh make_leaves(const Leaves& leaves, const Profile& profile);

/// Makes the material that gives all leaves their veins.
[[nodiscard]] Material leaf_material();

}  // namespace kerf
