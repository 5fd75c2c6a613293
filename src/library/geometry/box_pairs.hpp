// Finds the overlapping pairs between two lists of boxes.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "library/geometry/mesh_utils.hpp"

namespace kerf {

struct NumberedBox {
    Box box;
    Index id = 0;
};

/// Returns the ids of a first and a second box, once for each pair that overlaps. It also returns some pairs
/// that only come within a ten-thousandth of the size of what the two lists have in common.
[[nodiscard]] std::vector<std::pair<Index, Index>> find_overlapping_pairs(
    std::span<const NumberedBox> first, std::span<const NumberedBox> second);

}  // namespace kerf
