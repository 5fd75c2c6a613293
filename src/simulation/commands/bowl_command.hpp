// Stands a bowl on the counter or the board. It cannot be cut or pushed.
#pragma once

#include <string_view>

#include "simulation/commands/edit.hpp"
#include "simulation/scene/scene.hpp"

namespace kerf::command {

struct Bowl {
    static constexpr std::string_view kName = "bowl";
    static constexpr Edit kEdit = Edit::Add;

    glm::dvec2 at{0.0};

    void apply(Scene& scene) const { scene.bowls.push_back(at); }
};

void fields(auto& each, Bowl& command) {
    each.ranged("at", command.at, -5, 5);
}

}  // namespace kerf::command
