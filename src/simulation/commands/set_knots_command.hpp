// Replaces some consecutive knots of the track.
#pragma once

#include <string_view>

#include "io/json/track_file.hpp"
#include "simulation/commands/edit.hpp"
#include "simulation/scene/scene.hpp"

namespace kerf::command {

struct SetKnots {
    static constexpr std::string_view kName = "knots";
    static constexpr Edit kEdit = Edit::Track;

    int first = 0;  ///< Knots count from zero.
    std::vector<Knot> knots{};
    bool held = false;  ///< A drag goes on, so a long track is made anew only near these knots.

    void apply(Scene& scene) const { scene.rail.set_knots(static_cast<std::size_t>(first), knots, held); }
};

void fields(auto& each, SetKnots& command) {
    each.ranged("first", command.first, 0, kMaxKnots);
    each.optional("knots", command.knots);
    each.optional("held", command.held);
}

}  // namespace kerf::command
