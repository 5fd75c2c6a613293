// Shatters the body at a point of the picture, round the point that is hit.
#pragma once

#include <string_view>

#include "simulation/commands/edit.hpp"
#include "simulation/scene/ray_cast.hpp"
#include "simulation/tools/smash.hpp"

namespace kerf::command {

struct Smash {
    static constexpr std::string_view kName = "smash";
    static constexpr Edit kEdit = Edit::Cut;

    ViewPoint at{0.0};
    unsigned count = 30;

    void apply(Scene& scene) const {
        const Ray ray = scene.camera.ray(at);
        if (const std::optional<BodyHit> hit = hit_body(ray, scene.bodies.all()))
            smash_in_scene(scene, *hit->body, ray.at(hit->distance), count);
    }
};

void fields(auto& each, Smash& command) {
    each.optional("at", command.at);
    each.ranged("count", command.count, 2, 200);
}

}  // namespace kerf::command
