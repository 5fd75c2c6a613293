#include "simulation/tools/apply_cut.hpp"

#include "simulation/scene/freeze_pose.hpp"
#include "simulation/scene/seeds.hpp"

namespace kerf {
namespace {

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
        added += std::max(result.pieces.size() + result.taken.size(), std::size_t{1});
        if (!is_rail(target)) ++removed;
        if (target.car != kNone && scene.rail.settings().fit == Fit::None) added += target.car;
    }
    scene.bodies.require_room(added, removed);
}

void mark_as_cut(Body& piece, const Body& parent, std::uint64_t step) {
    piece.born = step;
    if (piece.asset->materials.cap.browning > 0.0F) piece.looks.expose(parent.shape.cut_count(), step);
}

std::vector<Index> add_pieces(Scene& scene, const Body& parent, std::vector<Body> pieces) {
    std::vector<Index> ids;
    for (Body& piece : pieces) {
        mark_as_cut(piece, parent, scene.step_count);
        ids.push_back(scene.bodies.add(std::move(piece)));
    }
    return ids;
}

}  // namespace

void note_cut(Scene& scene, const Body& target) {
    ++scene.cuts;
    const float wetness = target.asset->juice ? target.asset->materials.cap.gloss : 0.0F;
    scene.events.add({SceneEvent::Kind::Cut, scene.step_count, target.motion.pose.position, 0,
                      target.bounding_radius(), wetness, target.asset->density});
}

// All targets are cut before the scene changes, because one of them can refuse, and their pieces may not fit.
std::vector<MadeCut> apply_cut(Scene& scene, std::span<const Body> targets, const Cutter& cutter) {
    std::vector<PlannedCut> planned;
    for (const Body& target : targets) {
        const Body frozen = freeze_pose(target);
        planned.push_back({frozen, cut_round_seeds(frozen, cutter.cut)});
    }
    require_room_for(scene, planned);
    std::vector<MadeCut> made;
    std::vector<CarCut> of_cars;
    for (auto& [target, result] : planned) {
        if (result.outcome == Outcome::TooThin) ++scene.too_thin;
        if (result.outcome != Outcome::Cut) continue;
        if (made.empty()) note_cut(scene, target);
        scene.juice.spray(result.taken.empty() ? result.pieces : result.taken, cutter.spray);
        pass_on_water(target, result);
        if (cutter.part) cutter.part(target, result);
        if (target.car != kNone) of_cars.push_back({target.car, &result.pieces});
        made.push_back({target});
    }
    std::vector<Body> uncoupled = of_cars.empty() ? std::vector<Body>() : scene.rail.keep_front(of_cars);
    auto next = made.begin();
    for (auto& [target, result] : planned) {
        if (result.outcome != Outcome::Cut) continue;
        scene.bodies.remove(target.id);
        next->pieces = add_pieces(scene, target, std::move(result.pieces));
        (next++)->taken = add_pieces(scene, target, std::move(result.taken));
    }
    for (Body& car : uncoupled) scene.bodies.add(std::move(car));
    return made;
}

Index rebuild_body(Scene& scene, const Body& body, const Shape& shape, Collider collider) {
    Body rebuilt = piece_of(body, shape, std::move(collider));
    if (body.seeds) add_seeds(rebuilt, body.seeds->hidden, body.seeds->bared);
    rebuilt.motion.asleep = body.motion.asleep;
    rebuilt.is_held = body.is_held;
    rebuilt.water = body.water;
    rebuilt.slits = body.slits;
    mark_as_cut(rebuilt, body, scene.step_count);
    scene.bodies.remove(body.id);
    return scene.bodies.add(std::move(rebuilt));
}

bool has_knife_followed(const Scene& scene) {
    constexpr double kLeastSeconds = 0.12;
    return (scene.aim || !scene.sketch.points.empty()) &&
           static_cast<double>(scene.step_count - scene.stroke_start) * kStepSeconds > kLeastSeconds;
}

}  // namespace kerf
