// The scene's loose bodies, kept in step with the physics and within a budget.
#pragma once

#include <vector>

#include "simulation/scene/body.hpp"

namespace kerf {

/// Past this many bodies, the smallest fade away.
inline constexpr std::size_t kMaxBodies = 400;

/// A body that has left the physics and is shrinking out of sight.
struct FadingBody {
    Body body;
    double left = 1.0;
};

class BodySet {
public:
    [[nodiscard]] const std::vector<Body>& all() const { return bodies_; }
    [[nodiscard]] const std::vector<FadingBody>& fading() const { return fading_; }
    [[nodiscard]] const Body* find(Index id) const;
    [[nodiscard]] PhysicsWorld& world() { return world_; }

    /// Returns the body's new id.
    Index add(Body body);
    void remove(Index id);

    /// Puts a body in another place at once, and turns its velocity with it.
    void move(Index id, const Pose& pose);

    void replace_asset(const ModelAsset* old_asset, const ModelAssetPtr& asset);
    /// Gives the playback to all uncut bodies of a model.
    void play(const std::string& model, const std::optional<Playback>& playback);
    void step();

private:
    PhysicsWorld world_;
    std::vector<Body> bodies_;
    std::vector<FadingBody> fading_;
    Index next_id_ = 1;
};

}  // namespace kerf
