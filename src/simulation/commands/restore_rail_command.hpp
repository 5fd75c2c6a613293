// Removes the pieces of a rail that has been cut, mends the railway, and puts the whole rail back.
#pragma once

#include <string_view>

#include "simulation/commands/edit.hpp"
#include "simulation/scene/scene.hpp"

namespace kerf::command {

struct RestoreRail {
    static constexpr std::string_view kName = "restore-rail";
    static constexpr Edit kEdit = Edit::Rail;

    static void apply(Scene& scene) {
        scene.bodies.remove_if([](const Body& body) { return body.asset->name == kFrozenRail; });
        scene.rail.set_damage({});
    }
};

}  // namespace kerf::command
