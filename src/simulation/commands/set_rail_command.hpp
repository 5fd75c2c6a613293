// Sets which model runs along the track, and how.
#pragma once

#include <string_view>

#include "simulation/commands/edit.hpp"
#include "simulation/scene/scene.hpp"

namespace kerf::command {

struct SetRail {
    static constexpr std::string_view kName = "rail";
    static constexpr Edit kEdit = Edit::Rail;

    RailSettings settings;

    void apply(Scene& scene) const {
        const auto piece = [&](const std::string& name) {
            return name.empty() ? nullptr : scene.model(name);
        };
        scene.rail.set_settings(settings,
                                {scene.model(settings.model), piece(settings.start), piece(settings.end)});
    }
};

void fields(auto& each, SetRail& command) {
    RailSettings& rail = command.settings;
    each.optional("visible", rail.visible);
    each.optional("model", rail.model);
    each.ranged("offset", rail.offset, -1000, 1000);
    each.ranged("scale", rail.scale, 0.001, 1000);
    each.optional("forward", rail.forward);
    each.optional("up", rail.up);
    each.optional("fit", rail.fit);
    each.optional("playing", rail.playing);
    each.ranged("speed", rail.speed, -10, 10);
    each.ranged("spacing", rail.spacing, -1000, 1000);
    each.optional("railway", rail.railway);
    each.optional("copies", rail.copies);
    each.ranged("count", rail.count, 0, 100'000);
    each.optional("start", rail.start);
    each.optional("end", rail.end);
    each.optional("profile", rail.profile);
    each.optional("gate", rail.gate);
    each.ranged("gate_t", rail.gate_t, 0, 1);
    each.ranged("gate_pitch", rail.gate_pitch, 0.005, 1);
}

}  // namespace kerf::command
