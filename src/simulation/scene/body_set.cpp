#include "simulation/scene/body_set.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "simulation/scene/bow.hpp"
#include "simulation/scene/placement.hpp"
#include "simulation/scene/scraps.hpp"

namespace kerf {
namespace {

const char* advice_for(TooManyPieces::Remedy remedy) {
    if (remedy == TooManyPieces::Remedy::ClearScraps) return "Clear the scraps to make room.";
    return remedy == TooManyPieces::Remedy::LowerCount ? "Choose a lower count."
                                                       : "Undo, or reset the board.";
}

bool is_lost(const MotionState& motion) {
    constexpr double kLostBelow = -5.0;  // A body below this height has fallen over the counter's edge.
    // The sum is finite only if all of its terms are.
    const double sum = glm::length(motion.pose.position) + glm::length(motion.pose.rotation) +
                       glm::length(motion.velocity) + glm::length(motion.angular_velocity);
    return !std::isfinite(sum) || motion.pose.position.y < kLostBelow;
}

}  // namespace

TooManyPieces::TooManyPieces(Remedy remedy, std::size_t scraps)
    : Error(fmt::format("That would make more than {} pieces, which is the limit. {}", kMaxBodies,
                        advice_for(remedy))),
      scraps_(scraps) {}

const Body* BodySet::find(Index id) const {
    const auto found = std::ranges::lower_bound(bodies_, id, {}, &Body::id);
    return found == bodies_.end() || found->id != id ? nullptr : &*found;
}

Body& BodySet::at(Index id) {
    return *std::ranges::lower_bound(bodies_, id, {}, &Body::id);
}

void BodySet::require_room(std::size_t added, std::size_t removed) const {
    using Remedy = TooManyPieces::Remedy;
    const std::size_t total = bodies_.size() + reserved_ - removed + added;
    if (total <= kMaxBodies) return;
    const std::size_t excess = total - kMaxBodies;
    // The bodies that are being cut must stay, so they do not count as scraps that could be cleared.
    if (excess + removed <= count_cut_pieces(bodies_))
        throw TooManyPieces(Remedy::ClearScraps, std::max(excess, usual_scrap_count(bodies_)));
    throw TooManyPieces(bodies_.size() < kMaxBodies ? Remedy::LowerCount : Remedy::Undo);
}

void BodySet::add_to_world(const Body& body) {
    const bool waits = waiting_.contains(body.id);
    world_.add(body.id, body.hulls_in(body.model_to_body), body.mass, body.moments,
               waits ? MotionState{.pose = body.motion.pose, .asleep = true} : body.motion, body.is_peel);
    world_.set_pinned(body.id, waits);
}

Index BodySet::add(Body body) {
    require_room(1);
    body.id = next_id_++;
    if (body.wait_steps > 0 && !body.is_held) waiting_[body.id] = body.wait_steps;
    body.wait_steps = 0;
    if (!body.is_held) add_to_world(body);
    if (body.playback) playing_.insert(body.id);
    return bodies_.emplace_back(std::move(body)).id;
}

void BodySet::remove(Index id) {
    remove_if([&](const Body& body) { return body.id == id; });
}

void BodySet::remove_if(const std::function<bool(const Body&)>& is_removed) {
    std::erase_if(bodies_, [&](const Body& body) {
        if (!is_removed(body)) return false;
        if (!body.is_held) world_.remove(body.id);
        waiting_.erase(body.id);
        playing_.erase(body.id);
        return true;
    });
}

void BodySet::move(Index id, const Pose& pose) {
    Body& body = at(id);
    const glm::dquat turn = pose.rotation * glm::inverse(body.motion.pose.rotation);
    body.motion = {pose, turn * body.motion.velocity, turn * body.motion.angular_velocity};
    body.previous = pose;
    if (body.is_held) return;
    if (waiting_.erase(id) > 0) world_.set_pinned(id, false);
    world_.set_pose(id, pose);
    world_.set_velocity(id, body.motion.velocity, body.motion.angular_velocity);
}

void BodySet::hold(Index id) {
    Body& body = at(id);
    if (!std::exchange(body.is_held, true)) world_.remove(id);
    waiting_.erase(id);
    body.motion = {body.previous = body.motion.pose};
    body.bow = {};
}

void BodySet::release(Index id, const glm::dvec3& velocity, const glm::dvec3& spin) {
    Body& body = at(id);
    body.motion = {body.motion.pose, velocity, spin};
    if (std::exchange(body.is_held, false)) add_to_world(body);
}

void BodySet::steady(Index id) {
    constexpr double kFastestRoll = 0.3;
    Body& body = at(id);
    if (body.is_held || waiting_.contains(id) || glm::length(body.motion.velocity) > kFastestRoll ||
        !world_.settle(id))
        return;
    body.motion = {.pose = body.previous = body.motion.pose, .asleep = true};
    body.bow = {};
}

// The history and the saves know a shape by its body's collider, so that must be a new object.
void BodySet::pare(Index id, const Shape& shape, double lost_volume) {
    Body& body = at(id);
    body.shape = shape;
    body.collider = std::make_shared<const Collider>(*body.collider);
    if (body.volume <= lost_volume) return;
    body.mass *= 1.0 - lost_volume / body.volume;
    body.volume -= lost_volume;
}

void BodySet::start_those_due() {
    std::erase_if(waiting_, [&](const auto& entry) {
        if (entry.second > 0) return false;
        const MotionState& motion = at(entry.first).motion;
        world_.set_pinned(entry.first, false);
        if (motion.asleep) return true;
        world_.set_velocity(entry.first, motion.velocity, motion.angular_velocity);
        if (at(entry.first).starts_calm) world_.calm(entry.first);
        return true;
    });
    for (auto& [id, steps] : waiting_) --steps;
}

void BodySet::replace_asset(const ModelAsset* old_asset, const ModelAssetPtr& asset) {
    for (Body& body : bodies_) body.asset = body.asset.get() == old_asset ? asset : body.asset;
}

void BodySet::play(const std::string& model, const std::optional<Playback>& playback) {
    playing_.clear();
    for (Body& body : bodies_) {
        if (body.born == 0 && body.asset->name == model) body.playback = playback;
        if (body.playback) playing_.insert(body.id);
    }
}

// The rigid body is made anew, because Bullet's contacts and forces may hold NaN too.
void BodySet::put_back(Body& body) {
    world_.remove(body.id);
    body.previous = pose_over_board(body, bodies_);
    body.motion = {body.previous};
    add_to_world(body);
}

void BodySet::step() {
    for (const Index id : playing_) at(id).playback->advance(kStepSeconds);
    start_those_due();
    for (const Index id : world_.step()) {
        Body& body = at(id);
        const MotionState now = world_.motion(id);
        if (is_lost(now)) {
            put_back(body);
        } else {
            body.previous = now.asleep ? now.pose : body.motion.pose;
            body.motion = now;
            step_bow(body);
        }
    }
}

}  // namespace kerf
