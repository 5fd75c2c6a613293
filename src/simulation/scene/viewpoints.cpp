#include "simulation/scene/viewpoints.hpp"

#include "library/geometry/mesh_query.hpp"
#include "simulation/scene/ray_cast.hpp"

namespace kerf {

Camera zoomed_towards(const Camera& camera, const ViewPoint& at, double notches,
                      std::span<const Body> bodies) {
    constexpr double kFarthestInDistances = 2.0;
    const Ray ray = camera.ray(at);
    double distance = camera.distance * (ray.direction.y < 0.0 ? kFarthestInDistances : 1.0);
    if (ray.direction.y < 0.0) distance = std::min(distance, -ray.origin.y / ray.direction.y);
    if (const std::optional<BodyHit> hit = hit_body(ray, bodies)) distance = hit->distance;
    Camera zoomed = camera.zoomed(notches);
    zoomed.target = glm::mix(ray.at(distance), camera.target, zoomed.distance / camera.distance);
    zoomed.target.y = std::max(zoomed.target.y, 0.0);
    return zoomed;
}

// What is drawn starts at the near plane, so that must be outside too.
Camera outside_bodies(Camera camera, const BodySet& bodies) {
    constexpr int kMostBodies = 100;
    for (int round = 0; round < kMostBodies; ++round) {
        const glm::dvec3 back = camera.axes()[2];
        const double clearance = 1.5 * Camera::kNearPlane * camera.distance;
        const glm::dvec3 front = camera.eye() - clearance * back;
        const auto encloses_front = [&](Index id) -> bool {
            const Body& body = *bodies.find(id);
            const glm::vec3 local = glm::inverse(body.model_to_world()) * glm::dvec4(front, 1.0);
            return encloses_each(body.surface(), {&local, 1})[0];
        };
        const std::vector<Index> near = bodies.world().bodies_at(front);
        const auto inside = std::ranges::find_if(near, encloses_front);
        if (inside == near.end()) break;
        const Body& body = *bodies.find(*inside);
        const std::optional<RayHit> exit = ray_cast({front, back}, body.surface(), body.model_to_world());
        camera.distance += 1.1 * exit.value_or(RayHit()).distance + 0.1 * clearance;
    }
    return camera;
}

Camera focused_on(const Camera& camera, const Body& body) {
    const BoxOf<glm::dvec3> extent = body.world_bounds();
    return camera.framing(extent.centre(), glm::length(extent.size()) / 2.0, 0.7);
}

Camera also_showing(const Camera& camera, const Body& body) {
    constexpr double kShareOfPicture = 0.9;
    const glm::dvec3 centre = body.motion.pose.position;
    const std::optional<ViewPoint> seen = camera.project(centre);
    const double radius = body.collider_radius / (camera.depth_of(centre) * Camera::kTanHalfFovY);
    if (seen && max_component(glm::abs(*seen)) + radius < 1.0) return camera;
    Camera wider = camera.framing((centre + camera.target) / 2.0,
                                  glm::distance(centre, camera.target) / 2.0 + 1.5 * body.collider_radius,
                                  kShareOfPicture);
    wider.distance = std::max(wider.distance, camera.distance);
    return wider;
}

}  // namespace kerf
