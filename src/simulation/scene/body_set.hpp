// The scene's loose bodies, kept in step with the physics. None is removed unless a caller asks for that.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <vector>

#include "simulation/scene/body.hpp"

namespace kerf {

/// Whatever would make more bodies than this is refused as a whole.
inline constexpr std::size_t kMaxBodies = 5000;

/// Thrown, with nothing changed, when there would be more than kMaxBodies. The message says what would help.
class TooManyPieces : public Error {
public:
    enum class Remedy { ClearScraps, LowerCount, Undo };

    explicit TooManyPieces(Remedy remedy, std::size_t scraps = 0);

    /// Returns how many scraps to clear so that there is room, or zero if clearing would not help.
    [[nodiscard]] std::size_t scraps() const { return scraps_; }

private:
    std::size_t scraps_;
};

class BodySet {
public:
    /// The bodies are in order of ascending id.
    [[nodiscard]] const std::vector<Body>& all() const { return bodies_; }
    [[nodiscard]] const Body* find(Index id) const;
    [[nodiscard]] PhysicsWorld& world() { return world_; }
    [[nodiscard]] const PhysicsWorld& world() const { return world_; }

    /// Throws TooManyPieces unless `added` bodies fit once `removed` of the present ones have gone.
    void require_room(std::size_t added, std::size_t removed = 0) const;
    [[nodiscard]] bool has_room(std::size_t added) const {
        return bodies_.size() + reserved_ + added <= kMaxBodies;
    }
    /// Keeps room for a body that will be added later, or gives that room back.
    void reserve_room(int count) { reserved_ += static_cast<std::size_t>(count); }
    /// Returns the body's new id. Throws TooManyPieces.
    Index add(Body body);
    void remove(Index id);
    /// This is quicker than removing many bodies one by one.
    void remove_if(const std::function<bool(const Body&)>& is_removed);

    /// Puts a body in another place at once, and turns its velocity with it.
    void move(Index id, const Pose& pose);

    /// Takes a body out of the physics. It then passes through everything, and only move() moves it.
    void hold(Index id);
    /// Hands a held body back to the physics, with this velocity.
    void release(Index id, const glm::dvec3& velocity = glm::dvec3(0.0),
                 const glm::dvec3& spin = glm::dvec3(0.0));
    /// Stops a body that is rocking or rolling slowly.
    void steady(Index id);
    /// Gives a body a shape that lacks a little of its old one. Its frame and its collider stay as they are.
    void pare(Index id, const Shape& shape, double lost_volume);
    void set_water(Index id, double water) { at(id).water = water; }

    void replace_asset(const ModelAsset* old_asset, const ModelAssetPtr& asset);
    /// Gives the playback to all uncut bodies of a model.
    void play(const std::string& model, const std::optional<Playback>& playback);
    /// Visits only the bodies that are awake or play a clip. One that has fallen over the counter's edge, or
    /// whose motion is no longer finite, is put back on the board.
    void step();

private:
    [[nodiscard]] Body& at(Index id);
    void add_to_world(const Body& body);
    void put_back(Body& body);
    void start_those_due();

    PhysicsWorld world_;
    std::vector<Body> bodies_;
    std::set<Index> playing_;       // These are the ids of the bodies that have a playback.
    std::map<Index, int> waiting_;  // These bodies are pinned for this many more steps.
    std::size_t reserved_ = 0;
    Index next_id_ = 1;
};

}  // namespace kerf
