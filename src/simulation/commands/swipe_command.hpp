// Cuts every body that a stroke passes over.
#pragma once

#include <string_view>

#include "simulation/commands/edit.hpp"
#include "simulation/tools/slice.hpp"

namespace kerf::command {

struct Swipe {
    static constexpr std::string_view kName = "swipe";
    static constexpr Edit kEdit = Edit::Cut;

    SwipeEnds stroke;
    bool local = false;  ///< If true, only the regions of a section that the stroke passes over are cut.
    bool open = false;   ///< If true, the pieces are moved so that a face shows.
    bool spares_railway = false;

    void apply(Scene& scene) const {
        if (const std::optional<Blade> blade = blade_for(scene.camera, stroke))
            slice_scene(scene, *blade, {local, open, spares_railway});
        scene.aim.reset();
    }
};

void fields(auto& each, Swipe& command) {
    fields(each, command.stroke);
    each.optional("local", command.local);
    each.optional("open", command.open);
    each.optional("spares_railway", command.spares_railway);
}

}  // namespace kerf::command
