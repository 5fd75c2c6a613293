// Finds what lies under the mouse, by casting a ray at meshes and bodies.
#pragma once

#include <optional>
#include <span>

#include "simulation/scene/body.hpp"
#include "simulation/scene/camera.hpp"

namespace kerf {

struct RayHit {
    double distance = 0.0;
    Index triangle = 0;
};

[[nodiscard]] std::optional<RayHit> ray_cast(const Ray& ray, const Mesh& mesh,
                                             const glm::dmat4& model_to_world);

struct BodyHit {
    const Body* body = nullptr;
    double distance = 0.0;
    Index triangle = kNone;  ///< This is the triangle of the body's surface, unless a seed was hit.
    Index seed = kNone;
};

[[nodiscard]] std::optional<BodyHit> hit_body(const Ray& ray, std::span<const Body> bodies);

/// Returns the nearest body on the ray, or null.
[[nodiscard]] const Body* pick_body(const Ray& ray, std::span<const Body> bodies);

}  // namespace kerf
