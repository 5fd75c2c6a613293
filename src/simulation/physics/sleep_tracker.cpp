#include "simulation/physics/sleep_tracker.hpp"

#include <algorithm>

namespace kerf {
namespace {

constexpr btScalar kTouchingGap = 1.0F * kMillimetre;
// A body falls asleep when none of its points has moved this far for this many steps.
constexpr btScalar kStillDistance = 2.0F * kMillimetre;
constexpr int kStillSteps = 72;
// A hit wakes a body if it would change its speed by this much each second.
constexpr btScalar kWakingSpeed = 100.0F * kMillimetre;
// Below this speed, a body loses its speed as it loses its spin.
constexpr btScalar kCreepingSpeed = 60.0F * kMillimetre;

// Returns about how far the body's farthest point has moved since it had this pose.
btScalar distance_from(const btTransform& pose, const btCollisionObject& object) {
    const btTransform& now = object.getWorldTransform();
    btScalar turn = 0.0F;
    for (int row = 0; row < 3; ++row)
        turn = std::max(turn, now.getBasis()[row].distance2(pose.getBasis()[row]));
    return now.getOrigin().distance(pose.getOrigin()) + std::sqrt(turn) * radius_of(object);
}

// Soft fruit soon stops rolling and rocking, where a rigid hull goes on and on. So a body that has been awake
// for a while keeps only this fraction of its spin at each step.
btScalar spin_kept(int awake_steps) {
    constexpr double kFreeSeconds = 1.2;
    constexpr double kDampingGrowth = 8.0;
    constexpr double kMostDamping = 20.0;  // The damping is per second.
    const double damping =
        std::clamp(kDampingGrowth * (awake_steps * kStepSeconds - kFreeSeconds), 0.0, kMostDamping);
    return static_cast<btScalar>(1.0 - damping * kStepSeconds);
}

// Lists what touches a body, each with the upward part of the direction in which it pushes.
struct TouchList : btCollisionWorld::ContactResultCallback {
    const btCollisionObject* self;
    std::vector<std::pair<const btCollisionObject*, btScalar>> found;

    TouchList(btCollisionWorld& world, btCollisionObject& object) : self(&object) {
        m_closestDistanceThreshold = kTouchingGap;
        world.contactTest(&object, *this);
    }

    btScalar addSingleResult(btManifoldPoint& point, const btCollisionObjectWrapper* a, int /*part*/,
                             int /*index*/, const btCollisionObjectWrapper* b, int /*part*/,
                             int /*index*/) override {
        const bool is_a = a->getCollisionObject() == self;
        if (point.getDistance() < kTouchingGap)
            found.emplace_back((is_a ? b : a)->getCollisionObject(),
                               point.m_normalWorldOnB.y() * (is_a ? 1.0F : -1.0F));
        return 0.0F;
    }
};

// Returns the highest speed at which the two bodies run into each other at a point of contact.
btScalar closing_speed(const btPersistentManifold& manifold) {
    const auto velocity_at = [](const btCollisionObject* object, const btVector3& point) {
        return btRigidBody::upcast(object)->getVelocityInLocalPoint(point -
                                                                    object->getWorldTransform().getOrigin());
    };
    btScalar fastest = 0.0F;
    for (int k = 0; k < manifold.getNumContacts(); ++k) {
        const btManifoldPoint& point = manifold.getContactPoint(k);
        const btScalar speed =
            point.m_normalWorldOnB.dot(velocity_at(manifold.getBody1(), point.m_positionWorldOnB) -
                                       velocity_at(manifold.getBody0(), point.m_positionWorldOnA));
        if (point.getDistance() < speed * static_cast<btScalar>(kStepSeconds))
            fastest = std::max(fastest, speed);
    }
    return fastest;
}

}  // namespace

void SleepTracker::add(RigidBody& body, bool asleep) {
    body.body().setUserPointer(&entries_.emplace_back(Entry{&body, body.body().getWorldTransform()}));
    if (asleep) body.sleep();
}

void SleepTracker::forget(const RigidBody& body) {
    entries_.remove_if([&](const Entry& entry) { return entry.body == &body; });
    for (Entry& entry : entries_) {
        if (entry.body->is_asleep() &&
            std::ranges::count(supports_of(entry), &body.body(), &Support::object) > 0)
            wake(entry);
    }
}

void SleepTracker::wake(Entry& entry) {
    entry = {entry.body, entry.body->body().getWorldTransform()};
    entry.body->wake();
}

void SleepTracker::wake_touching(RigidBody& body) {
    for (const auto& [object, lift] : TouchList(*world_, body.body()).found) {
        if (Entry* entry = entry_of(*object)) wake(*entry);
    }
}

void SleepTracker::wake_those_hit() {
    btDispatcher& dispatcher = *world_->getDispatcher();
    for (int k = 0; k < dispatcher.getNumManifolds(); ++k) {
        const btPersistentManifold& manifold = *dispatcher.getManifoldByIndexInternal(k);
        if (manifold.getNumContacts() == 0 ||
            manifold.getBody0()->isActive() == manifold.getBody1()->isActive())
            continue;
        const bool first_moves = manifold.getBody0()->isActive();
        const Entry* mover = entry_of(first_moves ? *manifold.getBody0() : *manifold.getBody1());
        Entry* sleeper = entry_of(first_moves ? *manifold.getBody1() : *manifold.getBody0());
        if (sleeper == nullptr) continue;
        // Only the rail moves without an entry, and nothing holds it up.
        const btScalar speed = closing_speed(manifold);
        if (mover == nullptr
                ? speed > 0.0F
                : speed * mover->body->mass() > kWakingSpeed * (mover->body->mass() + sleeper->body->mass()))
            wake(*sleeper);
    }
}

const std::vector<SleepTracker::Support>& SleepTracker::supports_of(Entry& entry) {
    // What pushes downward more steeply than this only lies on the body.
    constexpr btScalar kLeastLift = -0.5F;
    if (entry.supports) return *entry.supports;
    std::vector<Support>& supports = entry.supports.emplace();
    for (const auto& [object, lift] : TouchList(*world_, entry.body->body()).found) {
        if (lift > kLeastLift) supports.push_back({object, object->getWorldTransform()});
    }
    return supports;
}

void SleepTracker::update_awake(Entry& entry) {
    btRigidBody& body = entry.body->body();
    const btScalar kept = spin_kept(++entry.awake_steps);
    body.setAngularVelocity(body.getAngularVelocity() * kept);
    if (body.getLinearVelocity().length() < kCreepingSpeed)
        body.setLinearVelocity(body.getLinearVelocity() * kept);
    if (distance_from(entry.anchor, body) > kStillDistance) {
        entry.anchor = body.getWorldTransform();
        entry.still_steps = 0;
    } else if (++entry.still_steps >= kStillSteps) {
        entry.body->sleep();
        static_cast<void>(supports_of(entry));
    }
}

void SleepTracker::update() {
    const auto has_moved = [](const Support& support) {
        return support.object->isActive() &&
               distance_from(support.pose, *support.object) > 2.0F * kStillDistance;
    };
    for (Entry& entry : entries_) {
        if (!entry.body->is_asleep()) {
            update_awake(entry);
        } else if (std::ranges::any_of(supports_of(entry), has_moved)) {
            wake(entry);
        }
    }
}

}  // namespace kerf
