#include "simulation/scene/bow.hpp"

namespace kerf {

void step_bow(Body& body) {
    // A slice is stiff at the first ratio of thickness to width, and wholly limp at the second.
    constexpr double kStiffRatio = 0.2;
    constexpr double kLimpRatio = 0.05;
    constexpr double kHighestBow = 0.13;  // This is a fraction of its width.
    constexpr double kSpeedForFullBow = 0.25;
    constexpr double kAngularFrequency = 34.0;
    constexpr double kDampingRatio = 0.35;
    const glm::dvec3 size = body.local_bounds.size();
    const double thickness = -max_component(-size);
    const double width = size.x + size.y + size.z - thickness - max_component(size);
    const double limpness = static_cast<double>(body.asset->anatomy->softness) *
                            (1.0 - glm::smoothstep(kLimpRatio * width, kStiffRatio * width, thickness));
    Bow& bow = body.bow;
    if (!(limpness > 0.0) || body.motion.asleep || body.collider->size() > 1) {
        bow = {};
        return;
    }
    // The upper edge leads the fall, so the middle stands out on the upper side.
    const glm::dquat to_body = glm::inverse(body.motion.pose.rotation);
    const glm::dvec3 falling = glm::cross(to_body * body.motion.angular_velocity, thin_axis(body));
    const double drive = std::min(glm::length(falling) * width / 2.0 / kSpeedForFullBow, 1.0);
    const double side = glm::dot(thin_axis(body), to_body * glm::dvec3(0.0, 1.0, 0.0));
    const double goal = kHighestBow * limpness * width * drive * std::clamp(8.0 * side, -1.0, 1.0);
    const glm::dvec3 along = drive * normalize_or(falling, glm::dvec3(0.0));
    bow.along =
        normalize_or(bow.along + 0.1 * (glm::dot(along, bow.along) < 0.0 ? -along : along), bow.along);
    bow.speed += kStepSeconds * kAngularFrequency *
                 (kAngularFrequency * (goal - bow.height) - 2.0 * kDampingRatio * bow.speed);
    bow.height += kStepSeconds * bow.speed;
}

}  // namespace kerf
