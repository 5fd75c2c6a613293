// The Grab tool: holds a body up to the camera, with its largest cut face turned to the viewer.
#pragma once

#include "simulation/scene/body_set.hpp"
#include "simulation/scene/camera.hpp"
#include "simulation/scene/put_down.hpp"

namespace kerf {

class GrabController {
public:
    /// A body that interlocks with another of `bodies` first slides free, the way that it was cut.
    GrabController(const Body& body, std::span<const Body> bodies, const Camera& camera, const ViewPoint& at);

    void move_to(const ViewPoint& at) { at_ = at; }
    /// Steers the body by its velocity, so that it still collides. Returns false once the body is gone.
    bool step(BodySet& bodies, const Camera& camera);
    [[nodiscard]] Index id() const { return id_; }
    /// Returns the point on which the body would be put down now.
    [[nodiscard]] glm::dvec3 place(std::span<const Body> bodies, const Scenery& scenery,
                                   const Camera& camera) const {
        return landing_place(id_, bodies, scenery, camera, at_);
    }
    /// Plans how the body is put down under the pointer, with its largest cap upward.
    [[nodiscard]] PutDown put_down(std::span<const Body> bodies, const Scenery& scenery,
                                   const Camera& camera) const {
        return {id_, face_, place(bodies, scenery, camera), bodies};
    }

private:
    Index id_;
    ViewPoint at_;
    double depth_;
    glm::dvec3 face_;  // This is the largest cap's normal in the body's frame, or zero if there is no cap.
    glm::dvec3 slide_{0.0};
    int slide_steps_ = 0;
};

}  // namespace kerf
