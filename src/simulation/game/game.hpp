// A round of the game. It is a set of rules that watch a scene, which knows nothing of them.
#pragma once

#include <variant>

#include "simulation/game/share_game.hpp"
#include "simulation/game/toss_game.hpp"

namespace kerf {

class Game {
public:
    /// Sets a blank scene up for a round. Without a setup, it is a practice round in the scene as it is.
    /// Throws FileError if a fruit cannot be loaded.
    Game(Scene& scene, const std::optional<GameSetup>& setup);

    [[nodiscard]] const std::optional<GameSetup>& setup() const { return setup_; }
    [[nodiscard]] const GameStatus& status() const;
    /// One of these two is null.
    [[nodiscard]] const TossGame* toss() const { return std::get_if<TossGame>(&rules_); }
    [[nodiscard]] const ShareGame* share() const { return std::get_if<ShareGame>(&rules_); }

    /// These two take the places of Scene::step() and of the Slice tool.
    void step(Scene& scene);
    void swipe(Scene& scene, const SwipeEnds& stroke);

private:
    std::optional<GameSetup> setup_;
    std::variant<TossGame, ShareGame> rules_;
};

/// Returns the names of all models that a round may need.
[[nodiscard]] std::vector<std::string> models_of_game(const Assets& assets);

}  // namespace kerf
