// Previews the cut of a stroke that is still being drawn.
#pragma once

#include <string_view>

#include "simulation/scene/scene.hpp"

namespace kerf::command {

struct Aim {
    static constexpr std::string_view kName = "aim";

    std::optional<SwipeEnds> stroke;  ///< Without a stroke, the preview ends.

    void apply(Scene& scene) const {
        if (!scene.aim) scene.stroke_start = scene.step_count;
        scene.aim = stroke;
    }
};

void fields(auto& each, Aim& command) {
    each.optional("stroke", command.stroke);
}

}  // namespace kerf::command
