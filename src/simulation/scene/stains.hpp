// The juice that has landed on the board, the counter and the wall.
#pragma once

#include <cstdint>
#include <deque>
#include "content/materials/solid_texture.hpp"

namespace kerf {

struct Stain {
    glm::dvec3 centre{0.0};
    glm::dvec3 stretch{0.0};  ///< A splash is longer by this vector, in the direction that its drop flew.
    double radius = 0.0;
    Color color;
    bool is_on_wall = false;
    double run = 0.0;          ///< On the wall, a drip has run this far down from the stain.
    std::uint64_t landed = 0;  ///< It has been drying since this step.
};

/// Adds a stain. One that falls into a fresh pool joins it, and their areas add up.
void add_stain(const Stain& stain, std::deque<Stain>& stains);

/// Lets the drips on the wall run on for `seconds`. With `vanishes`, all stains also shrink until they are
/// gone.
void age_stains(double seconds, bool vanishes, std::deque<Stain>& stains);

}  // namespace kerf
