// Rigid bodies, simulated by Bullet. Everything here is in metres, kilograms and seconds.
#pragma once

#include <glm/gtc/quaternion.hpp>
#include <memory>
#include <span>
#include <vector>

#include "simulation/physics/collider.hpp"

namespace kerf {

inline constexpr double kStepSeconds = 1.0 / 240.0;
inline constexpr double kGravity = 9.81;

/// Bullet is given this many times each body's true inertia. With the true one, thin slices in a stack never
/// stop rocking. Apart from this and a least inertia for crumbs, a body does not differ from its mesh.
inline constexpr double kInertiaScale = 4.0;

struct Pose {
    glm::dvec3 position{0.0};
    glm::dquat rotation{1.0, 0.0, 0.0, 0.0};

    [[nodiscard]] glm::dmat4 matrix() const {
        glm::dmat4 matrix = glm::mat4_cast(rotation);
        matrix[3] = glm::dvec4(position, 1.0);
        return matrix;
    }
};

/// The pose is that of a body's centre of mass and principal axes.
struct MotionState {
    Pose pose;
    glm::dvec3 velocity{0.0};
    glm::dvec3 angular_velocity{0.0};
    bool asleep = false;
};

/// A collider that the program moves and reshapes. It pushes and carries bodies, and nothing pushes it.
struct KinematicCollider {
    Pose pose;
    ConvexHull hull;  ///< The hull is in world coordinates.
};

class PhysicsWorld {
public:
    PhysicsWorld();
    PhysicsWorld(const PhysicsWorld&) = delete;
    PhysicsWorld& operator=(const PhysicsWorld&) = delete;
    ~PhysicsWorld();

    /// `hulls` are in the body's own frame. Ribbons pass through each other, since a tangle of them never
    /// rests.
    void add(Index id, const Collider& hulls, double mass, const glm::dvec3& moments,
             const MotionState& motion, bool is_ribbon = false);
    /// Removes a body, and wakes those that lay on it.
    void remove(Index id);

    [[nodiscard]] MotionState motion(Index id) const;
    /// Returns in ascending order the bodies whose bounding boxes hold the point, and perhaps a few more.
    [[nodiscard]] std::vector<Index> bodies_at(const glm::dvec3& point) const;
    void set_velocity(Index id, const glm::dvec3& velocity, const glm::dvec3& angular_velocity);

    /// A pinned body sleeps, and nothing wakes it.
    void set_pinned(Index id, bool is_pinned);
    /// Damps the spin of a body that is awake, as if it had been rolling for a while.
    void calm(Index id);
    /// Puts a body to sleep if it rests on something. Returns whether it sleeps.
    bool settle(Index id);
    /// Returns a plane for each of the two nearest surfaces within `reach` of a point, facing the point.
    /// Ribbons do not count.
    [[nodiscard]] std::vector<Plane> surfaces_near(const glm::dvec3& point, double reach) const;

    /// Puts a body in another place at once, without giving it speed.
    void set_pose(Index id, const Pose& pose);

    void add_fixed_box(const Box& box);

    /// Replaces the colliders that stand still but may come and go, such as the wall and the bowl.
    void place_scenery(const Box& wall, std::span<const ConvexHull> hulls);
    /// These two replace one hull of the scenery or one kinematic collider, by its place in the list.
    void replace_scenery(std::size_t number, const ConvexHull& hull);
    void replace_kinematic(std::size_t number, const KinematicCollider& kinematic);
    /// Replaces the kinematic colliders at once, and wakes the bodies that touch the old and the new ones.
    void place_kinematics(std::span<const KinematicCollider> kinematics);
    /// Moves the same kinematic colliders during the next step, so that friction carries what lies on them.
    void move_kinematics(std::span<const KinematicCollider> kinematics);

    /// Does the same for the one collider that the user's hand moves. The first call places it.
    void move_utensil(const KinematicCollider& utensil);
    void remove_utensil();

    void set_gravity(double gravity);
    [[nodiscard]] double gravity() const;
    /// Returns in ascending order the bodies that have moved or woken. All others have slept through the
    /// step.
    std::vector<Index> step();

private:
    struct Bullet;
    std::unique_ptr<Bullet> bullet_;
};

}  // namespace kerf
