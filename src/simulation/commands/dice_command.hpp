// Cuts the body at a point of the picture into slices, sticks, wedges or cubes.
#pragma once

#include <string_view>

#include "simulation/commands/edit.hpp"
#include "simulation/scene/ray_cast.hpp"
#include "simulation/tools/dice.hpp"

namespace kerf::command {

struct Dice {
    static constexpr std::string_view kName = "dice";
    static constexpr Edit kEdit = Edit::Cut;

    ViewPoint at{0.0};
    Dicing dicing = Dicing::Slices;
    int count = 6;

    void apply(Scene& scene) const {
        const Body* body = pick_body(scene.camera.ray(at), scene.bodies.all());
        if (body != nullptr) dice_in_scene(scene, *body, dicing, count);
    }
};

void fields(auto& each, Dice& command) {
    each.optional("at", command.at);
    each.optional("into", command.dicing);
    each.ranged("count", command.count, 2, 64);
}

}  // namespace kerf::command
