#include "simulation/tools/smash.hpp"

#include "kerf/shatter.hpp"

namespace kerf {
namespace {

void scatter(const Body& parent, std::span<Body> pieces, const glm::dvec3& impact) {
    // Every fragment flies outward, and those near the impact fly faster. Both speeds are in metres a second.
    constexpr double kSpreadSpeed = 0.7;
    constexpr double kImpactSpeed = 1.3;
    const double radius = parent.bounding_radius();
    kick(pieces, [&](const Body& piece) {
        const glm::dvec3 outward = (piece.motion.pose.position - parent.motion.pose.position) / radius;
        const double nearness =
            std::max(0.0, 1.0 - glm::distance(piece.motion.pose.position, impact) / radius);
        return outward * (kSpreadSpeed + kImpactSpeed * nearness);
    });
}

}  // namespace

void smash_in_scene(Scene& scene, const Body& body, const glm::dvec3& impact, std::size_t count) {
    const glm::dvec3 local = glm::inverse(body.model_to_world()) * glm::dvec4(impact, 1.0);
    std::vector<glm::dvec3> sites;
    const auto cut = [&](const Body& whole) {
        if (sites.empty()) sites = random_sites(whole.shape, count, scene.step_count, local);
        BodyCutResult result{.shakes_seeds_out = true};
        // A cell is convex, so a fragment's hull stays inside its own cell.
        for (const Fragment& fragment : shatter(whole.shape, sites)) {
            result.pieces.push_back(piece_of(whole, fragment.shape, {own_hull(fragment.shape)}));
            result.pieces.back().separation_direction = glm::dvec3(0.0);
        }
        result.outcome = result.pieces.size() > 1 ? Outcome::Cut : Outcome::Missed;
        return result;
    };
    const auto part = [&](const Body& parent, BodyCutResult& result) {
        scatter(parent, result.pieces, impact);
    };
    apply_cut(scene, {&body, 1},
              {cut, part, normalize_or(impact - body.motion.pose.position, glm::dvec3(0.0))});
}

}  // namespace kerf
