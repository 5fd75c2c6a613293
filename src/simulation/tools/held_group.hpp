// Bodies that a hand carries together. They are out of the physics, and keep their places among each other.
#pragma once

#include "simulation/scene/body_set.hpp"

namespace kerf {

class HeldGroup {
public:
    /// Takes hold of the bodies. They keep their poses relative to `frame`.
    HeldGroup(BodySet& bodies, std::span<const Index> ids, const Pose& frame);

    [[nodiscard]] const Pose& frame() const { return frame_; }
    [[nodiscard]] std::size_t size() const { return members_.size(); }

    /// Bodies that have been cut meanwhile leave the group.
    void move_to(BodySet& bodies, const Pose& frame);
    /// Moves the group one step toward a goal, ever more slowly. Returns whether it has arrived.
    bool approach(BodySet& bodies, const Pose& goal);
    /// Puts the bodies' copies where they would be in another frame.
    void place_copies(std::span<Body> copies, const Pose& frame) const;
    /// Removes the lowest body from the group, and returns it. It is still held.
    Index take_lowest();

private:
    struct Member {
        Index id = 0;
        Pose pose;
    };

    std::vector<Member> members_;  // The lowest comes last.
    Pose frame_;
};

/// Returns the pose that `inner` has in the world, if it is given in the frame `outer`.
[[nodiscard]] inline Pose operator*(const Pose& outer, const Pose& inner) {
    return {outer.position + outer.rotation * inner.position, outer.rotation * inner.rotation};
}

/// Returns a pose one step nearer to a goal.
[[nodiscard]] Pose eased(const Pose& pose, const Pose& goal, double rate);

}  // namespace kerf
