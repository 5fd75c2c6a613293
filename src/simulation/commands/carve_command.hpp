// Cuts every body along a stroke of the world, for the knife and the cookie cutters.
#pragma once

#include <string_view>

#include "io/json/stroke_file.hpp"
#include "simulation/commands/edit.hpp"
#include "simulation/scene/cut_scene.hpp"

namespace kerf::command {

struct Carve {
    static constexpr std::string_view kName = "carve";
    static constexpr Edit kEdit = Edit::Cut;

    Stroke stroke;

    void apply(Scene& scene) const {
        carve_scene(scene, stroke);
        scene.sketch = {};
    }
};

void fields(auto& each, Carve& command) {
    fields(each, command.stroke);
}

}  // namespace kerf::command
