// The toolbar's icons, which are drawn as lines so that they are sharp at any size.
#pragma once

#include "app/ui/theme.hpp"

namespace kerf {

/// The first eleven are in the order of the tools, and the next five in that of the drawers.
enum class Icon {
    Slice,
    Dice,
    Grab,
    Track,
    Knife,
    Cutter,
    Smash,
    Scoop,
    Peel,
    Bite,
    Gather,
    Add,
    Game,
    Learn,
    File,
    View,
    Undo,
    Redo,
    Reset,
    Run,
    Stop,
    Train
};

/// Draws an icon in a square that is `size` wide.
void draw_icon(Icon icon, const glm::vec2& centre, float size, const glm::vec4& color);

}  // namespace kerf
