// Replaces the track that the rail follows.
#pragma once

#include <string_view>

#include "io/json/track_file.hpp"
#include "simulation/commands/edit.hpp"
#include "simulation/scene/scene.hpp"

namespace kerf::command {

struct SetTrack {
    static constexpr std::string_view kName = "track";
    static constexpr Edit kEdit = Edit::Track;

    Track track;
    /// This is set if the track was opened, and is no edit of the present one. It is not recorded.
    std::shared_ptr<Document> document{};

    void apply(Scene& scene) const {
        scene.rail.set_track(track);
        if (document) scene.track_document = document;
    }
};

void fields(auto& each, SetTrack& command) {
    fields(each, command.track);
}

}  // namespace kerf::command
