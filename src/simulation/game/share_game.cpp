#include "simulation/game/share_game.hpp"

#include <numbers>
#include "content/props/board.hpp"
#include "content/props/game_props.hpp"
#include "library/geometry/plane.hpp"
#include "simulation/scene/blade_hits.hpp"
#include "simulation/scene/cut_body.hpp"
#include "simulation/scene/placement.hpp"

namespace kerf {
namespace {

// These times count from a fruit's last cut.
constexpr std::uint64_t kTakeOff = steps_in(0.35);
constexpr std::uint64_t kLanding = steps_in(1.05);
constexpr std::uint64_t kNextFruit = steps_in(3.8);

constexpr double kWorstError = 0.1;
constexpr double kNeedleSwing =
    120.0;  // The needle turns this far at the worst error, and rests a little beyond.

// A portion is laid with its face up, unless it is so long that it would have to stand on end.
glm::dquat turn_for_showing(const std::vector<const Body*>& bodies, const glm::dvec3& face) {
    const glm::dvec3 across = perpendicular(face);
    BoxOf<glm::dvec3> extent;
    for (const Body* body : bodies) extent.add(body->world_bounds({face, across, glm::cross(face, across)}));
    const bool is_long = extent.size().x > 1.1 * std::min(extent.size().y, extent.size().z);
    return glm::dquat(face, is_long
                                ? normalize_or(glm::dvec3(face.x, 0.0, std::abs(face.x)), glm::dvec3(0, 0, 1))
                                : glm::normalize(glm::dvec3(0.0, 1.0, 0.3)));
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
    const Body body = place_body(
        fruit, {glm::dvec2(0.0, 0.11), turn, glm::dvec3(std::clamp(size, kLeastSize, kMostSize) / size)}, {});
    portions_ = {{{bodies.add(body)}, body.volume}};
}

ShareGame::Split ShareGame::cut(BodySet& bodies, const Blade& blade, std::uint64_t now) {
    constexpr double kHalfGap = 0.004;
    const auto volume_if_hit = [&](const Portion& portion) {
        return std::ranges::any_of(portion.bodies, [&](Index id) { return crosses(blade, *bodies.find(id)); })
                   ? portion.volume
                   : 0.0;
    };
    const auto target = std::ranges::max_element(portions_, {}, volume_if_hit);
    if (cuts_left() == 0 || target == portions_.end() || volume_if_hit(*target) == 0.0) return {};
    Split split;
    for (const Index id : target->bodies) {
        const Body& body = split.parents.emplace_back(*bodies.find(id));
        const BodyCutResult result = cut_body(body, blade.plane);
        split.pieces.insert(split.pieces.end(), result.pieces.begin(), result.pieces.end());
        if (result.outcome != Outcome::Cut) split.pieces.push_back(body);
    }
    if (split.pieces.size() == split.parents.size()) return {};
    std::array<Portion, 2> sides{{{.face = blade.plane.normal}, {.face = -blade.plane.normal}}};
    for (const Body& parent : split.parents) bodies.remove(parent.id);
    for (Body piece : split.pieces) {
        Portion& side = sides[signed_distance(blade.plane, piece.motion.pose.position) > 0.0 ? 1 : 0];
        piece.motion.pose.position -= kHalfGap * side.face;
        piece.previous = piece.motion.pose;
        piece.born = now;
        side.volume += piece.volume;
        side.bodies.push_back(bodies.add(std::move(piece)));
    }
    *target = sides[0];
    portions_.push_back(sides[1]);
    last_cut_ = now;
    return split;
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

void ShareGame::weigh(const BodySet& bodies, std::uint64_t now, SceneEvents& events) {
    double whole = 0.0;
    for (const Portion& portion : portions_) whole += portion.volume;
    std::vector<double> shares;
    for (std::size_t k = 0; k < portions_.size(); ++k) {
        scales_[k].share = shares.emplace_back(portions_[k].volume / whole);
        scales_[k].grams = 1000.0 * portions_[k].volume * bodies.all().front().asset->density;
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
    if (since == kLanding) weigh(bodies, now, events);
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
