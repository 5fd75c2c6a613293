// Replaces the track by a built-in one, or by one from a file.
#pragma once

#include <string_view>

#include "io/json/track_file.hpp"
#include "simulation/commands/edit.hpp"
#include "simulation/scene/scene.hpp"

namespace kerf::command {

struct OpenTrack {
    static constexpr std::string_view kName = "open-track";
    static constexpr Edit kEdit = Edit::Track;

    std::string name;

    void apply(Scene& scene) const {
        scene.rail.set_track(read_track(scene.models->assets().resolve("tracks", name)));
    }
};

void fields(auto& each, OpenTrack& command) {
    each.required("name", command.name);
}

}  // namespace kerf::command
