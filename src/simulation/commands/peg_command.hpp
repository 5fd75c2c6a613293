// Stands a fixed peg on the board, for a ring to drop over.
#pragma once

#include <string_view>

#include "content/props/board.hpp"
#include "simulation/commands/edit.hpp"
#include "simulation/scene/scene.hpp"

namespace kerf::command {

struct Peg {
    static constexpr std::string_view kName = "peg";
    static constexpr Edit kEdit = Edit::Add;

    glm::dvec2 at{0.0};

    void apply(Scene& scene) const {
        scene.pegs.push_back(at);
        scene.bodies.world().add_fixed_box(peg_at(at));
    }
};

void fields(auto& each, Peg& command) {
    each.ranged("at", command.at, -5, 5);
}

}  // namespace kerf::command
