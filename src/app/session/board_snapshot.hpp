// A board as the history holds it. Snapshots share the bodies that have not moved between them, and the
// meshes of pieces that are long gone are compressed.
#pragma once

#include <map>
#include <memory>
#include <vector>
#include "simulation/scene/scene.hpp"

namespace kerf {

/// A piece's mesh, in one form or the other.
struct HeldShape {
    std::optional<Shape> shape;
    std::string compressed{};
};

struct HeldBody {
    Body body;                         ///< It has the shape of its whole model.
    std::shared_ptr<HeldShape> piece;  ///< This is null if that is its true shape.
};

/// For each body, which is known by its collider, this is the latest state that a snapshot has of it.
using LatestBodies = std::map<const Collider*, std::weak_ptr<const HeldBody>>;

class BoardSnapshot {
public:
    /// `next` is the board that takes the place of this one.
    BoardSnapshot(const Board& board, const Board& next, LatestBodies& latest);

    [[nodiscard]] Board board() const;
    [[nodiscard]] const std::shared_ptr<Document>& document() const { return values_.document; }
    /// Estimates the memory that would be freed without this snapshot.
    [[nodiscard]] std::size_t bytes() const { return fixed_bytes_ + mesh_bytes_ + layout_bytes_; }
    /// This is the part of that which compress() can shrink.
    [[nodiscard]] std::size_t compressible_bytes() const {
        return (removed_.empty() ? 0 : mesh_bytes_) + layout_bytes_;
    }
    /// Compresses the pieces that the next board lacks, and drops the rail's layout, which can be rebuilt.
    void compress();

private:
    SceneValues values_;
    std::vector<std::shared_ptr<const HeldBody>> bodies_;  // They are in the order of bodies_held_by().
    std::vector<const HeldBody*> removed_;
    std::size_t fixed_bytes_ = 0;
    std::size_t mesh_bytes_ = 0;
    std::size_t layout_bytes_ = 0;
    std::optional<Track> track_;  // This is set once the rail has lost its layout.
};

}  // namespace kerf
