#include "app/session/board_snapshot.hpp"

#include <set>
#include "simulation/board/piece_mesh.hpp"

namespace kerf {
namespace {

constexpr std::size_t kAllocationBytes =
    32;  // The allocator and a shared_ptr add about this much to an object.

std::size_t bytes_of(const Mesh& mesh) {
    return mesh.vertices.capacity() * (sizeof(Vertex) + sizeof(Index)) +
           mesh.triangles.capacity() * sizeof(Triangle);
}

std::size_t bytes_of(const HeldShape& piece) {
    constexpr std::size_t kEmptyShapeBytes = 512;
    if (!piece.shape) return piece.compressed.size();
    std::size_t bytes = kEmptyShapeBytes + bytes_of(piece.shape->mesh());
    for (const Channel& channel : piece.shape->channels()) bytes += channel.values.capacity() * sizeof(float);
    return bytes;
}

std::size_t bytes_of(const Collider& collider) {
    std::size_t bytes = kAllocationBytes;
    for (const ConvexHull& hull : collider) bytes += kAllocationBytes + hull.capacity() * sizeof(glm::vec3);
    return bytes;
}

// The model that a cut rail becomes is in no cache, so only the history keeps it.
std::size_t cut_rail_bytes_only_in(const Board& board, const Board& next) {
    const auto frozen_rails = [](const Board& of) {
        std::set<const Mesh*> meshes;
        for (const Body* body : bodies_held_by(of)) {
            if (body->asset->name == kFrozenRail) meshes.insert(&body->asset->shape.mesh());
        }
        return meshes;
    };
    std::size_t bytes = 0;
    const std::set<const Mesh*> kept = frozen_rails(next);
    for (const Mesh* mesh : frozen_rails(board)) bytes += kept.contains(mesh) ? 0 : bytes_of(*mesh);
    return bytes;
}

bool is_same_state(const Body& a, const Body& b) {
    const auto state = [](const Body& body) {
        const MotionState& motion = body.motion;
        return std::tie(body.asset, motion.pose.position, motion.pose.rotation, motion.velocity,
                        motion.angular_velocity, motion.asleep);
    };
    return !a.playback && !b.playback && state(a) == state(b);
}

std::shared_ptr<const HeldBody> hold_body(const Body& body, const HeldBody* earlier) {
    HeldBody held{body, earlier != nullptr ? earlier->piece : nullptr};
    held.body.shape = body.asset->shape;
    if (!held.piece && &body.shape.mesh() != &held.body.shape.mesh())
        held.piece = std::make_shared<HeldShape>(HeldShape{body.shape});
    return std::make_shared<const HeldBody>(std::move(held));
}

Body restore_body(const HeldBody& held) {
    Body body = held.body;
    if (held.piece)
        body.shape = held.piece->shape ? *held.piece->shape
                                       : decompress_piece(held.piece->compressed, body.shape.mesh());
    return body;
}

}  // namespace

BoardSnapshot::BoardSnapshot(const Board& board, const Board& next, LatestBodies& latest)
    : values_(static_cast<const SceneValues&>(board)) {
    std::vector<const Collider*> staying;
    for (const Body* body : bodies_held_by(next)) staying.push_back(body->collider.get());
    std::ranges::sort(staying);
    const std::vector<const Body*> bodies = bodies_held_by(board);
    bodies_.reserve(bodies.size());
    for (const Body* body : bodies) {
        std::weak_ptr<const HeldBody>& known = latest[body->collider.get()];
        std::shared_ptr<const HeldBody> held = known.lock();
        if (!held || !is_same_state(held->body, *body)) {
            known = held = hold_body(*body, held.get());
            fixed_bytes_ += sizeof(HeldBody) + kAllocationBytes;
        }
        if (!std::ranges::binary_search(staying, body->collider.get())) {
            fixed_bytes_ += bytes_of(*body->collider);
            if (held->piece) mesh_bytes_ += bytes_of(*removed_.emplace_back(held.get())->piece);
        }
        bodies_.push_back(std::move(held));
    }
    fixed_bytes_ += sizeof(BoardSnapshot) + bodies_.size() * sizeof(bodies_[0]) +
                    board.juice.stains().size() * sizeof(Stain) + cut_rail_bytes_only_in(board, next);
    if (const Rail& rail = board.rail; rail.path() != next.rail.path())
        layout_bytes_ = bytes_of(*rail.straight_mesh()) + 2 * rail.path()->samples().size_bytes();
    // These two copies must not keep a mesh alive that has been compressed.
    if (values_.last_cut) values_.last_cut->body.shape = values_.last_cut->body.asset->shape;
    if (values_.last_carve) values_.last_carve->body.shape = values_.last_carve->body.asset->shape;
}

Board BoardSnapshot::board() const {
    Board board{values_};
    if (track_) board.rail.set_track(*track_);
    board.bodies.reserve(bodies_.size());
    for (const std::shared_ptr<const HeldBody>& held : bodies_) board.bodies.push_back(restore_body(*held));
    const auto take_last = [&](Body& body) {
        body = std::move(board.bodies.back());
        board.bodies.pop_back();
    };
    if (board.last_carve) take_last(board.last_carve->body);
    if (board.last_cut) take_last(board.last_cut->body);
    return board;
}

void BoardSnapshot::compress() {
    constexpr std::size_t kFewTriangles =
        100;  // Such a piece would shrink too little for the time that it takes.
    PieceMeshBuilder build_mesh;
    if (track_) return;
    fixed_bytes_ += track_.emplace(values_.rail.release_layout()).knots.size() * sizeof(Knot);
    layout_bytes_ = mesh_bytes_ = 0;
    for (const HeldBody* held : std::exchange(removed_, {})) {
        HeldShape& piece = *held->piece;
        if (piece.shape && piece.shape->mesh().triangles.size() > kFewTriangles)
            piece = {std::nullopt, compress_piece(build_mesh(*piece.shape, held->body.shape.mesh()))};
        mesh_bytes_ += bytes_of(piece);
    }
}

}  // namespace kerf
