// The modes of the game, and the state of a round as the player sees it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include "simulation/physics/physics_world.hpp"

namespace kerf {

enum class GameMode { Classic, Timed, Endless, Halves, Thirds };

[[nodiscard]] constexpr auto names_of(GameMode /*unused*/) {
    return std::array{"classic", "timed", "endless", "halves", "thirds"};
}

/// The same mode and seed give the same fruit in the same order.
struct GameSetup {
    GameMode mode = GameMode::Classic;
    unsigned seed = 0;

    bool operator==(const GameSetup&) const = default;
};

struct GameStatus {
    int points = 0;
    int fruit = 0;  ///< This counts the fruit that has been cut.
    int combo =
        0;  ///< This counts the fruit in the current run of quick hits. Each scores its place in the run.
    int best_combo = 0;
    int missed = 0;
    std::optional<int> lives{};
    std::optional<double> seconds_left{};
    bool hit_bomb = false;
    std::optional<std::uint64_t> ended{};  ///< This is the step at which the round ended.
};

[[nodiscard]] constexpr std::uint64_t steps_in(double seconds) {
    return static_cast<std::uint64_t>(seconds / kStepSeconds);
}

}  // namespace kerf
