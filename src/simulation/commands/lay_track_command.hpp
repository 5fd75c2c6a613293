// Replaces the track by one that follows a line in the picture, and rides over what lies beneath it.
#pragma once

#include <string_view>

#include "simulation/commands/edit.hpp"
#include "simulation/rail/freehand.hpp"
#include "simulation/tools/railway.hpp"

namespace kerf::command {

struct LayTrack {
    static constexpr std::string_view kName = "lay-track";
    static constexpr Edit kEdit = Edit::Track;

    std::vector<ViewPoint> points;

    void apply(Scene& scene) const {
        constexpr double kLeastSlope = 0.05;  // A flatter ray would meet the table near the horizon.
        std::vector<glm::dvec3> on_table;
        for (const ViewPoint& point : points) {
            const Ray ray = scene.camera.ray(point);
            if (ray.direction.y < -kLeastSlope)
                on_table.push_back(ray.at(-ray.origin.y / ray.direction.y) * glm::dvec3(1, 0, 1));
        }
        scene.rail.set_track(track_along(on_table, scene.rail.track().bank, obstacles_of(scene)));
    }
};

void fields(auto& each, LayTrack& command) {
    each.required("points", command.points);
}

}  // namespace kerf::command
