// Replaces the board by a saved one.
#pragma once

#include <string>
#include <string_view>
#include "simulation/commands/session_control.hpp"

namespace kerf::command {

struct OpenBoard {
    static constexpr std::string_view kName = "open-board";

    std::string name;

    void apply(SessionControl& session) const { session.open_board(name); }
};

void fields(auto& each, OpenBoard& command) {
    each.required("name", command.name);
}

}  // namespace kerf::command
