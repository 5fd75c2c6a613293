// Starts the game in which fruit is thrown up and cut in the air.
#pragma once

#include <string_view>

#include "simulation/scene/scene.hpp"

namespace kerf::command {

struct Toss {
    static constexpr std::string_view kName = "toss";

    static void apply(Scene& scene) {
        const std::vector<std::string> names = scene.models->assets().names("fruit");
        scene.models->load_all(names);
        std::vector<ModelAssetPtr> fruit;
        for (const std::string& name : names) fruit.push_back(scene.models->get(name));
        scene.toss.emplace(std::move(fruit));
        scene.bodies.world().set_gravity(kTossGravity);
    }
};

}  // namespace kerf::command
