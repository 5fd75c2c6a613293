// Opens a chapter of the course.
#pragma once

#include <string_view>

#include "simulation/commands/session_control.hpp"

namespace kerf::command {

struct Chapter {
    static constexpr std::string_view kName = "chapter";

    int number = 0;  ///< Chapters count from one, and zero opens a fresh board.

    /// Steps count from one. If this and the part are zero, the first numbered step with a scene opens.
    int step = 0;
    int part = 0;

    void apply(SessionControl& session) const { session.open_chapter(number, {step, part}); }
};

void fields(auto& each, Chapter& command) {
    each.ranged("number", command.number, 0, 1000);
    each.ranged("step", command.step, 0, 1000);
    each.ranged("part", command.part, 0, 1000);
}

}  // namespace kerf::command
