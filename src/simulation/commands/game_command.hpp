// Starts a round of the game, as a visit from which `leave` returns.
#pragma once

#include <string_view>

#include "simulation/commands/session_control.hpp"

namespace kerf::command {

struct Game {
    static constexpr std::string_view kName = "game";

    GameSetup setup;

    void apply(SessionControl& session) const { session.open_game(setup); }
};

void fields(auto& each, Game& command) {
    each.required("mode", command.setup.mode);
    each.optional("seed", command.setup.seed);
}

}  // namespace kerf::command
