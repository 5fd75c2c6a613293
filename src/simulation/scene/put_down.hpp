// Puts a released piece down: carries it over its landing place, and lowers it until it touches something.
#pragma once

#include <span>
#include <vector>
#include "simulation/scene/body_set.hpp"
#include "simulation/scene/camera.hpp"
#include "simulation/scene/scenery.hpp"

namespace kerf {

/// Returns the point of the ground, or of a body that is not `held` or otherwise in the hand, that is seen at
/// `at`. A pointer above the horizon gives a place at the back of the counter, and one on a bowl or a wagon
/// gives a place well inside that.
[[nodiscard]] glm::dvec3 landing_place(Index held, std::span<const Body> bodies, const Scenery& scenery,
                                       const Camera& camera, const ViewPoint& at);

/// Returns the point of the board or the counter that is seen at `at`.
[[nodiscard]] glm::dvec3 ground_place(const Camera& camera, const ViewPoint& at);

/// Returns the velocity that takes a body towards a goal which is `gap` away.
[[nodiscard]] glm::dvec3 steer_towards(const glm::dvec3& gap);

/// Returns the angular velocity that turns the unit vector `face` towards `wanted`. It is zero if `face` is.
[[nodiscard]] glm::dvec3 turn_towards(const glm::dvec3& face, const glm::dvec3& wanted);

/// Returns the middle of the opening of the bowl that lies at a place, if one does.
[[nodiscard]] std::optional<glm::dvec3> bowl_at(const glm::dvec3& place, const Scenery& scenery);

[[nodiscard]] bool is_in_bowl(const Body& body, const glm::dvec2& bowl);

/// Draws a held body out of a hollow, along a straight line. It passes through what is in its way, since
/// colliders fit too loosely for that.
class Extraction {
public:
    Extraction() = default;
    /// The body moves along a unit vector by its own length.
    Extraction(const Body& body, const glm::dvec3& direction);

    /// Returns false once the body is out, and has been handed back to the physics.
    bool step(Index id, BodySet& bodies);

private:
    glm::dvec3 direction_{0.0};
    double left_ = 0.0;
};

class PutDown {
public:
    /// `face` is a direction in the body's frame that is turned upward, unless it is zero.
    PutDown(Index id, const glm::dvec3& face, const glm::dvec3& place, std::span<const Body> bodies);

    /// Has the body first rise to this height without turning, which frees it from what it lies on.
    void lift_to(double height);

    /// Has the body left alone for this many steps first.
    void wait(int steps) { steps_to_wait_ = steps; }
    /// Has the body, which must be held, first drawn out of its hollow.
    void extract(const Extraction& extraction) { extraction_ = extraction; }
    /// Has the body dropped with a tumble when it arrives, so that it finds its own place in a heap.
    void tumble() { tumbles_ = true; }

    /// Steers the body by its velocity, so that it still collides.
    void step(BodySet& bodies);
    [[nodiscard]] Index id() const { return id_; }
    [[nodiscard]] const glm::dvec3& over_place() const { return over_place_; }
    [[nodiscard]] bool is_done() const { return phase_ == Phase::Done; }
    /// Moves the body's copy in `bodies` straight over its landing place, at rest, so that it is not thrown.
    void skip_carrying(std::vector<Body>& bodies) const;

private:
    enum class Phase { Lifting, Carrying, Lowering, Done };

    void lift(const Body& body, PhysicsWorld& world);
    void carry(const Body& body, PhysicsWorld& world);
    void lower(const Body& body, PhysicsWorld& world);

    Index id_;
    glm::dvec3 face_;
    glm::dvec3 over_place_;  // With its centre here, the body clears all that lies round the place.
    Phase phase_ = Phase::Carrying;
    Extraction extraction_;
    int steps_to_wait_ = 0;
    bool tumbles_ = false;
    double lift_height_ = 0.0;
    int steps_ = 0;  // This counts the steps of the present phase.
};

}  // namespace kerf
