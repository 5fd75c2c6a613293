#include "simulation/game/game.hpp"

#include "content/props/game_props.hpp"

namespace kerf {
namespace {

std::vector<ModelAssetPtr> loaded_fruit(ModelCache& models) {
    const std::vector<std::string> names = models.assets().names("fruit");
    models.load_all(names);
    std::vector<ModelAssetPtr> fruit;
    fruit.reserve(names.size());
    for (const std::string& name : names) fruit.push_back(models.get(name));
    return fruit;
}

std::variant<TossGame, ShareGame> rules_for(ModelCache& models, const std::optional<GameSetup>& setup) {
    if (!setup) return TossGame(loaded_fruit(models));
    if (setup->mode == GameMode::Halves || setup->mode == GameMode::Thirds)
        return ShareGame(loaded_fruit(models), *setup);
    return TossGame(loaded_fruit(models), models.get(kBombName), *setup);
}

}  // namespace

std::vector<std::string> models_of_game(const Assets& assets) {
    std::vector<std::string> names = assets.names("fruit");
    names.emplace_back(kBombName);
    return names;
}

Game::Game(Scene& scene, const std::optional<GameSetup>& setup)
    : setup_(setup), rules_(rules_for(*scene.models, setup)) {
    if (share() != nullptr) {
        scene.camera = {{0.0, 0.115, 0.0}, 0.0, 26.0, 0.82};
        return;
    }
    if (setup) scene.camera = {{0.0, 0.72, 0.0}, 0.0, 3.0, 1.35};
    scene.bodies.world().set_gravity(kTossGravity);
    scene.juice.let_stains_vanish();
}

const GameStatus& Game::status() const {
    return std::visit([](const auto& rules) -> const GameStatus& { return rules.status(); }, rules_);
}

void Game::step(Scene& scene) {
    share() != nullptr ? scene.step_without_physics() : scene.step();
    std::visit([&](auto& rules) { rules.step(scene.bodies, scene.step_count, scene.events); }, rules_);
}

void Game::swipe(Scene& scene, const SwipeEnds& stroke) {
    if (const std::optional<Blade> blade = blade_for(scene.camera, stroke))
        std::visit([&](auto& rules) { rules.cut(scene, *blade); }, rules_);
    // In the toss game the stroke goes on after each swipe, for as long as the button is held.
    if (share() != nullptr) scene.aim.reset();
}

}  // namespace kerf
