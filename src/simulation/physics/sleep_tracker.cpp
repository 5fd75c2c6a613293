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

// A slippery body turns freely, but is held back from sliding away.
void set_slippery(btRigidBody& body, bool is_slippery) {
    constexpr btScalar kWetFriction = 0.12F;
    constexpr btScalar kSlideKept = 0.9F;
    body.setFriction(is_slippery ? kWetFriction : kBodyFriction);
    if (is_slippery)
        body.setLinearVelocity(body.getLinearVelocity() * btVector3(kSlideKept, 1.0F, kSlideKept));
}

// The more pieces a heap has, the likelier it is that one creeps on long after the others sleep. So a body
// that has been awake for long may move twice as far, and still count as still.
btScalar still_distance(int awake_steps) {
    constexpr double kRestlessSeconds = 2.5;
    return awake_steps * kStepSeconds < kRestlessSeconds ? kStillDistance : 2.0F * kStillDistance;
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

void SleepTracker::add(RigidBody& body) {
    Entry& entry = entries_[uid_of(body.body())] = {&body, body.body().getWorldTransform()};
    body.body().setUserPointer(&entry);
    entry.has_unknown_supports = body.is_asleep();
    has_new_sleepers_ = has_new_sleepers_ || body.is_asleep();
}

// The result is a copy, because waking a dependent removes it from the map.
std::vector<SleepTracker::Dependent> SleepTracker::dependents_of(const btCollisionObject& support) const {
    const int uid = uid_of(support);
    std::vector<Dependent> found;
    for (auto it = dependents_.lower_bound({uid, 0}); it != dependents_.end() && it->first.first == uid; ++it)
        found.push_back(it->second);
    return found;
}

void SleepTracker::forget(const RigidBody& body) {
    find_unknown_supports_near(body.body());
    for (const Dependent& dependent : dependents_of(body.body())) wake(*dependent.entry);
    if (Entry* entry = entry_of(body.body())) forget_supports(*entry);
    entries_.erase(uid_of(body.body()));
}

void SleepTracker::calm(const RigidBody& body) {
    constexpr double kSecondsOfRolling = 1.5;
    constexpr double kSlipperySeconds = 0.45;
    entry_of(body.body())->awake_steps = static_cast<int>(kSecondsOfRolling / kStepSeconds);
    entry_of(body.body())->slippery_steps = static_cast<int>(kSlipperySeconds / kStepSeconds);
}

bool SleepTracker::settle(RigidBody& body) {
    if (body.is_asleep()) return true;
    const auto lifts = [](const auto& touch) { return touch.second > 0.5F; };
    if (std::ranges::none_of(TouchList(*world_, body.body()).found, lifts)) return false;
    body.sleep();
    find_supports(*entry_of(body.body()));
    return true;
}

void SleepTracker::wake(Entry& entry) {
    if (entry.is_pinned) return;
    if (entry.body->is_asleep()) {
        forget_supports(entry);
        find_unknown_supports_near(entry.body->body());
    }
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
        // Only the rail and a utensil move without an entry, and nothing holds them up.
        const btScalar speed = closing_speed(manifold);
        if (mover == nullptr
                ? speed > 0.0F
                : speed * mover->body->mass() > kWakingSpeed * (mover->body->mass() + sleeper->body->mass()))
            wake(*sleeper);
    }
}

void SleepTracker::find_supports(Entry& entry) {
    // What pushes downward more steeply than this only lies on the body.
    constexpr btScalar kLeastLift = -0.5F;
    btRigidBody& body = entry.body->body();
    entry.has_unknown_supports = false;
    // A melon that stands on the board does not depend on the slice that leans on it, or the plug in it.
    const auto is_light = [&](const btCollisionObject* object) {
        return entry_of(*object) != nullptr && entry_of(*object)->body->mass() < 0.25F * entry.body->mass();
    };
    const TouchList touches(*world_, body);
    const bool stands_firm = std::ranges::any_of(
        touches.found, [&](const auto& touch) { return touch.second > 0.95F && !is_light(touch.first); });
    for (const auto& [object, lift] : touches.found) {
        if (lift <= kLeastLift || (stands_firm && is_light(object))) continue;
        entry.supports.push_back(uid_of(*object));
        dependents_[{uid_of(*object), uid_of(body)}] = {&entry, object->getWorldTransform()};
    }
}

void SleepTracker::find_unknown_supports_near(const btCollisionObject& object) {
    const btVector3 gap(kTouchingGap, kTouchingGap, kTouchingGap);
    const btBroadphaseProxy& proxy = *object.getBroadphaseHandle();
    for (const btCollisionObject* other : world_->bodies_in(proxy.m_aabbMin - gap, proxy.m_aabbMax + gap)) {
        Entry* entry = entry_of(*other);
        if (entry != nullptr && entry->has_unknown_supports) find_supports(*entry);
    }
}

void SleepTracker::forget_supports(Entry& entry) {
    for (const int support : entry.supports) dependents_.erase({support, uid_of(entry.body->body())});
    entry.supports.clear();
    entry.has_unknown_supports = false;
}

void SleepTracker::wake_dependents_if_moved(const btCollisionObject& support) {
    for (const Dependent& dependent : dependents_of(support)) {
        if (distance_from(dependent.support_pose, support) > 2.0F * kStillDistance) wake(*dependent.entry);
    }
}

void SleepTracker::update_awake(Entry& entry) {
    btRigidBody& body = entry.body->body();
    set_slippery(body, --entry.slippery_steps > 0);
    const btScalar kept = spin_kept(++entry.awake_steps);
    body.setAngularVelocity(body.getAngularVelocity() * kept);
    if (body.getLinearVelocity().length() < kCreepingSpeed)
        body.setLinearVelocity(body.getLinearVelocity() * kept);
    if (distance_from(entry.anchor, body) > still_distance(entry.awake_steps)) {
        entry.anchor = body.getWorldTransform();
        entry.still_steps = 0;
    } else if (++entry.still_steps >= kStillSteps) {
        entry.body->sleep();
        find_supports(entry);
    }
}

void SleepTracker::update() {
    const std::vector<btRigidBody*> movable = world_->movable_bodies();
    if (std::exchange(has_new_sleepers_, false)) {
        for (const btRigidBody* body : movable) find_unknown_supports_near(*body);
    }
    for (const btRigidBody* body : movable) {
        if (body->isActive()) wake_dependents_if_moved(*body);
        if (Entry* entry = entry_of(*body)) update_awake(*entry);
    }
}

}  // namespace kerf
