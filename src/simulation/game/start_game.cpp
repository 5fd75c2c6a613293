#include "simulation/game/start_game.hpp"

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

}  // namespace

std::vector<std::string> models_of_game(const Assets& assets) {
    std::vector<std::string> names = assets.names("fruit");
    names.emplace_back(kBombName);
    return names;
}

void start_game(Scene& scene, const GameSetup& setup) {
    std::vector<ModelAssetPtr> fruit = loaded_fruit(*scene.models);
    scene.game = setup;
    if (setup.mode == GameMode::Halves || setup.mode == GameMode::Thirds) {
        scene.camera = {{0.0, 0.115, 0.0}, 0.0, 26.0, 0.82};
        scene.share.emplace(std::move(fruit), setup);
        return;
    }
    scene.camera = {{0.0, 0.72, 0.0}, 0.0, 3.0, 1.35};
    scene.toss.emplace(std::move(fruit), scene.models->get(kBombName), setup);
    scene.bodies.world().set_gravity(kTossGravity);
}

void start_practice(Scene& scene) {
    scene.toss.emplace(loaded_fruit(*scene.models));
    scene.share.reset();
    scene.game.reset();
    scene.bodies.world().set_gravity(kTossGravity);
}

}  // namespace kerf
