// Decides which bodies sleep. Bullet's own rule is by islands: one restless piece keeps a whole heap awake,
// and a body wakes when another merely comes near. Here each body sleeps on its own, and is then as fixed as
// the board, until it is hit hard enough or what it rests on moves.
#pragma once

#include <list>
#include <optional>
#include <vector>

#include "simulation/physics/rigid_body.hpp"

namespace kerf {

class SleepTracker {
public:
    explicit SleepTracker(btDynamicsWorld& world) : world_(&world) {}

    /// The body must stay where it is in memory until it is passed to forget().
    void add(RigidBody& body, bool asleep);
    /// Call this before a dynamic or kinematic body is removed. It wakes what rests on the body.
    void forget(const RigidBody& body);

    void wake(const RigidBody& body) { wake(*entry_of(body.body())); }
    /// Wakes the bodies that a kinematic body touches or lies within.
    void wake_touching(RigidBody& body);
    /// Call this in each step, once contacts have been found and before they are solved.
    void wake_those_hit();
    /// Call this after each step.
    void update();

private:
    // Something that a sleeping body touches from above or from the side, and where it was at the time.
    struct Support {
        const btCollisionObject* object = nullptr;
        btTransform pose;
    };

    struct Entry {
        RigidBody* body = nullptr;
        btTransform anchor;  // The body has stayed near this pose for `still_steps`.
        int still_steps = 0;
        int awake_steps = 0;
        // A body that is added asleep finds these later, when its neighbours have been added too.
        std::optional<std::vector<Support>> supports{};
    };

    [[nodiscard]] static Entry* entry_of(const btCollisionObject& object) {
        return static_cast<Entry*>(object.getUserPointer());
    }
    static void wake(Entry& entry);
    [[nodiscard]] const std::vector<Support>& supports_of(Entry& entry);
    void update_awake(Entry& entry);

    btDynamicsWorld* world_;
    std::list<Entry> entries_;
};

}  // namespace kerf
