// Has every uncut body of a model play one of its clips.
#pragma once

#include <string_view>

#include "simulation/commands/edit.hpp"
#include "simulation/scene/scene.hpp"

namespace kerf::command {

struct Play {
    static constexpr std::string_view kName = "play";
    static constexpr Edit kEdit = Edit::Clip;

    std::string model;
    std::string clip;  ///< If this is empty, the bodies go back to their rest pose.
    double time = 0.0;
    double speed = 1.0;

    void apply(Scene& scene) const {
        const ModelAssetPtr asset = scene.model(model);
        const std::optional<Playback> playback = with_file_in_errors(title_of(model), [&] {
            return clip.empty() ? std::nullopt : std::optional(Playback(asset->rig, clip, time, speed));
        });
        scene.bodies.play(model, playback);
        scene.started_clips[model] = playback;
    }
};

void fields(auto& each, Play& command) {
    each.required("model", command.model);
    each.optional("clip", command.clip);
    each.ranged("time", command.time, 0, kLongestClipSeconds);
    each.ranged("speed", command.speed, 0, 10);
}

}  // namespace kerf::command
