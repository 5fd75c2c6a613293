#include "simulation/scene/body_set.hpp"

#include <algorithm>

namespace kerf {

const Body* BodySet::find(Index id) const {
    const auto found = std::ranges::find(bodies_, id, &Body::id);
    return found == bodies_.end() ? nullptr : &*found;
}

Index BodySet::add(Body body) {
    const Index id = body.id = next_id_++;
    world_.add(id, body.hulls_in(body.model_to_body), body.mass, body.moments, body.motion);
    bodies_.push_back(std::move(body));
    if (bodies_.size() > kMaxBodies) {
        if (fading_.size() == kMaxBodies) fading_.erase(fading_.begin());
        fading_.push_back({*std::ranges::min_element(bodies_, {}, &Body::mass)});
        remove(fading_.back().body.id);
    }
    return id;
}

void BodySet::remove(Index id) {
    if (std::erase_if(bodies_, [&](const Body& body) { return body.id == id; }) > 0) world_.remove(id);
}

void BodySet::move(Index id, const Pose& pose) {
    Body& body = *std::ranges::find(bodies_, id, &Body::id);
    const glm::dquat turn = pose.rotation * glm::inverse(body.motion.pose.rotation);
    body.motion = {pose, turn * body.motion.velocity, turn * body.motion.angular_velocity};
    body.previous = pose;
    world_.set_pose(id, pose);
    world_.set_velocity(id, body.motion.velocity, body.motion.angular_velocity);
}

void BodySet::replace_asset(const ModelAsset* old_asset, const ModelAssetPtr& asset) {
    for (Body& body : bodies_) body.asset = body.asset.get() == old_asset ? asset : body.asset;
}

void BodySet::play(const std::string& model, const std::optional<Playback>& playback) {
    for (Body& body : bodies_) {
        if (body.born == 0 && body.asset->name == model) body.playback = playback;
    }
}

void BodySet::step() {
    constexpr double kFadeSeconds = 0.6;
    constexpr double kLostBelow = -5.0;  // A body below this height has fallen over the table's edge.
    world_.step();
    std::vector<Index> lost;
    for (Body& body : bodies_) {
        body.previous = body.motion.pose;
        if (body.playback) body.playback->advance(kStepSeconds);
        const MotionState now = world_.motion(body.id);
        if (!now.asleep || !body.motion.asleep) body.motion = now;
        if (std::isnan(now.pose.position.y) || now.pose.position.y < kLostBelow) lost.push_back(body.id);
    }
    for (const Index id : lost) remove(id);
    for (FadingBody& fading : fading_) fading.left -= kStepSeconds / kFadeSeconds;
    std::erase_if(fading_, [](const FadingBody& fading) { return fading.left <= 0.0; });
}

}  // namespace kerf
