#include "simulation/scene/camera.hpp"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

namespace kerf {
namespace {

constexpr double kMinOrbitDistance = 0.02;
constexpr double kMaxOrbitDistance = 1000.0;

}  // namespace

double view_top(double aspect) {
    constexpr double kWidestHalf = 4.0 / 3.0;
    return aspect >= 1.0 ? 1.0 : std::min(1.0 / aspect, kWidestHalf) / aspect;
}

glm::dmat3 Camera::axes() const {
    const glm::dmat4 turned = glm::rotate(glm::dmat4(1.0), glm::radians(yaw), {0, 1, 0});
    return glm::dmat3(glm::rotate(turned, -glm::radians(pitch), {1, 0, 0}));
}

glm::dmat4 Camera::world_to_clip(double aspect) const {
    // The clip planes scale with the distance, which keeps the depth buffer's precision where the target is.
    constexpr double kFarPlane = 20.0;
    constexpr double kTableReach = 10.0;
    const glm::dmat4 view = glm::translate(glm::dmat4(glm::transpose(axes())), -eye());
    return glm::perspective(2.0 * std::atan(kTanHalfFovY * view_top(aspect)), aspect, kNearPlane * distance,
                            kFarPlane * distance + kTableReach) *
           view;
}

glm::dvec3 Camera::unproject(const ViewPoint& point, double depth) const {
    return eye() + axes() * (depth * glm::dvec3(point * kTanHalfFovY, -1.0));
}

Ray Camera::ray(const ViewPoint& point) const {
    return {eye(), glm::normalize(unproject(point, 1.0) - eye())};
}

double Camera::depth_of(const glm::dvec3& point) const {
    return glm::dot(eye() - point, axes()[2]);
}

std::optional<ViewPoint> Camera::project(const glm::dvec3& point) const {
    // This is a fraction of the distance to the target.
    constexpr double kLeastDepth = 0.01;
    const glm::dvec3 seen = (point - target) * axes() - glm::dvec3(0.0, 0.0, distance);
    if (seen.z > -kLeastDepth * distance) return std::nullopt;
    return ViewPoint(seen) / (-seen.z * kTanHalfFovY);
}

Camera Camera::orbited(const ViewPoint& drag) const {
    constexpr double kDegreesPerUnit = 110.0;
    constexpr double kLowestPitch = 1.0;
    constexpr double kHighestPitch = 89.0;
    return {target, std::remainder(yaw - kDegreesPerUnit * drag.x, 360.0),
            std::clamp(pitch - kDegreesPerUnit * drag.y, kLowestPitch, kHighestPitch), distance};
}

Camera Camera::panned(const ViewPoint& drag) const {
    glm::dvec3 moved = target - axes() * glm::dvec3(drag * (kTanHalfFovY * distance), 0.0);
    moved.y = std::max(moved.y, 0.0);  // The target never goes under the table.
    return {moved, yaw, pitch, distance};
}

Camera Camera::zoomed(double notches) const {
    return {target, yaw, pitch,
            std::clamp(distance * std::pow(kZoomPerNotch, notches), kMinOrbitDistance, kMaxOrbitDistance)};
}

Camera Camera::framing(const glm::dvec3& centre, double radius, double fraction) const {
    return {centre, yaw, pitch,
            std::clamp(radius / (fraction * kTanHalfFovY), kMinOrbitDistance, kMaxOrbitDistance)};
}

}  // namespace kerf
