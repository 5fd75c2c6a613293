// Static batching: makes one draw item of many bodies, by moving their vertices into the world's coordinates.
#pragma once

#include <span>

#include "render/draw_list/draw_list.hpp"

namespace kerf {

/// Tells whether the body looks the same in a merged item. Blended surfaces do not, since they are sorted by
/// item, and neither do strands, which grow in the model's coordinates.
[[nodiscard]] bool can_merge(const Body& body);

/// The bodies must have one asset, and there must be at least one.
[[nodiscard]] DrawItem merged_item_of(std::span<const Body* const> bodies);

}  // namespace kerf
