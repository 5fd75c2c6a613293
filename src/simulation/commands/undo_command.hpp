// Takes back the last step of the history, or the last cut.
#pragma once

#include <string_view>
#include "simulation/commands/session_control.hpp"

namespace kerf::command {

struct Undo {
    static constexpr std::string_view kName = "undo";
    /// Without this, the board goes back to before its last cut, and keeps its track, pegs and interiors.
    bool step = false;

    void apply(SessionControl& session) const { step ? session.undo() : session.undo_last_cut(); }
};

void fields(auto& each, Undo& command) {
    each.optional("step", command.step);
}

}  // namespace kerf::command
