// Decides which bodies sleep. Bullet's own rule is by islands: one restless piece keeps a whole heap awake,
// and a body wakes when another merely comes near. Here each body sleeps on its own, and is then as fixed as
// the board, until it is hit hard enough or what it rests on moves. A step looks only at the bodies that are
// awake, and at the sleepers that touch them.
#pragma once

#include <map>
#include <utility>
#include <vector>

#include "simulation/physics/rigid_body.hpp"

namespace kerf {

class SleepTracker {
public:
    explicit SleepTracker(DynamicsWorld& world) : world_(&world) {}

    /// The body must stay where it is in memory until it is passed to forget().
    void add(RigidBody& body);
    /// Call this before any body is removed. It wakes what rests on the body.
    void forget(const RigidBody& body);

    void wake(const RigidBody& body) { wake(*entry_of(body.body())); }
    /// A sleeping body that is pinned stays asleep, whatever happens to it.
    static void set_pinned(const RigidBody& body, bool is_pinned) {
        entry_of(body.body())->is_pinned = is_pinned;
    }
    /// Damps the spin of a body that is awake, and makes it slippery for a moment. Half a round fruit then
    /// turns over where it is, and does not roll away.
    static void calm(const RigidBody& body);
    /// Puts a body to sleep at once if it rests on something. Returns whether it sleeps.
    bool settle(RigidBody& body);
    /// Wakes the bodies that a kinematic body touches or lies within.
    void wake_touching(RigidBody& body);
    /// Call this in each step, once contacts have been found and before they are solved.
    void wake_those_hit();
    /// Call this after each step.
    void update();

private:
    struct Entry {
        RigidBody* body = nullptr;
        btTransform anchor;  // The body has stayed near this pose for `still_steps`.
        int still_steps = 0;
        int awake_steps = 0;
        // These are the unique ids of what the sleeping body touches from above or from the side.
        std::vector<int> supports{};
        // A body that is added asleep searches for its supports only when something near it may move. That
        // keeps the restoring of a large heap quick.
        bool has_unknown_supports = false;
        bool is_pinned = false;
        int slippery_steps = 0;
    };

    // A sleeping body, and where one of its supports was when it fell asleep.
    struct Dependent {
        Entry* entry = nullptr;
        btTransform support_pose;
    };

    [[nodiscard]] static Entry* entry_of(const btCollisionObject& object) {
        return static_cast<Entry*>(object.getUserPointer());
    }
    [[nodiscard]] std::vector<Dependent> dependents_of(const btCollisionObject& support) const;
    void find_supports(Entry& entry);
    void find_unknown_supports_near(const btCollisionObject& object);
    void forget_supports(Entry& entry);
    void wake(Entry& entry);
    void wake_dependents_if_moved(const btCollisionObject& support);
    void update_awake(Entry& entry);

    DynamicsWorld* world_;
    std::map<int, Entry> entries_;  // The key is the body's unique id.
    // The key holds the unique ids of a support and of a body that rests on it.
    std::map<std::pair<int, int>, Dependent> dependents_;
    bool has_new_sleepers_ = false;  // A body has been added asleep since the last step.
};

}  // namespace kerf
