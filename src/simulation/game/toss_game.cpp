#include "simulation/game/toss_game.hpp"

#include "simulation/scene/blade_hits.hpp"
#include "simulation/scene/placement.hpp"
#include "simulation/tools/slice.hpp"
#include "simulation/tools/smash.hpp"

namespace kerf {
namespace {

constexpr double kOutOfSight = 0.2;  // Fruit that falls below this height has left the picture.
constexpr double kWavesToFullPace = 30.0;

// Small fruit would be hard to hit, so it is thrown larger than life.
glm::dvec3 thrown_scale(const ModelAsset& asset) {
    constexpr double kLeastSize = 0.105;
    return glm::dvec3(
        std::max(1.0, kLeastSize / static_cast<double>(max_component(bounds_of(asset.shape.mesh()).size()))));
}

}  // namespace

TossGame::TossGame(std::vector<ModelAssetPtr> fruit, ModelAssetPtr bomb, const GameSetup& setup)
    : fruit_(std::move(fruit)),
      bomb_(setup.mode == GameMode::Endless ? nullptr : std::move(bomb)),
      is_practice_(false),
      random_(setup.seed),
      next_throw_(steps_in(1.0)) {
    if (setup.mode == GameMode::Classic) status_.lives = kLives;
    if (setup.mode == GameMode::Timed) status_.seconds_left = kTimedSeconds;
    // A timed round is short, so it skips the gentle first waves.
    if (setup.mode == GameMode::Timed) waves_ = 6;
}

bool TossGame::may_cut(const Body& body, std::uint64_t now) const {
    constexpr double kSparedSeconds = 0.35;
    return !status_.ended &&
           (body.born == 0 || (!is_bomb(body) && now - body.born > steps_in(kSparedSeconds)));
}

void TossGame::cut(Scene& scene, const Blade& blade) {
    constexpr std::size_t kBombFragments = 16;
    constexpr double kFlyingApart = 0.55;
    const glm::dvec3 along = glm::normalize(blade.to - blade.from);
    std::vector<Body> fruit;
    std::vector<Body> bombs;
    for (const Body& body : scene.bodies.all()) {
        if (may_cut(body, scene.step_count) && crosses(blade, body))
            (is_bomb(body) ? bombs : fruit).push_back(body);
    }
    const auto slice = [&](const Body& body) { return cut_body(body, blade.plane); };
    const auto part = [&](const Body& /*parent*/, BodyCutResult& result) {
        push_apart(result.pieces, blade.plane, kFlyingApart);
        turn_faces_to_eye(result.pieces, blade);
    };
    for (const MadeCut& made : apply_cut(scene, fruit, {slice, part, along})) {
        count_hit(made.parent, scene.step_count, scene.events);
        if (made.parent.born == 0) scene.juice.splat(made.parent, along);
        scene.last_cut = {made.parent, blade.plane, blade};
        scene.knife = pass_along(blade, fruit, scene.step_count);
    }
    for (const Body& bomb : bombs) {
        count_hit(bomb, scene.step_count, scene.events);
        smash_in_scene(scene, bomb, bomb.motion.pose.position, kBombFragments);
    }
}

void TossGame::count_hit(const Body& parent, std::uint64_t now, SceneEvents& events) {
    constexpr int kLeastSlowCombo = 3;
    constexpr double kSlowSeconds = 0.09;
    if (parent.born != 0 || status_.ended) return;
    if (is_bomb(parent)) {
        events.add({SceneEvent::Kind::Bomb, now, parent.motion.pose.position});
        status_.combo = 0;
        status_.hit_bomb = true;
        if (status_.seconds_left)
            *status_.seconds_left -= std::min(kBombPenaltySeconds, *status_.seconds_left);
        if (status_.lives) end_round(now, events);
        return;
    }
    ++status_.fruit;
    status_.points += ++status_.combo;
    status_.best_combo = std::max(status_.best_combo, status_.combo);
    last_hit_ = now;
    if (!is_practice_ && status_.combo >= kLeastSlowCombo) slow_until_ = now + steps_in(kSlowSeconds);
    events.add({SceneEvent::Kind::Hit, now, parent.motion.pose.position, status_.combo});
}

void TossGame::end_round(std::uint64_t now, SceneEvents& events) {
    status_.ended = now;
    events.add({SceneEvent::Kind::RoundOver, now});
}

void TossGame::clear_fallen(BodySet& bodies, std::uint64_t now, SceneEvents& events) {
    std::vector<Index> fallen;
    for (const Body& body : bodies.all()) {
        if (body.motion.pose.position.y > kOutOfSight || body.motion.velocity.y > 0.0) continue;
        fallen.push_back(body.id);
        if (body.born != 0 || is_bomb(body) || status_.ended) continue;
        ++status_.missed;
        if (!status_.lives) continue;
        events.add({SceneEvent::Kind::Miss, now, body.motion.pose.position});
        if (--*status_.lives == 0) end_round(now, events);
    }
    for (const Index id : fallen) bodies.remove(id);
}

// Waves grow from one fruit to five, and ever more of them hold a bomb.
void TossGame::plan_wave() {
    constexpr std::size_t kLargestWave = 5;
    constexpr std::size_t kWavesWithoutBombs = 3;
    ++waves_;
    if (is_practice_) {
        left_in_wave_ = 2 + random_.below(std::min(waves_, kLargestWave - 1));
        return;
    }
    const std::size_t most = std::min(1 + (waves_ + 1) / 3, kLargestWave);
    left_in_wave_ = most - random_.below(1 + most / 2);
    const double chance = glm::mix(0.25, 0.6, std::min(static_cast<double>(waves_) / kWavesToFullPace, 1.0));
    const bool has_bomb = bomb_ && waves_ > kWavesWithoutBombs && random_.between(0.0, 1.0) < chance;
    bomb_place_ = has_bomb ? 1 + random_.below(++left_in_wave_) : 0;
}

double TossGame::seconds_between_waves() const {
    constexpr double kSlowest = 1.9;
    constexpr double kFastest = 0.95;
    return is_practice_
               ? kSlowest
               : glm::mix(kSlowest, kFastest, std::min(static_cast<double>(waves_) / kWavesToFullPace, 1.0));
}

void TossGame::step(BodySet& bodies, std::uint64_t now, SceneEvents& events) {
    constexpr double kComboSeconds = 0.6;
    constexpr double kSecondsBetweenThrows = 0.12;
    if (now - last_hit_ > steps_in(kComboSeconds)) status_.combo = 0;
    clear_fallen(bodies, now, events);
    if (status_.seconds_left && !status_.ended) {
        status_.seconds_left = std::max(*status_.seconds_left - kStepSeconds, 0.0);
        if (status_.seconds_left == 0.0) end_round(now, events);
    }
    if (now < next_throw_ || fruit_.empty() || status_.ended) return;
    if (left_in_wave_ == 0) plan_wave();
    throw_next(bodies);
    next_throw_ = now + steps_in(--left_in_wave_ > 0 ? kSecondsBetweenThrows : seconds_between_waves());
}

void TossGame::throw_next(BodySet& bodies) {
    // Each throw of a wave has a lane of its own, so that fruit does not collide on the way up.
    constexpr std::array kLanes{-0.15, 0.3, 0.0, -0.3, 0.15};
    constexpr double kLaneDepth = 0.2;
    constexpr double kLift = 0.02;
    constexpr double kLowestRise = 0.62;
    constexpr double kHighestRise = 0.85;
    constexpr double kSidewaysSpeed = 0.12;
    constexpr double kPullToMiddle = 0.3;
    constexpr double kSpin = 3.0;
    const std::size_t lane = lane_++ % kLanes.size();
    const glm::dvec2 start(kLanes[lane], kLaneDepth * (static_cast<double>(lane % 3) - 1.0));
    // Each random number is drawn in a statement of its own, since compilers evaluate arguments in different
    // orders.
    const glm::dvec3 turn = 180.0 * random_.vector();
    const ModelAssetPtr& fruit = left_in_wave_ == bomb_place_ ? bomb_ : fruit_[random_.below(fruit_.size())];
    Body body =
        place_body(fruit, {start, turn, is_practice_ ? glm::dvec3(1.0) : thrown_scale(*fruit), kLift}, {});
    const double rise = random_.between(kLowestRise, kHighestRise);
    body.motion.velocity = {random_.between(-kSidewaysSpeed, kSidewaysSpeed) - kPullToMiddle * start.x,
                            std::sqrt(2.0 * kTossGravity * rise), 0.0};
    body.motion.angular_velocity = kSpin * random_.vector();
    bodies.add(std::move(body));
}

}  // namespace kerf
