// Takes back the last step of the history.
#pragma once

#include <string_view>
#include "simulation/commands/session_control.hpp"

namespace kerf::command {

struct Undo {
    static constexpr std::string_view kName = "undo";

    static void apply(SessionControl& session) { session.undo(); }
};

}  // namespace kerf::command
