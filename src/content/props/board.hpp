// The cutting board and its pegs: their sizes in metres, and their models. The table top is at y = 0.
#pragma once

#include "content/materials/model.hpp"

namespace kerf {

inline constexpr float kBoardTop = 0.025F;
inline constexpr Box kBoard{{-0.36F, 0.0F, -0.22F}, {0.36F, kBoardTop, 0.22F}};

/// Returns the box that a peg fills when it stands at `place`, given as x and z.
[[nodiscard]] Box peg_at(const glm::dvec2& place);

/// Returns the height of the board or of the table, whichever is under the point.
[[nodiscard]] double ground_height_at(const glm::dvec3& point);
/// Returns the point of the board or of the table that has this x and z.
[[nodiscard]] inline glm::dvec3 on_ground(const glm::dvec2& place) {
    return {place.x, ground_height_at({place.x, 0.0, place.y}), place.y};
}

[[nodiscard]] Model make_board();
[[nodiscard]] Model make_peg();

}  // namespace kerf
