// Owns one of Bullet's bodies with its shapes, and converts to and from Bullet's units.
#pragma once

#include <btBulletDynamicsCommon.h>

#include <memory>
#include <vector>

#include "simulation/physics/dynamics_world.hpp"
#include "simulation/physics/physics_world.hpp"

namespace kerf {

/// Bullet's tolerances suit things about one unit large, and a fruit is a tenth of a metre.
inline constexpr double kUnitsPerMetre = 10.0;
inline constexpr auto kMillimetre = static_cast<btScalar>(kUnitsPerMetre / 1000.0);

inline constexpr btScalar kBodyFriction = 0.8F;
inline constexpr int kRibbonGroup = btBroadphaseProxy::DebrisFilter;

[[nodiscard]] btVector3 to_bullet(const glm::dvec3& vector, double scale = kUnitsPerMetre);
[[nodiscard]] btTransform to_bullet(const Pose& pose);
[[nodiscard]] glm::dvec3 from_bullet(const btVector3& vector, double scale = kUnitsPerMetre);

/// Returns the distance from a body's origin to its farthest point, in Bullet's units. Bullet would work it
/// out anew each time, so it is kept in the user's index, in millimetres.
[[nodiscard]] inline btScalar radius_of(const btCollisionObject& object) {
    return static_cast<btScalar>(object.getUserIndex()) * kMillimetre;
}

/// The body is in the world for as long as this object lives.
class RigidBody {
public:
    /// Makes a dynamic body. The other constructors make a kinematic one and static ones.
    RigidBody(DynamicsWorld& world, const Collider& hulls, double mass, const glm::dvec3& moments,
              const MotionState& motion, bool is_ribbon);
    RigidBody(DynamicsWorld& world, const KinematicCollider& kinematic);
    RigidBody(DynamicsWorld& world, const ConvexHull& fixed_hull);
    RigidBody(DynamicsWorld& world, const Box& fixed_box);
    RigidBody(const RigidBody&) = delete;
    RigidBody& operator=(const RigidBody&) = delete;
    ~RigidBody();

    [[nodiscard]] btRigidBody& body() { return *body_; }
    [[nodiscard]] const btRigidBody& body() const { return *body_; }

    /// These four are for dynamic bodies. One that is asleep cannot be moved by anything.
    [[nodiscard]] btScalar mass() const { return mass_; }
    [[nodiscard]] bool is_asleep() const { return !body_->isActive(); }
    void sleep();
    void wake();

    void move_to(const KinematicCollider& kinematic);
    void halt();

private:
    void make_body(btCollisionShape* shape, double mass, const glm::dvec3& moments, const Pose& pose);
    void add_as_dynamic(bool asleep, bool is_ribbon);
    void add_as_static();

    DynamicsWorld* world_;
    std::vector<std::unique_ptr<btConvexHullShape>> hulls_;
    std::unique_ptr<btCollisionShape> whole_;
    std::unique_ptr<btRigidBody> body_;
    btScalar mass_ = 0.0F;
    btVector3 inertia_{0, 0, 0};
};

}  // namespace kerf
