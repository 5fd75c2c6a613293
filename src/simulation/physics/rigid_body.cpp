#include "simulation/physics/rigid_body.hpp"

#include <algorithm>

namespace kerf {
namespace {

constexpr float kMargin = 0.001F;  // The collision margins are in metres.
constexpr float kLeastMargin = 0.0002F;

struct ShrunkHull {
    ConvexHull points;
    float margin = 0.0F;
};

// Bullet wraps a margin round each hull. Unless the hull shrinks by as much, slices float and fresh halves
// fly apart. Scaling shrinks it exactly along the body's axes, and a slice's thin direction is one of those.
ShrunkHull shrink_by_margin(ConvexHull hull) {
    // The margin takes at most this fraction of the thinnest half-extent.
    constexpr float kMarginOfThickness = 0.6F;
    constexpr float kLeastScale = 0.1F;
    const Box box = bounds_of(hull);
    const glm::vec3 half = glm::max(box.size() / 2.0F, 1e-9F);
    const float margin = std::clamp(-kMarginOfThickness * max_component(-half), kLeastMargin, kMargin);
    const glm::vec3 factor = glm::max(half - margin, kLeastScale * half) / half;
    for (glm::vec3& point : hull) point = box.centre() + (point - box.centre()) * factor;
    return {std::move(hull), margin};
}

ShrunkHull shrink_by_margin(const KinematicCollider& kinematic) {
    ConvexHull local = kinematic.hull;
    const glm::dquat back = glm::inverse(kinematic.pose.rotation);
    for (glm::vec3& point : local) point = back * (glm::dvec3(point) - kinematic.pose.position);
    return shrink_by_margin(std::move(local));
}

std::unique_ptr<btConvexHullShape> shape_of(const ShrunkHull& shrunk) {
    auto shape = std::make_unique<btConvexHullShape>();
    for (const glm::vec3& point : shrunk.points) shape->addPoint(to_bullet(point), false);
    shape->setMargin(shrunk.margin * static_cast<btScalar>(kUnitsPerMetre));
    shape->recalcLocalAabb();
    return shape;
}

// The collision margin is as large as a crumb. With its own small inertia, each contact would spin the crumb
// so fast that it never came to rest.
glm::dvec3 stable_moments(double mass, const glm::dvec3& moments) {
    constexpr double kLeastRadiusOfGyration = 0.003;
    return glm::max(moments * kInertiaScale, mass * kLeastRadiusOfGyration * kLeastRadiusOfGyration);
}

}  // namespace

btVector3 to_bullet(const glm::dvec3& vector, double scale) {
    const glm::vec<3, btScalar> scaled = vector * scale;
    return {scaled.x, scaled.y, scaled.z};
}

btTransform to_bullet(const Pose& pose) {
    const glm::qua<btScalar> q = pose.rotation;
    return btTransform(btQuaternion(q.x, q.y, q.z, q.w), to_bullet(pose.position));
}

glm::dvec3 from_bullet(const btVector3& vector, double scale) {
    return glm::dvec3(vector.x(), vector.y(), vector.z()) / scale;
}

RigidBody::RigidBody(DynamicsWorld& world, const Collider& hulls, double mass, const glm::dvec3& moments,
                     const MotionState& motion, bool is_ribbon)
    : world_(&world) {
    // These are in Bullet's units.
    constexpr btScalar kLinearDamping = 0.05F;
    constexpr btScalar kAngularDamping = 0.3F;

    // These two are fractions of the body's thickness.
    constexpr btScalar kSweptRadius = 0.15F;
    constexpr btScalar kSweepFromMotion = 0.5F;
    constexpr btScalar kLeastSweptMotion = 0.04F;
    Box bounds;
    for (const ConvexHull& hull : hulls) {
        hulls_.push_back(shape_of(shrink_by_margin(hull)));
        bounds.add(bounds_of(hull));
    }
    if (hulls_.size() > 1) {
        auto compound = std::make_unique<btCompoundShape>();
        for (const auto& hull : hulls_) compound->addChildShape(btTransform::getIdentity(), hull.get());
        whole_ = std::move(compound);
    }
    make_body(whole_ ? whole_.get() : hulls_.front().get(), mass, stable_moments(mass, moments), motion.pose);
    body_->setLinearVelocity(to_bullet(motion.velocity));
    body_->setAngularVelocity(to_bullet(motion.angular_velocity, 1.0));
    body_->setDamping(kLinearDamping, kAngularDamping);
    inertia_ = body_->getLocalInertia();
    mass_ = static_cast<btScalar>(mass);
    if (!whole_) {
        // A fast slice would cross the thin rail within a step, so a small ball is swept ahead of it.
        const btScalar thickness = -max_component(-bounds.size()) * static_cast<btScalar>(kUnitsPerMetre);
        body_->setCcdSweptSphereRadius(kSweptRadius * thickness);
        body_->setCcdMotionThreshold(std::max(kSweepFromMotion * thickness, kLeastSweptMotion));
    }
    add_as_dynamic(motion.asleep, is_ribbon);
}

RigidBody::RigidBody(DynamicsWorld& world, const KinematicCollider& kinematic) : world_(&world) {
    hulls_.push_back(shape_of(shrink_by_margin(kinematic)));
    make_body(hulls_.front().get(), 0.0, glm::dvec3(0.0), kinematic.pose);
    body_->setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    add_as_static();
}

RigidBody::RigidBody(DynamicsWorld& world, const ConvexHull& fixed_hull) : world_(&world) {
    const Pose pose{bounds_of(fixed_hull).centre()};
    hulls_.push_back(shape_of(shrink_by_margin(KinematicCollider{pose, fixed_hull})));
    make_body(hulls_.front().get(), 0.0, glm::dvec3(0.0), pose);
    add_as_static();
}

RigidBody::RigidBody(DynamicsWorld& world, const Box& fixed_box)
    : world_(&world), whole_(std::make_unique<btBoxShape>(to_bullet(fixed_box.size() / 2.0F))) {
    // A box's margin lies inside it, so it needs no shrinking.
    whole_->setMargin(kMargin * static_cast<btScalar>(kUnitsPerMetre));
    make_body(whole_.get(), 0.0, glm::dvec3(0.0), {fixed_box.centre()});
    add_as_static();
}

RigidBody::~RigidBody() {
    world_->removeRigidBody(body_.get());
}

void RigidBody::make_body(btCollisionShape* shape, double mass, const glm::dvec3& moments, const Pose& pose) {
    // Bullet's own inertia is that of a bounding box, which is up to eight times off.
    btRigidBody::btRigidBodyConstructionInfo info(static_cast<btScalar>(mass), nullptr, shape,
                                                  to_bullet(moments, kUnitsPerMetre * kUnitsPerMetre));
    info.m_startWorldTransform = to_bullet(pose);
    info.m_friction = kBodyFriction;
    body_ = std::make_unique<btRigidBody>(info);
    body_->setUserIndex(static_cast<int>(std::min(shape->getAngularMotionDisc() / kMillimetre, 1e6F)) + 1);
}

void RigidBody::add_as_dynamic(bool asleep, bool is_ribbon) {
    // A sleeper enters the broadphase as a static body, so that it forms no pairs with other sleepers.
    if (asleep) body_->setMassProps(0.0F, {0, 0, 0});
    world_->addRigidBody(body_.get(), is_ribbon ? kRibbonGroup : int{btBroadphaseProxy::DefaultFilter},
                         btBroadphaseProxy::AllFilter ^ (is_ribbon ? kRibbonGroup : 0));
    body_->forceActivationState(DISABLE_DEACTIVATION);
    if (asleep) sleep();
}

void RigidBody::add_as_static() {
    world_->addRigidBody(body_.get(), btBroadphaseProxy::StaticFilter,
                         btBroadphaseProxy::AllFilter ^ btBroadphaseProxy::StaticFilter);
    halt();
}

// Bullet takes a body without mass for a static one.
void RigidBody::sleep() {
    body_->setMassProps(0.0F, {0, 0, 0});
    body_->updateInertiaTensor();
    halt();
    world_->suspend(*body_);
}

void RigidBody::wake() {
    if (!is_asleep()) return;
    body_->setMassProps(mass_, inertia_);
    body_->updateInertiaTensor();
    body_->forceActivationState(DISABLE_DEACTIVATION);
    world_->resume(*body_);
}

void RigidBody::move_to(const KinematicCollider& kinematic) {
    btVector3* corner = hulls_.front()->getUnscaledPoints();
    for (const glm::vec3& point : shrink_by_margin(kinematic).points) *corner++ = to_bullet(point);
    hulls_.front()->recalcLocalAabb();
    // Bullet works out the velocity from the change of place. The collider stays awake, so that it wakes what
    // it touches.
    body_->setWorldTransform(to_bullet(kinematic.pose));
    body_->forceActivationState(DISABLE_DEACTIVATION);
}

void RigidBody::halt() {
    body_->setLinearVelocity({0, 0, 0});
    body_->setAngularVelocity({0, 0, 0});
    body_->forceActivationState(ISLAND_SLEEPING);
}

}  // namespace kerf
