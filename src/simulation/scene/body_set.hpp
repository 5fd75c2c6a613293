// The scene's loose bodies, kept in step with the physics. None is removed unless a caller asks for that.
#pragma once

#include <functional>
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
    /// Returns the body's new id. Throws TooManyPieces.
    Index add(Body body);
    void remove(Index id);
    /// This is quicker than removing many bodies one by one.
    void remove_if(const std::function<bool(const Body&)>& is_removed);

    /// Puts a body in another place at once, and turns its velocity with it.
    void move(Index id, const Pose& pose);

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

    PhysicsWorld world_;
    std::vector<Body> bodies_;
    std::set<Index> playing_;  // These are the ids of the bodies that have a playback.
    Index next_id_ = 1;
};

}  // namespace kerf
