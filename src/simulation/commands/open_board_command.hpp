// Replaces the board by a saved one.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include "simulation/board/board_file.hpp"
#include "simulation/commands/session_control.hpp"

namespace kerf::command {

struct OpenBoard {
    static constexpr std::string_view kName = "open-board";
    std::string name;
    /// If this is set, it is what the file held, and the file is not read again.
    std::shared_ptr<const SavedBoard> contents{};

    void apply(SessionControl& session) const { session.open_board(contents ? *contents : read_board(name)); }
};

void fields(auto& each, OpenBoard& command) {
    each.required("name", command.name);
}

}  // namespace kerf::command
