// Peels the first body that a line of the picture passes over.
#pragma once

#include <string_view>

#include "simulation/commands/edit.hpp"
#include "simulation/tools/peel.hpp"

namespace kerf::command {

struct Peel {
    static constexpr std::string_view kName = "peel";
    static constexpr Edit kEdit = Edit::Cut;

    std::vector<ViewPoint> points;
    bool held = false;  ///< If true, the fruit stays in the hand, and further points continue the line.

    bool apply(Scene& scene) const { return peel_in_scene(scene, points, held); }
};

void fields(auto& each, Peel& command) {
    each.required("points", command.points);
    each.optional("held", command.held);
}

}  // namespace kerf::command
