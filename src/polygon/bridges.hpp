// Turns an outline with holes into one ring, by a slit from each hole to something left of it.
#pragma once

#include <span>

#include "polygon/rings.hpp"

namespace kerf {

void bridge_holes(Rings& rings, Index outer, std::span<const Index> holes);

}  // namespace kerf
