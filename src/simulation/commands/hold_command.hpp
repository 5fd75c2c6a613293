// Grabs what lies at a point of the picture, or moves it there, or lets go of what any tool holds.
#pragma once

#include <string_view>

#include "simulation/commands/edit.hpp"
#include "simulation/tools/grab.hpp"

namespace kerf::command {

struct Hold {
    static constexpr std::string_view kName = "hold";
    static constexpr Edit kEdit = Edit::Move;

    std::optional<ViewPoint> at;  ///< Without a point, the hand lets go.

    /// Returns whether something was picked up. All that follows belongs to that step of the history.
    bool apply(Scene& scene) const {
        if (!at) scene.let_go();
        return at && grab_in_scene(scene, *at);
    }
};

void fields(auto& each, Hold& command) {
    each.optional("at", command.at);
}

}  // namespace kerf::command
