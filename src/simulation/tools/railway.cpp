#include "simulation/tools/railway.hpp"

#include <algorithm>
#include <utility>

#include "content/props/board.hpp"
#include "content/props/kitchenware.hpp"
#include "content/props/railway.hpp"
#include "library/geometry/plane.hpp"
#include "simulation/rail/railway_parts.hpp"
#include "simulation/tools/apply_cut.hpp"

namespace kerf {
namespace {

// Returns the stretch that is to go at each place where the stroke passes over the middle of the rails.
std::vector<glm::dvec2> stretches_under(const Rail& rail, const Blade& blade) {
    constexpr double kHalfGap = 0.045;
    const auto point_at = [&](double distance) {
        const Frame frame = rail.path()->frame_at(distance);
        return frame.position + kRailTop / 2.0 * frame.up;
    };
    const std::vector<glm::dvec2> laid = laid_stretches(rail);
    std::vector<glm::dvec2> found;
    for (const glm::dvec2& length : collider_lengths(rail)) {
        const double from = signed_distance(blade.plane, point_at(length.x));
        const double to = signed_distance(blade.plane, point_at(length.y));
        if ((from > 0.0) == (to > 0.0)) continue;
        const double distance = glm::mix(length.x, length.y, from / (from - to));
        const auto is_beyond = [&](const Plane& border) {
            return signed_distance(border, point_at(distance)) < 0.0;
        };
        if (std::ranges::any_of(blade.borders(), is_beyond)) continue;
        const glm::dvec2 own = *std::ranges::min_element(laid, {}, [&](const glm::dvec2& stretch) {
            return std::abs(glm::clamp(distance, stretch.x, stretch.y) - distance);
        });
        const double start = std::max({distance - kHalfGap, own.x, found.empty() ? 0.0 : found.back().y});
        if (start < distance) found.emplace_back(start, std::min(distance + kHalfGap, own.y));
    }
    return found;
}

// The load gets the motion that it would have as a part of its wagon, and then goes its own way.
void derail(Scene& scene, double speed) {
    constexpr double kTipping = 6.5;
    const Rail before = scene.rail;
    std::vector<Body> cars = before.freeze([](const Car& /*car*/) { return true; });
    scene.bodies.require_room(cars.size());
    RailDamage damage = before.damage();
    damage.is_gone = true;
    scene.rail.set_damage(std::move(damage));
    scene.rail.follow_with_collider(scene.bodies.world());
    for (Body& body : cars) {
        const Car& car = before.cars()[std::exchange(body.car, kNone)];
        const Frame frame =
            before.path()->frame_at(before.shift().z + car.z + (car.bogies.x + car.bogies.y) / 2.0);
        // It tips towards the viewer, who can then see into the wagons.
        const double way = glm::dot(frame.side(), scene.camera.axes()[2]) > 0.0 ? 1.0 : -1.0;
        body.motion.velocity = speed * frame.tangent + 0.2 * way * frame.side() + 0.55 * frame.up;
        body.motion.angular_velocity = -way * kTipping * frame.tangent;
        body.born = scene.step_count;
    }
    for (const Wagon& wagon : before.wagons()) {
        const Body& car = *std::ranges::min_element(cars, {}, [&](const Body& one) {
            return glm::distance(one.motion.pose.position, wagon.pose.position);
        });
        for (const Body& load : scene.bodies.all()) {
            if (wagon.holds(load.motion.pose.position) && !load.is_held)
                scene.bodies.world().set_velocity(load.id, car.velocity_at(load.motion.pose.position),
                                                  car.motion.angular_velocity);
        }
    }
    for (Body& body : cars) scene.bodies.add(std::move(body));
}

// Returns the part of its travel after which the train's leading wheels are over a gap.
std::optional<double> travel_to_gap(const Rail& rail, double from, double travel) {
    if (!rail.has_railway() || rail.settings().fit != Fit::None || !rail.settings().profile.empty())
        return std::nullopt;
    const double length = rail.path()->length();
    const Box& train = rail.straight_bounds();
    const double middle = from + static_cast<double>(train.centre().z);
    const double reach = 0.45 * static_cast<double>(train.size().z);
    const double way = travel < 0.0 ? -1.0 : 1.0;
    std::optional<double> nearest;
    for (const glm::dvec2& gap : rail.damage().gaps) {
        double ahead = way * ((gap.x + gap.y) / 2.0 * length - middle) + reach;
        if (rail.track().closed) ahead -= std::floor(ahead / length) * length;
        const double needed = std::max(ahead - 2.0 * reach, 0.0);
        if (ahead >= 0.0 && needed <= std::abs(nearest.value_or(travel))) nearest = way * needed;
    }
    return nearest;
}

// Returns where the gate is, measured along the track from the middle of a wagon.
double gate_from(const Rail& rail, const Wagon& wagon) {
    const double length = rail.path()->length();
    const double ahead = rail.settings().gate_t * length - rail.shift().z - wagon.z;
    return rail.track().closed ? std::remainder(ahead, length) : ahead;
}

// A body that reaches only a little past the plane is spared, so that a second pass shaves off no films.
void cut_load(Scene& scene, const Wagon& wagon, int axis, double place,
              const std::function<bool(const BoxOf<glm::dvec3>&)>& is_wanted) {
    const glm::dmat3 axes = glm::mat3_cast(wagon.pose.rotation);
    const glm::dvec3 origin = wagon.pose.position * axes;
    const double margin = 0.3 * scene.rail.settings().gate_pitch;
    std::vector<Body> targets;
    for (const Body& body : scene.bodies.all()) {
        if (!wagon.holds(body.motion.pose.position) || body.is_held) continue;
        const BoxOf<glm::dvec3> seen = body.world_bounds(axes);
        const BoxOf<glm::dvec3> bounds{seen.low - origin, seen.high - origin};
        if (bounds.low[axis] + margin < place && place < bounds.high[axis] - margin && is_wanted(bounds))
            targets.push_back(body);
    }
    const Plane plane{axes[axis], origin[axis] + place};
    // A slice tips forward, which shows its face and makes room for the next.
    const auto part = [&](const Body& /*parent*/, BodyCutResult& result) {
        for (Body& piece : result.pieces) {
            if (axis != 2 || signed_distance(plane, piece.motion.pose.position) < 0.0) continue;
            piece.motion.velocity += 0.12 * axes[2];
            piece.motion.angular_velocity += 0.12 / piece.collider_radius * axes[0];
        }
        if (axis == 0) push_apart(result.pieces, plane, 0.05);
    };
    apply_cut(scene, targets, {[&](const Body& body) { return cut_body(body, plane); }, part, -axes[1]});
}

// The gate has moved back along the wagon from `from` to `to`. The cuts belong to places of the wagon, so one
// jump of t makes the same ones as many small steps.
void pass_gate(Scene& scene, const Wagon& wagon, double from, double to) {
    const Gate gate = scene.rail.settings().gate;
    const double pitch = scene.rail.settings().gate_pitch;
    if (to > static_cast<double>(wagon.load.high.z) || from < static_cast<double>(wagon.load.low.z)) return;
    const auto has_arrived = [&](const BoxOf<glm::dvec3>& body) {
        return body.high.z > to && body.low.z < from;
    };
    const auto places = [&](int axis, double least, double most) {
        std::vector<double> all;
        for (auto k = static_cast<int>(std::floor(std::min<double>(most, wagon.load.high[axis]) / pitch));
             k * pitch > std::max<double>(least, wagon.load.low[axis]); --k)
            all.push_back(k * pitch);
        return all;
    };
    if (gate == Gate::Blade) return cut_load(scene, wagon, 0, 0.0, has_arrived);
    for (const double z : places(2, to, from)) {
        cut_load(scene, wagon, 2, z, [](const auto& /*body*/) { return true; });
        for (int axis = 0; gate == Gate::Dicer && axis < 2; ++axis) {
            for (const double place : places(axis, -HUGE_VAL, HUGE_VAL))
                cut_load(scene, wagon, axis, place, [&](const auto& body) {
                    return std::abs(body.centre().z - z) < 1.1 * pitch && body.size().z < 1.6 * pitch;
                });
        }
    }
}

}  // namespace

void part_railway(Scene& scene, const Blade& blade) {
    constexpr double kDensity = 1500.0;
    const std::vector<glm::dvec2> stretches = stretches_under(scene.rail, blade);
    if (stretches.empty()) return;
    RailDamage damage = scene.rail.damage();
    std::vector<Body> lengths;
    for (const glm::dvec2& stretch : stretches) {
        // The length is a little shorter than its gap, so that it does not jam there.
        const glm::dvec2 shorter =
            glm::mix(glm::dvec2(stretch.x), glm::dvec2(stretch.y), glm::dvec2(0.08, 0.92));
        Mesh mesh = railway_mesh(shorter.x, shorter.y);
        scene.rail.path()->bend(mesh.vertices, glm::dvec3(0.0));
        lengths.push_back(frozen_body(std::move(mesh), scene.models->get(kRailwayName)->materials,
                                      {railway_hull(scene.rail.patched_path(), shorter)}, kDensity));
        damage.gaps.push_back(glm::clamp(stretch / scene.rail.path()->length(), 0.0, 1.0));
    }
    const glm::dvec3 along = glm::normalize(blade.to - blade.from);
    const auto cut = [&](const Body& length) {
        const BodyCutResult result = cut_body(length, blade.plane);
        return result.outcome == Outcome::Cut ? result : BodyCutResult{Outcome::Cut, {length}};
    };
    const auto part = [&](const Body& length, BodyCutResult& result) {
        const auto own = std::ranges::find(lengths, length.asset, &Body::asset) - lengths.begin();
        const glm::dvec2& stretch = stretches[static_cast<std::size_t>(own)];
        const Frame frame = scene.rail.path()->frame_at((stretch.x + stretch.y) / 2.0);
        const glm::dvec3 aside =
            frame.side() * (glm::dot(frame.side(), length.motion.pose.position) > 0.0 ? 1.0 : -1.0);
        for (Body& piece : result.pieces) {
            piece.motion.velocity = 0.9 * frame.up + 0.6 * aside;
            piece.motion.angular_velocity =
                5.0 * std::copysign(1.0, signed_distance(blade.plane, piece.motion.pose.position)) * frame.up;
        }
        push_apart(result.pieces, blade.plane, 0.08);
    };
    apply_cut(scene, lengths, {cut, part, along});
    scene.rail.set_damage(std::move(damage));
}

void follow_train(Scene& scene) {
    Rail& rail = scene.rail;
    const double from = std::exchange(scene.checked_t, rail.t());
    if (!rail.present() || (rail.damage().gaps.empty() && rail.settings().gate == Gate::None)) return;
    // A change of nearly the whole range is a step over the place where t starts again.
    const double change = rail.t() - from;
    const double length = rail.path()->length();
    const double wrapped = rail.track().closed ? std::remainder(change, 1.0) : 0.0;
    double travel =
        length *
        (std::abs(change) > 0.95 && (rail.track().closed || rail.settings().playing) ? wrapped : change);

    const std::optional<double> to_gap = travel_to_gap(rail, from * length, travel);
    if (to_gap) {
        travel = *to_gap;
        scene.checked_t = from + travel / length;
        if (rail.track().closed) scene.checked_t -= std::floor(scene.checked_t);
        rail.set_t(scene.checked_t);
        scene.catch_up();
    }
    for (const Wagon& wagon :
         rail.settings().gate != Gate::None && travel > 0.0 ? rail.wagons() : std::vector<Wagon>()) {
        for (const double lap : {0.0, length}) {
            const double gate = gate_from(rail, wagon) - lap;
            if (lap == 0.0 || rail.track().closed) pass_gate(scene, wagon, gate + travel, gate);
        }
    }
    if (to_gap) derail(scene, std::copysign(std::clamp(std::abs(travel) / kStepSeconds, 0.3, 0.7), travel));
}

double gate_drop(const Rail& rail) {
    constexpr double kRamp = 0.012;
    double drop = 0.0;
    for (const Wagon& wagon : rail.wagons()) {
        const double gate = gate_from(rail, wagon);
        const double within =
            glm::smoothstep(0.0, kRamp, static_cast<double>(wagon.load.high.z) - std::abs(gate));
        const double from_cut = std::abs(std::remainder(gate / rail.settings().gate_pitch, 1.0));
        drop = std::max(drop, within * (rail.settings().gate == Gate::Slicer ? 1.0 - 1.2 * from_cut : 1.0));
    }
    return drop;
}

std::vector<Obstacle> obstacles_of(const Scene& scene) {
    constexpr double kCrumb = 0.015;
    std::vector<Obstacle> obstacles{{{kBoard.low, kBoard.high}}};
    for (const glm::dvec2& peg : scene.pegs) obstacles.push_back({{peg_at(peg).low, peg_at(peg).high}});
    for (const glm::dvec2& bowl : scene.bowls) {
        BoxOf<glm::dvec3> bounds;
        for (const ConvexHull& hull : bowl_hulls()) {
            for (const glm::vec3& corner : hull) bounds.add(on_ground(bowl) + glm::dvec3(corner));
        }
        obstacles.push_back({bounds, true});
    }
    const std::vector<Wagon> wagons = scene.rail.wagons();
    for (const Body& body : scene.bodies.all()) {
        const bool is_carried = std::ranges::any_of(
            wagons, [&](const Wagon& wagon) { return wagon.holds(body.motion.pose.position); });
        if (!is_carried && body.collider_radius > kCrumb && body.asset->name != kFrozenRail)
            obstacles.push_back({body.world_bounds(), true});
    }
    return obstacles;
}

}  // namespace kerf
