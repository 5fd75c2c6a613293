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

    void apply(Scene& scene) const { scene.rail.set_settings(settings, scene.model(settings.model)); }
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
    each.ranged("spacing", rail.spacing, 0, 1000);
    each.optional("railway", rail.railway);
}

}  // namespace kerf::command
