// Starts to sweep or lifts a handful at a point of the picture, or moves there.
#pragma once

#include <string_view>

#include "simulation/commands/edit.hpp"
#include "simulation/tools/gather.hpp"

namespace kerf::command {

struct Gather {
    static constexpr std::string_view kName = "gather";
    static constexpr Edit kEdit = Edit::Move;

    ViewPoint at{0.0};

    bool apply(Scene& scene) const { return gather_in_scene(scene, at); }
};

void fields(auto& each, Gather& command) {
    each.required("at", command.at);
}

}  // namespace kerf::command
