// Adds a whole model to the scene.
#pragma once

#include <string_view>

#include "simulation/commands/edit.hpp"
#include "simulation/scene/placement.hpp"
#include "simulation/scene/scene.hpp"

namespace kerf::command {

struct Spawn {
    static constexpr std::string_view kName = "spawn";
    static constexpr Edit kEdit = Edit::Add;

    std::string model;
    Placement placement{};

    void apply(Scene& scene) const {
        scene.bodies.add(place_body(scene.model(model), placement, scene.bodies.all()));
    }
};

void fields(auto& each, Spawn& command) {
    each.required("model", command.model);
    each.ranged("at", command.placement.at, -5, 5);
    each.ranged("turn", command.placement.turn, -360, 360);
    each.ranged("scale", command.placement.scale, 0.01, 100);
    each.ranged("lift", command.placement.lift, 0, 10);
}

}  // namespace kerf::command
