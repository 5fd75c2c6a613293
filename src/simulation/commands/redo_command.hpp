// Does again the step that was undone last.
#pragma once

#include <string_view>
#include "simulation/commands/session_control.hpp"

namespace kerf::command {

struct Redo {
    static constexpr std::string_view kName = "redo";

    static void apply(SessionControl& session) { session.redo(); }
};

}  // namespace kerf::command
