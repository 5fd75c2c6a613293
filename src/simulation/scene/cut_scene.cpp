#include "simulation/scene/cut_scene.hpp"

#include <utility>

#include "library/geometry/swept_surface.hpp"
#include "simulation/scene/blade_hits.hpp"
#include "simulation/scene/carve_body.hpp"
#include "simulation/scene/cut_body.hpp"
#include "simulation/scene/dicing.hpp"
#include "simulation/scene/freeze_pose.hpp"
#include "simulation/scene/open_cut.hpp"
#include "simulation/scene/scoop_body.hpp"
#include "simulation/scene/smash_body.hpp"

namespace kerf {
namespace {

// The rail becomes a body only to be cut, so it is the one target that has no id.
bool is_rail(const Body& target) {
    return target.id == 0;
}

bool may_cut_rail(const Scene& scene, const std::vector<Body>& other_targets) {
    return scene.rail.present() && (!scene.rail.has_railway() || other_targets.empty());
}

std::vector<Body> targets_of(const Scene& scene, const Blade& blade) {
    std::vector<Body> targets;
    for (const Body& body : scene.bodies.all()) {
        if ((!scene.toss || scene.toss->may_cut(body, scene.step_count)) && crosses(blade, body))
            targets.push_back(freeze_pose(body));
    }
    if (may_cut_rail(scene, targets) && crosses(blade, scene.rail.bent_mesh(), glm::dmat4(1.0)))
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
    if (may_cut_rail(scene, targets) && std::ranges::any_of(scene.rail.hulls(), is_near_hull))
        targets.push_back(scene.rail.freeze());
    return targets;
}

// A target, and what a cut would make of it. All targets are cut before the scene changes, because one of
// them can refuse a stroke, and because their pieces may not fit.
struct PlannedCut {
    Body target;
    BodyCutResult result;
};

void require_room_for(const Scene& scene, std::span<const PlannedCut> cuts) {
    std::size_t added = 0;
    std::size_t removed = 0;
    for (const auto& [target, result] : cuts) {
        if (result.outcome != Outcome::Cut) continue;
        // A wide stroke may leave no pieces, but that body might be removed only after the others have grown.
        added += std::max(result.pieces.size(), std::size_t{1});
        if (!is_rail(target)) ++removed;
    }
    scene.bodies.require_room(added, removed);
}

void count_cut(Scene& scene, const Body& target) {
    ++scene.cuts;
    const float wetness = target.asset->juice ? target.asset->materials.cap.gloss : 0.0F;
    scene.events.add({SceneEvent::Kind::Cut, scene.step_count, target.motion.pose.position, 0,
                      target.bounding_radius(), wetness, target.asset->density});
}

void replace_by_pieces(Scene& scene, Index parent, std::vector<Body> pieces) {
    scene.bodies.remove(parent);
    for (Body& piece : pieces) {
        piece.born = scene.step_count;
        scene.bodies.add(std::move(piece));
    }
}

void slice_in_share_game(Scene& scene, ShareGame& game, const Blade& blade) {
    const ShareGame::Split split = game.cut(scene.bodies, blade, scene.step_count);
    if (split.pieces.empty()) return;
    count_cut(scene, split.parents.front());
    scene.juice.spray(std::span(split.pieces).first(1), blade.plane, glm::normalize(blade.to - blade.from));
    scene.knife = pass_along(blade, split.parents, scene.step_count);
}

// Returns false for a bomb, which bursts instead of being sliced.
bool score_in_toss_game(Scene& scene, TossGame& game, const Body& body, const Blade& blade) {
    constexpr std::size_t kBombFragments = 16;
    game.count_hit(body, scene.step_count, scene.events);
    if (body.born == 0) scene.juice.splat(body, glm::normalize(blade.to - blade.from));
    if (!game.is_bomb(body)) return true;
    replace_by_pieces(scene, body.id,
                      smash_body(body, body.motion.pose.position, kBombFragments, scene.step_count));
    return false;
}

void part_pieces(Scene& scene, const Body& parent, std::vector<Body> pieces, const Blade& blade, bool opens) {
    const std::size_t count = pieces.size();
    const bool has_lid =
        opens && !scene.toss && !is_rail(parent) && leaves_a_lid(parent, pieces, blade.plane);
    if (!has_lid) push_apart(pieces, blade.plane);
    if (!has_lid && opens && !is_rail(parent)) turn_faces_to_eye(pieces, blade);
    replace_by_pieces(scene, parent.id, std::move(pieces));
    if (has_lid) lift_lid(scene, count, blade.plane);
}

}  // namespace

void slice_scene(Scene& scene, const Blade& blade, const SliceOptions& options) {
    if (scene.share) return slice_in_share_game(scene, *scene.share, blade);
    std::vector<PlannedCut> cuts;
    for (const Body& body : targets_of(scene, blade))
        cuts.push_back(
            {body, options.is_local ? cut_body_locally(body, blade) : cut_body(body, blade.plane)});
    require_room_for(scene, cuts);
    std::vector<Body> parents;
    for (auto& [body, result] : cuts) {
        auto& [outcome, pieces] = result;
        if (outcome == Outcome::TooThin) ++scene.too_thin;
        if (outcome != Outcome::Cut || (scene.toss && !score_in_toss_game(scene, *scene.toss, body, blade)))
            continue;
        if (parents.empty()) count_cut(scene, body);
        // Of all that one swipe cuts, the lesson explains the largest loose body.
        if (parents.empty() || (!is_rail(body) && body.volume > scene.last_cut->body.volume))
            scene.last_cut = {body, blade.plane, blade};
        parents.push_back(body);
        if (is_rail(body)) scene.rail.set_cut(true);
        scene.juice.spray(pieces, blade.plane, glm::normalize(blade.to - blade.from));
        part_pieces(scene, body, std::move(pieces), blade, options.opens);
    }
    if (parents.empty()) return;
    scene.knife = pass_along(blade, parents, scene.step_count);
    scene.last_carve.reset();
}

void dice_in_scene(Scene& scene, const Body& body, std::span<const Plane> planes) {
    if (scene.share) return;
    constexpr glm::dvec3 kSprayDirection(0.0, 0.5, 0.0);
    const Body frozen = freeze_pose(body);
    std::vector<Body> pieces = dice(frozen, planes);
    if (pieces.size() < 2) return;
    scene.bodies.require_room(pieces.size(), 1);
    count_cut(scene, body);
    scene.last_cut = {frozen, planes[planes.size() / 2], std::nullopt};
    scene.last_carve.reset();
    scene.knife = pass_along(planes, body, scene.step_count);
    scene.juice.spray(pieces, scene.last_cut->plane, kSprayDirection);
    replace_by_pieces(scene, body.id, std::move(pieces));
}

void carve_scene(Scene& scene, const Stroke& stroke) {
    validate(stroke);
    if (scene.share) return;
    std::vector<PlannedCut> cuts;
    for (const Body& body : targets_of(scene, stroke)) cuts.push_back({body, carve_body(body, stroke)});
    require_room_for(scene, cuts);
    bool first = true;
    for (auto& [body, result] : cuts) {
        if (result.outcome == Outcome::TooThin) ++scene.too_thin;
        if (result.outcome != Outcome::Cut) continue;
        if (first && stroke.eye) scene.knife = pass_along(stroke, *stroke.eye, body, scene.step_count);
        if (first || body.volume > scene.last_carve->body.volume) scene.last_carve = {body, stroke};
        if (std::exchange(first, false)) count_cut(scene, body);
        if (is_rail(body)) scene.rail.set_cut(true);
        scene.juice.spray(result.pieces, -0.5 * sweep_of(stroke).ray_at(body.motion.pose.position));
        push_out(result.pieces, stroke);
        replace_by_pieces(scene, body.id, std::move(result.pieces));
    }
}

void smash_in_scene(Scene& scene, const Body& body, const glm::dvec3& impact, std::size_t count) {
    if (scene.share) return;
    std::vector<Body> pieces = smash_body(freeze_pose(body), impact, count, scene.step_count);
    if (pieces.size() < 2) return;
    scene.bodies.require_room(pieces.size(), 1);
    count_cut(scene, body);
    scene.juice.spray(pieces, normalize_or(impact - body.motion.pose.position, glm::dvec3(0.0)));
    replace_by_pieces(scene, body.id, std::move(pieces));
}

void scoop_in_scene(Scene& scene, const Body& body, const glm::dvec3& centre, double radius) {
    if (scene.share) return;
    auto [outcome, pieces, outward] = scoop_body(freeze_pose(body), centre, radius);
    if (outcome == Outcome::TooThin) ++scene.too_thin;
    if (outcome != Outcome::Cut) return;
    scene.bodies.require_room(pieces.size(), 1);
    const double spacing = radius + body.collider_radius / 2.0;
    count_cut(scene, body);
    scene.juice.spray(std::span(pieces).first(1), 0.3 * outward);
    replace_by_pieces(scene, body.id, std::move(pieces));
    if (!scene.toss) lay_aside(scene, scene.bodies.all().back(), -outward, spacing);
}

}  // namespace kerf
