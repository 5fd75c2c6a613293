// Bends one mesh by the usual shortcuts and by the right methods, to be shown side by side.
#pragma once

#include <array>
#include "render/draw_list/draw_list.hpp"

namespace kerf {

struct BendVariant {
    std::string name;
    DrawItem item;
    std::shared_ptr<const Path> path;
};

/// Returns the variants of spacing, of the up direction, and of subdivision. They use a track of their own,
/// on which every shortcut fails, because on the scene's track it might not.
[[nodiscard]] std::array<std::vector<BendVariant>, 3> compare_bending_methods();

}  // namespace kerf
