#include "simulation/scene/cut_scene.hpp"

#include <utility>

#include "library/knife/swept_surface.hpp"
#include "simulation/scene/blade_hits.hpp"
#include "simulation/scene/carve_body.hpp"
#include "simulation/scene/cut_body.hpp"
#include "simulation/scene/dicing.hpp"
#include "simulation/scene/freeze_pose.hpp"
#include "simulation/scene/smash_body.hpp"

namespace kerf {
namespace {

// The rail becomes a body only to be cut, so it is the one target that has no id.
bool is_rail(const Body& target) {
    return target.id == 0;
}

std::vector<Body> targets_of(const Scene& scene, const Blade& blade) {
    std::vector<Body> targets;
    for (const Body& body : scene.bodies.all()) {
        if ((!scene.toss || TossGame::may_cut(body, scene.step_count)) && crosses(blade, body))
            targets.push_back(freeze_pose(body));
    }
    if (scene.rail.present() && crosses(blade, scene.rail.bent_mesh(), glm::dmat4(1.0)))
        targets.push_back(scene.rail.freeze());
    return targets;
}

// Freezing the rail is slow, so that waits until the stroke is known to pass over it.
std::vector<Body> targets_of(const Scene& scene, const Stroke& stroke) {
    const std::vector<Facet> facets = sweep_surface(line_of(stroke), sweep_of(stroke), stroke.width).facets;
    const auto is_near = [&](const glm::dvec3& centre, double radius) {
        return std::ranges::any_of(facets,
                                   [&](const Facet& facet) { return facet.may_reach(centre, radius); });
    };
    std::vector<Body> targets;
    for (const Body& body : scene.bodies.all()) {
        if (is_near(body.motion.pose.position, body.bounding_radius())) targets.push_back(freeze_pose(body));
    }
    const auto is_near_hull = [&](const ConvexHull& hull) {
        const Box box = bounds_of(hull);
        return is_near(box.centre(), glm::length(glm::dvec3(box.size())) / 2.0);
    };
    if (scene.rail.present() && std::ranges::any_of(scene.rail.hulls(), is_near_hull))
        targets.push_back(scene.rail.freeze());
    return targets;
}

void count_cut(Scene& scene, const Body& target) {
    ++scene.cuts;
    scene.last_cut_radius = target.bounding_radius();
}

void replace_by_pieces(Scene& scene, Index parent, std::vector<Body> pieces) {
    scene.bodies.remove(parent);
    for (Body& piece : pieces) {
        piece.born = scene.step_count;
        scene.bodies.add(std::move(piece));
    }
}

}  // namespace

void slice_scene(Scene& scene, const Blade& blade, bool is_local) {
    bool first = true;
    for (const Body& body : targets_of(scene, blade)) {
        auto [outcome, pieces] = is_local ? cut_body_locally(body, blade) : cut_body(body, blade.plane);
        if (outcome == Outcome::TooThin) ++scene.too_thin;
        if (outcome != Outcome::Cut) continue;
        if (first) count_cut(scene, body);
        // Of all that one swipe cuts, the lesson explains the largest loose body.
        if (first || (!is_rail(body) && body.volume > scene.last_cut->body.volume))
            scene.last_cut = {body, blade.plane, blade};
        first = false;
        if (is_rail(body)) scene.rail.set_cut(true);
        if (scene.toss) scene.toss->count_hit(body, scene.step_count);
        scene.juice.spray(pieces, blade.plane, glm::normalize(blade.to - blade.from));
        push_apart(pieces, blade.plane, kOpeningSpeed);
        replace_by_pieces(scene, body.id, std::move(pieces));
    }
}

void dice_in_scene(Scene& scene, const Body& body, std::span<const Plane> planes) {
    constexpr glm::dvec3 kSprayDirection(0.0, 0.5, 0.0);
    const Body frozen = freeze_pose(body);
    std::vector<Body> pieces = dice(frozen, planes);
    if (pieces.size() < 2) return;
    count_cut(scene, body);
    scene.last_cut = {frozen, planes[planes.size() / 2], std::nullopt};
    scene.juice.spray(pieces, scene.last_cut->plane, kSprayDirection);
    replace_by_pieces(scene, body.id, std::move(pieces));
}

void carve_scene(Scene& scene, const Stroke& stroke) {
    validate(stroke);
    // Everything is carved before anything changes, since one body can refuse the stroke.
    std::vector<std::pair<Body, BodyCutResult>> carved;
    for (const Body& body : targets_of(scene, stroke)) carved.emplace_back(body, carve_body(body, stroke));
    bool first = true;
    for (auto& [body, result] : carved) {
        if (result.outcome == Outcome::TooThin) ++scene.too_thin;
        if (result.outcome != Outcome::Cut) continue;
        if (std::exchange(first, false)) count_cut(scene, body);
        if (is_rail(body)) scene.rail.set_cut(true);
        scene.juice.spray(result.pieces, -0.5 * sweep_of(stroke).ray_at(body.motion.pose.position));
        push_out(result.pieces, stroke);
        replace_by_pieces(scene, body.id, std::move(result.pieces));
    }
}

void smash_in_scene(Scene& scene, const Body& body, const glm::dvec3& impact, std::size_t count) {
    std::vector<Body> pieces = smash_body(freeze_pose(body), impact, count, scene.step_count);
    if (pieces.size() < 2) return;
    count_cut(scene, body);
    scene.juice.spray(pieces, normalize_or(impact - body.motion.pose.position, glm::dvec3(0.0)));
    replace_by_pieces(scene, body.id, std::move(pieces));
}

}  // namespace kerf
