#include "simulation/scene/put_down.hpp"

#include <algorithm>
#include "content/props/board.hpp"
#include "content/props/kitchenware.hpp"
#include "library/geometry/mesh_utils.hpp"
#include "simulation/scene/ray_cast.hpp"
#include "support/random.hpp"

namespace kerf {
namespace {

constexpr double kSteeringGain =
    12.0;  // A body's speed is its distance from the goal times this, per second.
constexpr double kLoweringSpeed = 0.4;
constexpr double kLongestPhaseSeconds = 1.5;  // A body that is held up for this long is let go where it is.

// Returns a place at the height of an opening, at most `play` from its middle, if the ray goes into it.
std::optional<glm::dvec3> place_in_opening(const Ray& ray, const glm::dvec3& middle, double radius,
                                           double play) {
    if (ray.direction.y >= 0.0 || ray.origin.y < middle.y) return std::nullopt;
    const glm::dvec3 offset = ray.at((middle.y - ray.origin.y) / ray.direction.y) - middle;
    if (glm::length(offset) > radius) return std::nullopt;
    return middle + offset * (play / radius);
}

std::optional<glm::dvec3> place_in_vessel(const Ray& ray, const Scenery& scenery) {
    for (const Wagon& wagon : scenery.wagons()) {
        const auto radius = static_cast<double>(wagon.load.high.z);
        if (const auto place = place_in_opening(ray, wagon.pose.position + glm::dvec3(0.0, 0.4 * radius, 0.0),
                                                radius, 0.2 * radius))
            return place;
    }
    for (const glm::dvec2& bowl : scenery.bowls()) {
        const glm::dvec3 middle = on_ground(bowl) + glm::dvec3(0.0, kBowlHeight, 0.0);
        if (const auto place = place_in_opening(ray, middle, 1.15 * kBowlRadius, 0.55 * kBowlRadius))
            return place;
    }
    return std::nullopt;
}

double distance_to_ground(const Ray& ray, const Camera& camera) {
    constexpr double kFarthestInDistances = 1.8;  // This is a multiple of the camera's distance.
    const double farthest = kFarthestInDistances * camera.distance;
    if (ray.direction.y >= 0.0) return farthest;
    const double to_board = (static_cast<double>(kBoardTop) - ray.origin.y) / ray.direction.y;
    const bool is_on_board = to_board > 0.0 && ground_height_at(ray.at(to_board)) > 0.0;
    return std::min(farthest, is_on_board ? to_board : -ray.origin.y / ray.direction.y);
}

}  // namespace

glm::dvec3 ground_place(const Camera& camera, const ViewPoint& at) {
    constexpr double kTableReach = 5.0;
    const Ray ray = camera.ray(at);
    const glm::dvec3 place = glm::clamp(ray.at(distance_to_ground(ray, camera)), -kTableReach, kTableReach);
    return {place.x, ground_height_at(place), place.z};
}

glm::dvec3 landing_place(Index held, std::span<const Body> bodies, const Scenery& scenery,
                         const Camera& camera, const ViewPoint& at) {
    const Ray ray = camera.ray(at);
    if (const std::optional<glm::dvec3> inside = place_in_vessel(ray, scenery)) return *inside;
    const double distance = distance_to_ground(ray, camera);
    std::optional<double> nearest_body;
    for (const Body& body : bodies) {
        const std::optional<BodyHit> hit =
            body.id == held || body.is_held ? std::nullopt : hit_body(ray, {&body, 1});
        if (hit && hit->distance < nearest_body.value_or(distance)) nearest_body = hit->distance;
    }
    if (nearest_body) return ray.at(*nearest_body);
    glm::dvec3 place = ground_place(camera, at);
    const auto body = std::ranges::find(bodies, held, &Body::id);
    if (body != bodies.end()) place.z = std::max(place.z, scenery.wall() + 1.05 * body->collider_radius);
    return {place.x, ground_height_at(place), place.z};
}

std::optional<glm::dvec3> bowl_at(const glm::dvec3& place, const Scenery& scenery) {
    for (const glm::dvec2& bowl : scenery.bowls()) {
        if (glm::distance(bowl, {place.x, place.z}) < kBowlRadius)
            return on_ground(bowl) + glm::dvec3(0.0, kBowlHeight, 0.0);
    }
    return std::nullopt;
}

// Under the bowl's flaring side, a piece lies on the ground. Inside, the wall keeps it higher the further out
// it is.
bool is_in_bowl(const Body& body, const glm::dvec2& bowl) {
    const glm::dvec3 offset = body.motion.pose.position - on_ground(bowl);
    const double out = std::hypot(offset.x, offset.z) / kBowlRadius;
    return out < 1.0 && offset.y > kBowlHeight * out * out * out;
}

Extraction::Extraction(const Body& body, const glm::dvec3& direction) : direction_(direction) {
    constexpr double kClearance = 0.006;
    const glm::dvec3 across = perpendicular(direction);
    left_ = body.world_bounds({direction, across, glm::cross(direction, across)}).size().x + kClearance;
}

bool Extraction::step(Index id, BodySet& bodies) {
    constexpr double kSpeed = 0.5;
    if (left_ <= 0.0) return false;
    const Pose& pose = bodies.find(id)->motion.pose;
    bodies.move(id, {pose.position + kSpeed * kStepSeconds * direction_, pose.rotation});
    left_ -= kSpeed * kStepSeconds;
    if (left_ <= 0.0) bodies.release(id);
    return true;
}

glm::dvec3 steer_towards(const glm::dvec3& gap) {
    constexpr double kFastest = 2.5;
    return kSteeringGain * gap * (kFastest / std::max(kSteeringGain * glm::length(gap), kFastest));
}

glm::dvec3 turn_towards(const glm::dvec3& face, const glm::dvec3& wanted) {
    constexpr double kTurnGain = 0.7 * kSteeringGain;
    const glm::dvec3 axis = glm::cross(face, wanted);
    return kTurnGain * (glm::dot(face, wanted) < 0.0 ? normalize_or(axis, perpendicular(wanted)) : axis);
}

PutDown::PutDown(Index id, const glm::dvec3& face, const glm::dvec3& place, std::span<const Body> bodies)
    : id_(id), face_(face), over_place_(place) {
    const auto body = std::ranges::find(bodies, id, &Body::id);
    const double radius = body == bodies.end() ? 0.0 : body->collider_radius;
    double top = std::max(place.y, static_cast<double>(kBoardTop));
    for (const Body& other : bodies) {
        const glm::dvec3 gap = other.motion.pose.position - place;
        if (other.id != id && !other.is_held && std::hypot(gap.x, gap.z) < radius + other.collider_radius)
            top = std::max(top, other.world_bounds().high.y);
    }
    over_place_.y = top + 1.1 * radius;
}

void PutDown::step(BodySet& bodies) {
    const Body* body = bodies.find(id_);
    if (steps_to_wait_-- > 0) return;
    if (body != nullptr && extraction_.step(id_, bodies)) return;
    if (body == nullptr || body->is_held ||
        ++steps_ * kStepSeconds > kLongestPhaseSeconds + over_place_.y / kLoweringSpeed) {
        phase_ = Phase::Done;
    } else if (phase_ == Phase::Lifting) {
        lift(*body, bodies.world());
    } else if (phase_ == Phase::Carrying) {
        carry(*body, bodies.world());
    } else {
        lower(*body, bodies.world());
    }
}

void PutDown::lift_to(double height) {
    lift_height_ = height;
    phase_ = Phase::Lifting;
}

void PutDown::lift(const Body& body, PhysicsWorld& world) {
    // The body gathers speed, so that the knife has passed before it is far away.
    constexpr double kAcceleration = 7.0;
    constexpr double kLongestLiftSeconds = 0.4;
    const double seconds = steps_ * kStepSeconds;
    if (body.motion.pose.position.y >= lift_height_ || seconds > kLongestLiftSeconds)
        phase_ = Phase::Carrying;
    world.set_velocity(id_, {0.0, kAcceleration * seconds, 0.0}, glm::dvec3(0.0));
}

void PutDown::carry(const Body& body, PhysicsWorld& world) {
    constexpr double kArrived = 0.004;
    constexpr double kSlowTurn = 0.4;
    constexpr double kTumble = 9.0;
    glm::dvec3 gap = over_place_ - body.motion.pose.position;
    const glm::dvec3 spin = turn_towards(body.motion.pose.rotation * face_, {0.0, 1.0, 0.0});
    if (glm::length(gap) < kArrived && glm::length(spin) < kSlowTurn) {
        phase_ = tumbles_ ? Phase::Done : Phase::Lowering;
        steps_ = 0;
    }
    if (phase_ == Phase::Done)
        return world.set_velocity(id_, glm::dvec3(0.0), kTumble * Random(id_).vector());
    // The body stays high until it is nearly there, and so passes over what lies on the way.
    if (gap.y < 0.0) gap.y = std::min(0.0, gap.y + std::hypot(gap.x, gap.z));
    world.set_velocity(id_, steer_towards(gap), spin);
}

void PutDown::lower(const Body& body, PhysicsWorld& world) {
    // A body that has been slowed to this fraction of the speed it was given has landed.
    constexpr double kBlocked = 0.7;
    const bool has_landed = steps_ > 1 && -body.motion.velocity.y < kBlocked * kLoweringSpeed;
    if (has_landed) phase_ = Phase::Done;
    world.set_velocity(id_, {0.0, has_landed ? 0.0 : -kLoweringSpeed, 0.0}, glm::dvec3(0.0));
}

void PutDown::skip_carrying(std::vector<Body>& bodies) const {
    const auto body = std::ranges::find(bodies, id_, &Body::id);
    if (body == bodies.end() || phase_ > Phase::Carrying) return;
    body->previous = {over_place_, body->motion.pose.rotation};
    body->motion = {body->previous};
}

}  // namespace kerf
