// Cuts every body along a stroke of the world, for the knife and the cookie cutters.
#pragma once

#include <string_view>

#include "io/json/stroke_file.hpp"
#include "simulation/commands/edit.hpp"
#include "simulation/tools/carve.hpp"
#include "simulation/tools/engrave.hpp"

namespace kerf::command {

struct Carve {
    static constexpr std::string_view kName = "carve";
    static constexpr Edit kEdit = Edit::Cut;

    Stroke stroke;
    double depth = 0.0;  ///< This is in metres. Zero cuts right through.

    void apply(Scene& scene) const {
        depth > 0.0 ? engrave_in_scene(scene, stroke, depth) : carve_scene(scene, stroke);
        scene.sketch = {};
    }
};

void fields(auto& each, Carve& command) {
    fields(each, command.stroke);
    each.ranged("depth", command.depth, 0, 10);
}

}  // namespace kerf::command
