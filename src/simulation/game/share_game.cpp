#include "simulation/game/share_game.hpp"

#include <numbers>
#include "content/props/board.hpp"
#include "content/props/game_props.hpp"
#include "library/geometry/plane.hpp"
#include "simulation/scene/blade_hits.hpp"
#include "simulation/scene/placement.hpp"
#include "simulation/tools/apply_cut.hpp"

namespace kerf {
namespace {

// These times count from a fruit's last cut.
constexpr std::uint64_t kTakeOff = steps_in(0.35);
constexpr std::uint64_t kLanding = steps_in(1.05);
constexpr std::uint64_t kNextFruit = steps_in(3.8);

constexpr double kWorstError = 0.1;
constexpr double kNeedleSwing =
    120.0;  // The needle turns this far at the worst error, and rests a little beyond.

// Returns the direction that points down once the portion has rolled as far as it would from `down`. It
// rolls for as long as that lowers its centre of mass.
glm::dvec3 resting_direction(const std::vector<const Body*>& bodies, glm::dvec3 down) {
    constexpr double kStepAngle = 0.12;
    constexpr int kMostSteps = 40;
    glm::dvec4 moment(0.0);
    std::vector<glm::vec3> corners;
    for (const Body* body : bodies) {
        moment += body->mass * glm::dvec4(body->motion.pose.position, 1.0);
        for (const glm::vec3& point : sample_points(body->shape.mesh()))
            corners.emplace_back(body->model_to_world() * glm::dvec4(point, 1.0));
    }
    const auto height_with = [&](const glm::dvec3& direction) {
        double height = 0.0;
        for (const glm::dvec3 corner : corners)
            height = std::max(height, glm::dot(corner - glm::dvec3(moment) / moment.w, direction));
        return height;
    };
    for (int step = 0; step < kMostSteps; ++step) {
        std::vector<glm::dvec3> choices{down};
        for (int k = 0; k < 8; ++k)
            choices.push_back(glm::normalize(
                down +
                kStepAngle * (glm::angleAxis(k * std::numbers::pi / 4.0, down) * perpendicular(down))));
        const glm::dvec3 best = *std::ranges::min_element(choices, {}, height_with);
        if (std::exchange(down, best) == best) break;
    }
    return down;
}

// A portion is laid with its face up. If it would not stay so, it lies on its side and faces the player.
glm::dquat turn_for_showing(const std::vector<const Body*>& bodies, const glm::dvec3& face) {
    const glm::dquat laid(resting_direction(bodies, -face), glm::dvec3(0.0, -1.0, 0.0));
    const glm::dvec3 shown = laid * face;
    return glm::angleAxis(-std::atan2(shown.x, shown.z), glm::dvec3(0.0, 1.0, 0.0)) * laid;
}

}  // namespace

int points_for_shares(std::span<const double> shares) {
    double worst = 0.0;
    for (const double share : shares)
        worst = std::max(worst, std::abs(share - 1.0 / static_cast<double>(shares.size())));
    return static_cast<int>(std::lround(100.0 * std::max(0.0, 1.0 - worst / kWorstError)));
}

ShareGame::ShareGame(std::vector<ModelAssetPtr> fruit, const GameSetup& setup)
    : fruit_(std::move(fruit)), random_(setup.seed) {
    constexpr double kSpacing = 0.225;
    const int count = setup.mode == GameMode::Thirds ? 3 : 2;
    for (int k = 0; k < count; ++k)
        scales_.push_back({{kSpacing * (k - (count - 1) / 2.0), kBoardTop, -0.13}});
}

void ShareGame::serve(BodySet& bodies) {
    // Every fruit is served at a size that suits the scales.
    constexpr double kLeastSize = 0.11;
    constexpr double kMostSize = 0.21;
    while (!bodies.all().empty()) bodies.remove(bodies.all().back().id);
    flights_.clear();
    for (Scales& scales : scales_) scales = {scales.position, 0.0, 0.0, -1.25 * kNeedleSwing};
    const std::size_t chosen = random_.below(fruit_.size());
    const ModelAssetPtr fruit = fruit_[chosen];
    if (fruit_.size() > 1) fruit_.erase(fruit_.begin() + static_cast<std::ptrdiff_t>(chosen));
    const auto size = static_cast<double>(max_component(bounds_of(fruit->shape.mesh()).size()));
    // An upright fruit would be halved by any stroke down its middle, so it is laid on its side.
    const glm::dvec3 lie =
        fruit->rest_rotation == glm::dvec3(0.0) ? glm::dvec3(0, 0, 70) : fruit->rest_rotation;
    const glm::dvec3 turn = lie + glm::dvec3(0.0, random_.between(-35.0, 35.0), 0.0);
    const double scale = std::clamp(size, kLeastSize, kMostSize) / size;
    const Body whole = place_body(fruit, {glm::dvec2(0.0, 0.11), turn, glm::dvec3(scale)}, {});
    // A stone could not be shared fairly, so the fruit is served as one solid.
    const Body body = piece_of(whole, whole.shape, *whole.collider);
    fruit_grams_ = 1000.0 * body.mass / (scale * scale * scale);
    portions_ = {{{bodies.add(body)}, body.volume}};
}

void ShareGame::cut(Scene& scene, const Blade& blade) {
    constexpr double kHalfGap = 0.004;
    BodySet& bodies = scene.bodies;
    const auto volume_if_hit = [&](const Portion& portion) {
        return std::ranges::any_of(portion.bodies, [&](Index id) { return crosses(blade, *bodies.find(id)); })
                   ? portion.volume
                   : 0.0;
    };
    const auto target = std::ranges::max_element(portions_, {}, volume_if_hit);
    if (cuts_left() == 0 || target == portions_.end() || volume_if_hit(*target) == 0.0) return;
    std::vector<Body> parents;
    for (const Index id : target->bodies) parents.push_back(*bodies.find(id));
    const auto slice = [&](const Body& body) { return cut_body(body, blade.plane); };
    const std::vector<MadeCut> made =
        apply_cut(scene, parents, {slice, {}, glm::normalize(blade.to - blade.from)});
    if (made.empty()) return;
    std::vector<Index> ids = target->bodies;
    for (const MadeCut& one : made) {
        std::erase(ids, one.parent.id);
        append_range(ids, std::span(one.pieces));
    }
    std::array<Portion, 2> sides{{{.face = blade.plane.normal}, {.face = -blade.plane.normal}}};
    for (const Index id : ids) {
        const Body& piece = *bodies.find(id);
        Portion& side = sides[signed_distance(blade.plane, piece.motion.pose.position) > 0.0 ? 1 : 0];
        side.volume += piece.volume;
        side.bodies.push_back(id);
        bodies.move(id, {piece.motion.pose.position - kHalfGap * side.face, piece.motion.pose.rotation});
    }
    *target = sides[0];
    portions_.push_back(sides[1]);
    last_cut_ = scene.step_count;
    if (!has_knife_followed(scene)) scene.knife = pass_along(blade, parents, scene.step_count);
}

void ShareGame::plan_flights(const BodySet& bodies) {
    std::ranges::stable_sort(portions_, {}, [&](const Portion& portion) {
        return bodies.find(portion.bodies.front())->motion.pose.position.x;
    });
    for (std::size_t k = 0; k < portions_.size(); ++k) {
        std::vector<const Body*> parts;
        for (const Index id : portions_[k].bodies) parts.push_back(bodies.find(id));
        const glm::dquat turn = turn_for_showing(parts, portions_[k].face);
        BoxOf<glm::dvec3> extent;
        for (const Body* part : parts) extent.add(part->world_bounds(glm::mat3_cast(glm::inverse(turn))));
        const glm::dvec3 shift =
            scales_[k].position +
            glm::dvec3(-extent.centre().x, kPanHeight - extent.low.y, -extent.centre().z);
        for (const Body* part : parts) {
            const Pose& pose = part->motion.pose;
            flights_.push_back({part->id, pose, {turn * pose.position + shift, turn * pose.rotation}});
        }
    }
}

void ShareGame::weigh(std::uint64_t now, SceneEvents& events) {
    double whole = 0.0;
    for (const Portion& portion : portions_) whole += portion.volume;
    std::vector<double> shares;
    for (std::size_t k = 0; k < portions_.size(); ++k) {
        scales_[k].share = shares.emplace_back(portions_[k].volume / whole);
        scales_[k].grams = fruit_grams_ * scales_[k].share;
    }
    const int points = points_for_shares(shares);
    status_.points += points;
    ++status_.fruit;
    events.add({SceneEvent::Kind::Weighed, now, {0.0, kBoardTop, 0.11}, points});
}

void ShareGame::step(BodySet& bodies, std::uint64_t now, SceneEvents& events) {
    constexpr double kArcHeight = 0.09;
    constexpr double kNeedleRate = 7.0;
    if (portions_.empty() && !fruit_.empty()) serve(bodies);
    if (cuts_left() > 0 || status_.ended) return;
    const std::uint64_t since = now - last_cut_;
    if (since == kTakeOff) plan_flights(bodies);
    const double t = glm::smoothstep(double{kTakeOff}, double{kLanding}, static_cast<double>(since));
    for (const auto& [body, from, to] : since <= kLanding ? std::span(flights_) : std::span<Flight>()) {
        const glm::dvec3 arc(0.0, 4.0 * kArcHeight * t * (1.0 - t), 0.0);
        bodies.move(
            body, {glm::mix(from.position, to.position, t) + arc, glm::slerp(from.rotation, to.rotation, t)});
    }
    if (since == kLanding) weigh(now, events);
    for (Scales& scales : scales_) {
        const double error = (scales.share - 1.0 / static_cast<double>(scales_.size())) / kWorstError;
        scales.needle +=
            kNeedleRate * kStepSeconds * (kNeedleSwing * std::clamp(error, -1.25, 1.25) - scales.needle);
    }
    if (since < kNextFruit) return;
    if (status_.fruit < kFruitPerShareRound) return serve(bodies);
    status_.ended = now;
    events.add({SceneEvent::Kind::RoundOver, now});
}

}  // namespace kerf
