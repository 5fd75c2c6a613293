#include "simulation/physics/physics_world.hpp"

#include <algorithm>
#include <list>
#include <map>
#include <optional>
#include <utility>

#include "library/geometry/mesh_utils.hpp"
#include "library/geometry/plane.hpp"
#include "simulation/physics/dynamics_world.hpp"
#include "simulation/physics/rigid_body.hpp"
#include "simulation/physics/sleep_tracker.hpp"

namespace kerf {
namespace {

// Speed is limited, or a crumb that is squeezed out from under a melon would shoot off.
constexpr double kTopSpeed = 8.0;

void limit_speed(btRigidBody& body) {
    const double speed = glm::length(from_bullet(body.getLinearVelocity()));
    if (speed > kTopSpeed)
        body.setLinearVelocity(body.getLinearVelocity() * static_cast<btScalar>(kTopSpeed / speed));
}

// A dynamic body's id is kept in the user's second index, which Bullet sets to -1 in all other bodies.
template <class Object>
void append_ids(const std::vector<Object*>& objects, std::vector<Index>& ids) {
    for (const btCollisionObject* object : objects) {
        if (object->getUserIndex2() >= 0) ids.push_back(static_cast<Index>(object->getUserIndex2()));
    }
}

// Lists the surfaces that reach into a ball, each with its distance from the ball's surface.
struct SurfaceList : btCollisionWorld::ContactResultCallback {
    const btCollisionObject* ball = nullptr;
    std::vector<std::pair<btScalar, Plane>> found;

