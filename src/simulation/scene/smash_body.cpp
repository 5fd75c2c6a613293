#include "simulation/scene/smash_body.hpp"

#include "kerf/shatter.hpp"
#include "simulation/scene/cut_body.hpp"

namespace kerf {

std::vector<Body> smash_body(const Body& body, const glm::dvec3& impact, std::size_t count,
                             std::uint64_t seed) {
    // Every fragment flies outward, and those near the impact fly faster. Both speeds are in metres a second.
    constexpr double kSpreadSpeed = 0.7;
    constexpr double kImpactSpeed = 1.3;
    const glm::dvec3 local = glm::inverse(body.model_to_world()) * glm::dvec4(impact, 1.0);
    std::vector<Body> pieces;
    // A cell is convex, so a fragment's hull stays inside its own cell.
    for (const Fragment& fragment : shatter(body.shape, random_sites(body.shape, count, seed, local))) {
        pieces.push_back(piece_of(body, fragment.shape, {own_hull(fragment.shape)}));
        pieces.back().separation_direction = glm::dvec3(0.0);
    }
    const double radius = body.bounding_radius();
    kick(pieces, [&](const Body& piece) {
        const glm::dvec3 outward = (piece.motion.pose.position - body.motion.pose.position) / radius;
        const double nearness =
            std::max(0.0, 1.0 - glm::distance(piece.motion.pose.position, impact) / radius);
        return outward * (kSpreadSpeed + kImpactSpeed * nearness);
    });
    return pieces;
}

}  // namespace kerf
