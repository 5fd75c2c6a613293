// Moves the rail along its track.
#pragma once

#include <string_view>

#include "simulation/commands/edit.hpp"
#include "simulation/scene/scene.hpp"

namespace kerf::command {

struct SetT {
    static constexpr std::string_view kName = "t";
    static constexpr Edit kEdit = Edit::Rail;
    static constexpr bool kKeepsLessonOpen = true;

    double t = 0.0;  ///< This is a fraction of the track's length.

    void apply(Scene& scene) const { scene.rail.set_t(t); }
};

void fields(auto& each, SetT& command) {
    each.ranged("t", command.t, 0, 1);
}

}  // namespace kerf::command
