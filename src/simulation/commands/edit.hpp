// The kinds of step in the history of undo. A command that declares a `kEdit` can be undone.
#pragma once

#include <array>

namespace kerf {

enum class Edit { Cut, Add, Move, Interior, Clip, Track, Rail, Reset, Open, ClearScraps };

/// Each name completes the words "Undo" and "Redo".
[[nodiscard]] constexpr auto names_of(Edit /*unused*/) {
    return std::array{"the cut",
                      "the addition",
                      "the move",
                      "the choice of interior",
                      "the choice of clip",
                      "the change to the track",
                      "the change to the rail",
                      "the reset",
                      "the opening",
                      "the clearing of scraps"};
}

}  // namespace kerf
