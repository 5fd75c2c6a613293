#include "app/tools/rail_drag.hpp"

#include <algorithm>
#include <cmath>
#include "simulation/rail/track_edit.hpp"
#include "simulation/scene/ray_cast.hpp"

namespace kerf {

std::optional<RailDrag> RailDrag::take(const Scene& scene, const ViewPoint& point) {
    const Rail& rail = scene.rail;
    const Ray ray = scene.camera.ray(point);
    const std::optional<RayHit> hit =
        rail.present() ? ray_cast(ray, rail.bent_tube(), glm::dmat4(1.0)) : std::nullopt;
    if (!hit) return std::nullopt;
    if (const std::optional<BodyHit> body = hit_body(ray, scene.bodies.all());
        body && body->distance < hit->distance)
        return std::nullopt;
    const Box& box = rail.straight_bounds();
    const double middle = rail.shift().z + static_cast<double>(box.centre().z);
    const double along =
        nearest_on(*rail.path(), scene.camera, point, middle, static_cast<double>(box.size().z) / 2.0)
            .distance;
    const ViewPoint on_curve = scene.camera.project(rail.path()->frame_at(along).position).value_or(point);
    return RailDrag(along, rail.shift().z - along, on_curve - point);
}

bool RailDrag::follows_track(const Scene& scene, const ViewPoint& motion) const {
    constexpr double kLeastCosine = 0.85;
    const Path& path = *scene.rail.path();
    const std::optional<ViewPoint> from =
        scene.camera.project(path.frame_at(along_ - path.sample_step()).position);
    const std::optional<ViewPoint> to =
        scene.camera.project(path.frame_at(along_ + path.sample_step()).position);
    return from && to &&
           std::abs(glm::dot(*to - *from, motion)) >
               kLeastCosine * glm::distance(*from, *to) * glm::length(motion);
}

double RailDrag::drag_to(const Scene& scene, const ViewPoint& point) {
    // The search stays nearby, so that the rail does not jump where the track crosses itself.
    const Path& path = *scene.rail.path();
    along_ = nearest_on(path, scene.camera, point + offset_, along_, path.length() / 6.0).distance;
    const double t = (along_ + to_start_) / path.length();
    return path.closed() ? t - std::floor(t) : std::clamp(t, 0.0, 1.0);
}

}  // namespace kerf
