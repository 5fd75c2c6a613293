#include "simulation/tools/lay_aside.hpp"

#include <numbers>
#include "content/props/board.hpp"
#include "content/props/kitchenware.hpp"

namespace kerf {
namespace {

// Returns how badly a place suits a piece: it should be free, near, well on the board, and not hidden.
double cost_of_place(const Scene& scene, const Body& piece, const glm::dvec3& place) {
    const double radius = 0.9 * piece.collider_radius;
    const auto overlap = [&](const glm::dvec3& centre, double other_radius) {
        return std::max(0.0, radius + other_radius - std::hypot(centre.x - place.x, centre.z - place.z));
    };
    double crowding = std::max(0.0, scene.scenery.wall() + piece.collider_radius - place.z);
    for (const Body& other : scene.bodies.all())
        crowding +=
            other.id == piece.id ? 0.0 : overlap(other.motion.pose.position, 0.9 * other.collider_radius);
    for (const PutDown& other : scene.put_downs) crowding += overlap(other.over_place(), radius);
    for (const glm::dvec2& bowl : scene.bowls) crowding += overlap({bowl.x, 0.0, bowl.y}, kBowlRadius);
    const double overhang = max_component(glm::max(
        glm::abs(glm::dvec2(place.x, place.z)) + 0.5 * radius - glm::dvec2(kBoard.high.x, kBoard.high.z),
        0.0));
    const glm::dvec3 offset = (place - piece.motion.pose.position) * glm::dvec3(1, 0, 1);
    const double toward_eye = glm::dot(offset, scene.camera.axes()[2]);
    return 12.0 * crowding + 3.0 * std::min(overhang, radius) + glm::length(offset) +
           std::max(0.5 * toward_eye, -1.5 * toward_eye);
}

glm::dvec3 place_beside(const Scene& scene, const Body& piece, double spacing) {
    constexpr int kDirections = 16;
    std::vector<std::pair<double, glm::dvec3>> places;
    for (const double radii : {2.0, 2.6, 3.4}) {
        for (int k = 0; k < kDirections; ++k) {
            const double angle = 2.0 * std::numbers::pi * k / kDirections;
            glm::dvec3 place = piece.motion.pose.position +
                               radii * spacing * glm::dvec3(std::cos(angle), 0.0, std::sin(angle));
            place.y = ground_height_at(place);
            places.emplace_back(cost_of_place(scene, piece, place), place);
        }
    }
    return std::ranges::min_element(places, {}, &std::pair<double, glm::dvec3>::first)->second;
}

}  // namespace

PutDown way_aside(const Scene& scene, const Body& piece, const glm::dvec3& face, double spacing) {
    return {piece.id, glm::inverse(piece.motion.pose.rotation) * face, place_beside(scene, piece, spacing),
            scene.bodies.all()};
}

}  // namespace kerf
