// Parts a peeled fruit along its membranes.
#pragma once

#include "simulation/tools/apply_cut.hpp"

namespace kerf {

/// Returns the ids of the segments, or only the body's own if it has no membranes or most of its skin.
[[nodiscard]] std::vector<Index> part_segments(Scene& scene, Index id);

}  // namespace kerf
