// Removes the waste, or the lightest cut pieces to make room for more cuts.
#pragma once

#include <algorithm>
#include <string_view>

#include "simulation/commands/edit.hpp"
#include "simulation/scene/scene.hpp"
#include "simulation/scene/scraps.hpp"

namespace kerf::command {

struct ClearScraps {
    static constexpr std::string_view kName = "clear-scraps";
    static constexpr Edit kEdit = Edit::ClearScraps;

    unsigned count = 0;  ///< Zero stands for a tenth of the cut pieces.
    bool waste = false;  ///< If true, all that nobody eats goes instead, unless it is in a bowl.

    bool apply(Scene& scene) const {
        std::erase_if(scene.activities, [&](const auto& activity) { return activity->end_early(scene); });
        const std::vector<Body>& bodies = scene.bodies.all();
        const Scraps scraps = waste ? find_waste(bodies, scene.bowls)
                                    : find_scraps(bodies, count == 0 ? usual_scrap_count(bodies) : count);
        if (scraps.ids.empty()) return false;
        scene.bodies.remove_if(
            [&](const Body& body) { return std::ranges::binary_search(scraps.ids, body.id); });
        return true;
    }
};

void fields(auto& each, ClearScraps& command) {
    each.ranged("count", command.count, 0, static_cast<int>(kMaxBodies));
    each.optional("waste", command.waste);
}

}  // namespace kerf::command
