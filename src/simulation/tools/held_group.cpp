#include "simulation/tools/held_group.hpp"

namespace kerf {

Pose eased(const Pose& pose, const Pose& goal, double rate) {
    return {glm::mix(pose.position, goal.position, rate * kStepSeconds),
            glm::normalize(glm::slerp(pose.rotation, goal.rotation, rate * kStepSeconds))};
}

HeldGroup::HeldGroup(BodySet& bodies, std::span<const Index> ids, const Pose& frame) : frame_(frame) {
    const glm::dquat back = glm::inverse(frame.rotation);
    for (const Index id : ids) {
        bodies.hold(id);
        members_.push_back({id, Pose{back * -frame.position, back} * bodies.find(id)->motion.pose});
    }
    std::ranges::stable_sort(members_, {},
                             [&](const Member& member) { return -(frame * member.pose).position.y; });
}

void HeldGroup::move_to(BodySet& bodies, const Pose& frame) {
    frame_ = frame;
    std::erase_if(members_, [&](const Member& member) {
        const Body* body = bodies.find(member.id);
        return body == nullptr || !body->is_held;
    });
    for (const auto& [id, pose] : members_) bodies.move(id, frame * pose);
}

bool HeldGroup::approach(BodySet& bodies, const Pose& goal) {
    constexpr double kRate = 13.0;
    constexpr double kArrived = 0.001;
    const bool has_arrived = glm::distance(frame_.position, goal.position) < kArrived &&
                             std::abs(glm::dot(frame_.rotation, goal.rotation)) > 0.9999;
    move_to(bodies, has_arrived ? goal : eased(frame_, goal, kRate));
    return has_arrived;
}

void HeldGroup::place_copies(std::span<Body> copies, const Pose& frame) const {
    for (const auto& [id, pose] : members_) {
        const auto copy = std::ranges::find(copies, id, &Body::id);
        if (copy != copies.end()) copy->motion = {copy->previous = frame * pose};
    }
}

Index HeldGroup::take_lowest() {
    const Index id = members_.back().id;
    members_.pop_back();
    return id;
}

}  // namespace kerf
