// Shows the path of the knife, or the outline of a cookie cutter, before it cuts.
#pragma once

#include <string_view>

#include "simulation/scene/ray_cast.hpp"
#include "simulation/scene/scene.hpp"

namespace kerf::command {

struct Draw {
    static constexpr std::string_view kName = "draw";

    std::vector<ViewPoint> points;  ///< Without points, the preview ends.
    bool closed = false;
    bool extend = false;  ///< If true, the points are added to those that are shown.

    void apply(Scene& scene) const {
        // The other hand holds the fruit while it is carved.
        if (const Body* body =
                points.empty() ? nullptr : pick_body(scene.camera.ray(points.back()), scene.bodies.all()))
            scene.bodies.steady(body->id);
        if (scene.sketch.points.empty()) scene.stroke_start = scene.step_count;
        if (!extend) scene.sketch.points.clear();
        scene.sketch.points.insert(scene.sketch.points.end(), points.begin(), points.end());
        scene.sketch.closed = closed;
    }
};

void fields(auto& each, Draw& command) {
    each.optional("points", command.points);
    each.optional("closed", command.closed);
    each.optional("extend", command.extend);
}

}  // namespace kerf::command
