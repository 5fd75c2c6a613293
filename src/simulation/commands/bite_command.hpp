// Bites the body at a point of the picture.
#pragma once

#include <string_view>

#include "simulation/commands/edit.hpp"
#include "simulation/tools/bite.hpp"

namespace kerf::command {

struct Bite {
    static constexpr std::string_view kName = "bite";
    static constexpr Edit kEdit = Edit::Cut;

    ViewPoint at{0.0};
    double radius = 0.022;  ///< This is half the width of the mouth, in metres.

    void apply(Scene& scene) const { bite_in_scene(scene, at, radius); }
};

void fields(auto& each, Bite& command) {
    each.optional("at", command.at);
    each.ranged("radius", command.radius, 0.002, 0.5);
}

}  // namespace kerf::command
