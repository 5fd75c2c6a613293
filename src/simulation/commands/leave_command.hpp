// Leaves the toss game or the course, and returns to the board as it was.
#pragma once

#include <string_view>
#include "simulation/commands/session_control.hpp"

namespace kerf::command {

struct Leave {
    static constexpr std::string_view kName = "leave";

    static void apply(SessionControl& session) { session.leave_visit(); }
};

}  // namespace kerf::command
