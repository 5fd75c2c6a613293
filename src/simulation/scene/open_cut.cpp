#include "simulation/scene/open_cut.hpp"

#include <numbers>
#include "content/props/board.hpp"
#include "content/props/kitchenware.hpp"
#include "library/geometry/plane.hpp"

namespace kerf {
namespace {

Plane facing_up(const Plane& plane) {
    return plane.normal.y > 0.0 ? plane : Plane{-plane.normal, -plane.distance};
}

bool lies_above(const Body& piece, const Plane& plane) {
    return signed_distance(plane, piece.motion.pose.position) > 0.0;
}

// Returns how badly a place suits a piece: it should be free, near, well on the board, and not hidden.
double cost_of_place(const Scene& scene, const Body& lid, const glm::dvec3& place) {
    const double radius = 0.9 * lid.collider_radius;
    const auto overlap = [&](const glm::dvec3& centre, double other_radius) {
        return std::max(0.0, radius + other_radius - std::hypot(centre.x - place.x, centre.z - place.z));
    };
    double crowding = std::max(0.0, scene.scenery.wall() + lid.collider_radius - place.z);
    for (const Body& other : scene.bodies.all())
        crowding +=
            other.id == lid.id ? 0.0 : overlap(other.motion.pose.position, 0.9 * other.collider_radius);
    for (const PutDown& other : scene.put_downs) crowding += overlap(other.over_place(), radius);
    for (const glm::dvec2& bowl : scene.bowls) crowding += overlap({bowl.x, 0.0, bowl.y}, kBowlRadius);
    const double overhang = max_component(glm::max(
        glm::abs(glm::dvec2(place.x, place.z)) + 0.5 * radius - glm::dvec2(kBoard.high.x, kBoard.high.z),
        0.0));
    const glm::dvec3 offset = (place - lid.motion.pose.position) * glm::dvec3(1, 0, 1);
    return 12.0 * crowding + 3.0 * std::min(overhang, radius) + glm::length(offset) +
           0.5 * std::abs(glm::dot(offset, scene.camera.axes()[2]));
}

glm::dvec3 place_for_lid(const Scene& scene, const Body& lid, double spacing) {
    constexpr int kDirections = 16;
    std::vector<std::pair<double, glm::dvec3>> places;
    for (const double radii : {2.0, 2.6, 3.4}) {
        for (int k = 0; k < kDirections; ++k) {
            const double angle = 2.0 * std::numbers::pi * k / kDirections;
            glm::dvec3 place = lid.motion.pose.position +
                               radii * spacing * glm::dvec3(std::cos(angle), 0.0, std::sin(angle));
            place.y = ground_height_at(place);
            places.emplace_back(cost_of_place(scene, lid, place), place);
        }
    }
    return std::ranges::min_element(places, {}, &std::pair<double, glm::dvec3>::first)->second;
}

}  // namespace

void turn_faces_to_eye(std::span<Body> pieces, const Blade& blade) {
    // This is the speed of a piece's rim, in metres a second. A small piece turns no faster than the limit.
    constexpr double kRimSpeed = 0.22;
    constexpr double kFastestTurn = 4.5;
    if (pieces.size() < 2) return;
    for (Body& piece : pieces) {
        const glm::dvec3 face = lies_above(piece, blade.plane) ? -blade.plane.normal : blade.plane.normal;
        const glm::dvec3 to_eye = glm::normalize(blade.eye - piece.motion.pose.position);
        piece.motion.angular_velocity +=
            glm::cross(face, to_eye) * std::min(kRimSpeed / piece.collider_radius, kFastestTurn);
    }
}

bool leaves_a_lid(const Body& parent, std::span<const Body> pieces, const Plane& plane) {
    constexpr double kLeastLevel = 0.62;
    constexpr double kFastestRest = 0.4;
    const auto upper =
        std::ranges::count_if(pieces, [&](const Body& piece) { return lies_above(piece, facing_up(plane)); });
    return std::abs(plane.normal.y) > kLeastLevel && glm::length(parent.motion.velocity) < kFastestRest &&
           !parent.is_frozen_pose && upper > 0 && upper < std::ssize(pieces);
}

void lift_lid(Scene& scene, std::size_t piece_count, const Plane& plane) {
    const Plane level = facing_up(plane);
    const std::span<const Body> all = scene.bodies.all();
    const Body& lid = *std::ranges::max_element(
        all.last(std::min(piece_count, all.size())), {},
        [&](const Body& piece) { return lies_above(piece, level) ? piece.mass : 0.0; });
    lay_aside(scene, lid, -level.normal, lid.collider_radius);
}

void lay_aside(Scene& scene, const Body& piece, const glm::dvec3& face, double spacing) {
    PutDown put_down(piece.id, glm::inverse(piece.motion.pose.rotation) * face,
                     place_for_lid(scene, piece, spacing), scene.bodies.all());
    put_down.lift_to(piece.motion.pose.position.y + 0.7 * piece.collider_radius);
    scene.put_downs.push_back(put_down);
}

}  // namespace kerf
