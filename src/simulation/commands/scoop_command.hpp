// Takes a ball out of the body at a point of the picture, or digs on to there.
#pragma once

#include <string_view>

#include "simulation/commands/edit.hpp"
#include "simulation/tools/scoop.hpp"

namespace kerf::command {

struct Scoop {
    static constexpr std::string_view kName = "scoop";
    static constexpr Edit kEdit = Edit::Cut;

    ViewPoint at{0.0};
    double radius = 0.02;  ///< This is in metres.
    bool held = false;     ///< If true, the scoop stays in the body, and the next one digs on from here.

    void apply(Scene& scene) const {
        scoop_in_scene(scene, at, radius);
        if (!held) scene.let_go();
    }
};

void fields(auto& each, Scoop& command) {
    each.optional("at", command.at);
    each.ranged("radius", command.radius, 0.002, 0.5);
    each.optional("held", command.held);
}

}  // namespace kerf::command
