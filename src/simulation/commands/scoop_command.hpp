// Takes a ball out of the body at a point of the picture.
#pragma once

#include <string_view>

#include "simulation/commands/edit.hpp"
#include "simulation/scene/cut_scene.hpp"
#include "simulation/scene/ray_cast.hpp"

namespace kerf::command {

struct Scoop {
    static constexpr std::string_view kName = "scoop";
    static constexpr Edit kEdit = Edit::Cut;

    ViewPoint at{0.0};
    double radius = 0.02;  ///< This is in metres.

    void apply(Scene& scene) const {
        // The ball's centre lies this many radii below the surface, so most of a ball comes out.
        constexpr double kDepth = 0.45;
        const Ray ray = scene.camera.ray(at);
        if (const std::optional<BodyHit> hit = hit_body(ray, scene.bodies.all()))
            scoop_in_scene(scene, *hit->body, ray.at(hit->distance + kDepth * radius), radius);
    }
};

void fields(auto& each, Scoop& command) {
    each.optional("at", command.at);
    each.ranged("radius", command.radius, 0.002, 0.5);
}

}  // namespace kerf::command
