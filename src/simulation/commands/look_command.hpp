// Moves the camera.
#pragma once

#include <string_view>

#include "simulation/scene/scene.hpp"
#include "simulation/scene/viewpoints.hpp"

namespace kerf::command {

struct Look {
    static constexpr std::string_view kName = "look";
    static constexpr bool kKeepsLessonOpen = true;

    Camera camera;

    void apply(Scene& scene) const { scene.camera = outside_bodies(camera, scene.bodies); }
};

void fields(auto& each, Look& command) {
    each.ranged("target", command.camera.target, -1e6, 1e6);
    each.ranged("yaw", command.camera.yaw, -360, 360);
    each.ranged("pitch", command.camera.pitch, -90, 90);
    each.ranged("distance", command.camera.distance, 0.01, 1000);
}

}  // namespace kerf::command
