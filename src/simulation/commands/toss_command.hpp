// Starts a practice round, in which fruit is thrown up without end.
#pragma once

#include <string_view>

#include "simulation/commands/session_control.hpp"

namespace kerf::command {

struct Toss {
    static constexpr std::string_view kName = "toss";

    static void apply(SessionControl& session) { session.start_practice(); }
};

}  // namespace kerf::command
