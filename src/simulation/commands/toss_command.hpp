// Starts a practice round, in which fruit is thrown up without end.
#pragma once

#include <string_view>

#include "simulation/game/start_game.hpp"
#include "simulation/scene/scene.hpp"

namespace kerf::command {

struct Toss {
    static constexpr std::string_view kName = "toss";

    static void apply(Scene& scene) { start_practice(scene); }
};

}  // namespace kerf::command