    btScalar addSingleResult(btManifoldPoint& point, const btCollisionObjectWrapper* a, int /*part*/,
                             int /*index*/, const btCollisionObjectWrapper* /*b*/, int /*part*/,
                             int /*index*/) override {
        const bool is_a = a->getCollisionObject() == ball;
        found.emplace_back(
            point.getDistance(),
            plane_through(from_bullet(is_a ? point.m_positionWorldOnB : point.m_positionWorldOnA),
                          from_bullet(point.m_normalWorldOnB, is_a ? 1.0 : -1.0)));
        return 0.0F;
    }
};

}  // namespace

struct PhysicsWorld::Bullet {
    btDefaultCollisionConfiguration configuration;
    StaggeredDispatcher dispatcher{configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    DynamicsWorld world{dispatcher, broadphase, solver, configuration};
    SleepTracker sleep{world};
    std::list<RigidBody> fixed;
    std::vector<std::unique_ptr<RigidBody>> scenery;  // The wall comes first.
    std::vector<std::unique_ptr<RigidBody>> kinematics;
    std::optional<RigidBody> utensil;
    std::map<Index, RigidBody> bodies;
    bool driven = false;
};

PhysicsWorld::PhysicsWorld() : bullet_(std::make_unique<Bullet>()) {
    // Bullet has this only as a global. Contacts must outlive a slice's wobble for a stack to settle.
    gContactBreakingThreshold = 0.1F;
    bullet_->world.on_contacts_found = [this] { bullet_->sleep.wake_those_hit(); };
    set_gravity(kGravity);
}

PhysicsWorld::~PhysicsWorld() {
    bullet_->world.remove_all_pairs();
}

void PhysicsWorld::add(Index id, const Collider& hulls, double mass, const glm::dvec3& moments,
                       const MotionState& motion, bool is_ribbon) {
    RigidBody& added =
        bullet_->bodies.try_emplace(id, bullet_->world, hulls, mass, moments, motion, is_ribbon)
            .first->second;
    added.body().setUserIndex2(static_cast<int>(id));
    bullet_->sleep.add(added);
}

void PhysicsWorld::remove(Index id) {
    bullet_->sleep.forget(bullet_->bodies.at(id));
    bullet_->bodies.erase(id);
}

MotionState PhysicsWorld::motion(Index id) const {
    const btRigidBody& body = bullet_->bodies.at(id).body();
    const btQuaternion q = body.getOrientation();
    return {
        {from_bullet(body.getCenterOfMassPosition()), glm::normalize(glm::dquat(q.w(), q.x(), q.y(), q.z()))},
        from_bullet(body.getLinearVelocity()),
        from_bullet(body.getAngularVelocity(), 1.0),
        !body.isActive()};
}

std::vector<Index> PhysicsWorld::bodies_at(const glm::dvec3& point) const {
    std::vector<Index> ids;
    append_ids(bullet_->world.bodies_in(to_bullet(point), to_bullet(point)), ids);
    std::ranges::sort(ids);
    return ids;
}

void PhysicsWorld::set_velocity(Index id, const glm::dvec3& velocity, const glm::dvec3& angular_velocity) {
    btRigidBody& body = bullet_->bodies.at(id).body();
    bullet_->sleep.wake(bullet_->bodies.at(id));
    body.setLinearVelocity(to_bullet(velocity));
    body.setAngularVelocity(to_bullet(angular_velocity, 1.0));
}

void PhysicsWorld::set_pinned(Index id, bool is_pinned) {
    SleepTracker::set_pinned(bullet_->bodies.at(id), is_pinned);
}

void PhysicsWorld::calm(Index id) {
    SleepTracker::calm(bullet_->bodies.at(id));
}

bool PhysicsWorld::settle(Index id) {
    return bullet_->sleep.settle(bullet_->bodies.at(id));
}

std::vector<Plane> PhysicsWorld::surfaces_near(const glm::dvec3& point, double reach) const {
    btSphereShape shape(static_cast<btScalar>(reach * kUnitsPerMetre));
    btCollisionObject ball;
    ball.setCollisionShape(&shape);
    ball.setWorldTransform(to_bullet(Pose{point}));
    SurfaceList list;
    list.ball = &ball;
    list.m_collisionFilterMask ^= kRibbonGroup;
    bullet_->world.contactTest(&ball, list);
    std::ranges::stable_sort(list.found, {}, &std::pair<btScalar, Plane>::first);
    std::vector<Plane> planes;
    for (const auto& [distance, plane] : list.found) {
        if (planes.size() < 2) planes.push_back(plane);
    }
    return planes;
}

void PhysicsWorld::set_pose(Index id, const Pose& pose) {
    bullet_->sleep.wake(bullet_->bodies.at(id));
    bullet_->bodies.at(id).body().setCenterOfMassTransform(to_bullet(pose));
}

void PhysicsWorld::add_fixed_box(const Box& box) {
    bullet_->fixed.emplace_back(bullet_->world, box);
}

void PhysicsWorld::place_scenery(const Box& wall, std::span<const ConvexHull> hulls) {
    for (const std::unique_ptr<RigidBody>& old : bullet_->scenery) bullet_->sleep.forget(*old);
    bullet_->scenery.clear();
    bullet_->scenery.push_back(std::make_unique<RigidBody>(bullet_->world, wall));
    for (const ConvexHull& hull : hulls)
        bullet_->scenery.push_back(std::make_unique<RigidBody>(bullet_->world, hull));
}

void PhysicsWorld::replace_scenery(std::size_t number, const ConvexHull& hull) {
    std::unique_ptr<RigidBody>& body = bullet_->scenery.at(number + 1);
    bullet_->sleep.forget(*body);
    body = std::make_unique<RigidBody>(bullet_->world, hull);
}

void PhysicsWorld::replace_kinematic(std::size_t number, const KinematicCollider& kinematic) {
    std::unique_ptr<RigidBody>& body = bullet_->kinematics.at(number);
    if (body) bullet_->sleep.forget(*body);
    body = std::make_unique<RigidBody>(bullet_->world, kinematic);
    bullet_->sleep.wake_touching(*body);
}

void PhysicsWorld::place_kinematics(std::span<const KinematicCollider> kinematics) {
    for (const std::unique_ptr<RigidBody>& old : bullet_->kinematics) bullet_->sleep.forget(*old);
    bullet_->kinematics.clear();
    bullet_->kinematics.resize(kinematics.size());
    for (std::size_t k = 0; k < kinematics.size(); ++k) replace_kinematic(k, kinematics[k]);
}

void PhysicsWorld::move_kinematics(std::span<const KinematicCollider> kinematics) {
    auto next = kinematics.begin();
    for (const std::unique_ptr<RigidBody>& kinematic : bullet_->kinematics) kinematic->move_to(*next++);
    bullet_->driven = true;
}

void PhysicsWorld::move_utensil(const KinematicCollider& utensil) {
    if (bullet_->utensil) return bullet_->utensil->move_to(utensil);
    bullet_->sleep.wake_touching(bullet_->utensil.emplace(bullet_->world, utensil));
}

void PhysicsWorld::remove_utensil() {
    if (bullet_->utensil) bullet_->sleep.forget(*bullet_->utensil);
    bullet_->utensil.reset();
}

double PhysicsWorld::gravity() const {
    return -from_bullet(bullet_->world.getGravity()).y;
}

void PhysicsWorld::set_gravity(double gravity) {
    bullet_->world.setGravity(to_bullet({0.0, -gravity, 0.0}));
}

std::vector<Index> PhysicsWorld::step() {
    bullet_->world.stepSimulation(static_cast<btScalar>(kStepSeconds), 0);
    const std::vector<btRigidBody*> moved = bullet_->world.movable_bodies();
    for (btRigidBody* body : moved) {
        if (!body->isKinematicObject()) limit_speed(*body);
    }
    bullet_->sleep.update();
    if (std::exchange(bullet_->driven, false)) {
        for (const std::unique_ptr<RigidBody>& kinematic : bullet_->kinematics) kinematic->halt();
    }
    std::vector<Index> ids;
    append_ids(moved, ids);
    append_ids(bullet_->world.movable_bodies(), ids);
    sort_and_deduplicate(ids);
    return ids;
}

}  // namespace kerf
