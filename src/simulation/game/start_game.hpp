// Sets a blank scene up for a round of the game.
#pragma once

#include "simulation/scene/scene.hpp"

namespace kerf {

/// Returns the names of all models that a round may need.
[[nodiscard]] std::vector<std::string> models_of_game(const Assets& assets);

/// Throws FileError if a fruit cannot be loaded.
void start_game(Scene& scene, const GameSetup& setup);

/// Starts the toss game's practice round, in the scene as it is.
void start_practice(Scene& scene);

}  // namespace kerf
