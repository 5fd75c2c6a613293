// Grabs the body at a point of the picture, moves the grabbed body there, or puts it down.
#pragma once

#include <string_view>

#include "simulation/commands/edit.hpp"
#include "simulation/scene/ray_cast.hpp"
#include "simulation/scene/scene.hpp"

namespace kerf::command {

struct Hold {
    static constexpr std::string_view kName = "hold";
    static constexpr Edit kEdit = Edit::Move;

    std::optional<ViewPoint> at;  ///< Without a point, the body is put down under the last one.

    /// Returns whether a body was picked up. All that follows belongs to that step of the history.
    bool apply(Scene& scene) const {
        if (scene.grab && at) {
            scene.grab->move_to(*at);
        } else if (scene.grab) {
            scene.put_downs.push_back(scene.grab->put_down(scene.bodies.all(), scene.scenery, scene.camera));
            scene.grab.reset();
        } else if (const Body* body = at ? pick_body(scene.camera.ray(*at), scene.bodies.all()) : nullptr) {
            std::erase_if(scene.put_downs,
                          [&](const PutDown& put_down) { return put_down.id() == body->id; });
            scene.grab.emplace(*body, scene.bodies.all(), scene.camera, *at);
            return true;
        }
        return false;
    }
};

void fields(auto& each, Hold& command) {
    each.optional("at", command.at);
}

}  // namespace kerf::command
