#include "app/session/history.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

namespace kerf {
namespace {

std::size_t bytes_of(const Mesh& mesh) {
    return mesh.vertices.capacity() * (sizeof(Vertex) + sizeof(Index)) +
           mesh.triangles.capacity() * sizeof(Triangle);
}

// Meshes are shared, so a step is charged only for those that its edit took out of the scene.
std::size_t bytes_only_in(const Board& before, const Scene& after) {
    std::set<const Mesh*> kept;
    for (const Body& body : after.bodies.all()) kept.insert(&body.shape.mesh());

    std::size_t bytes = sizeof(Board) + before.juice.stains().size() * sizeof(Stain);
    if (before.rail.path() != after.rail.path())
        bytes += bytes_of(*before.rail.straight_mesh()) + 2 * before.rail.path()->samples().size_bytes();
    for (const Body& body : before.bodies) {
        const bool is_shared = body.born == 0 || kept.contains(&body.shape.mesh());
        bytes += sizeof(Body) + (is_shared ? 0 : bytes_of(body.shape.mesh()));
    }
    return bytes;
}

bool starts_anew(Edit edit) {
    return edit == Edit::Open || edit == Edit::Reset;
}

}  // namespace

void History::add(Board before, Edit edit, const Scene& after) {
    const std::size_t bytes = bytes_only_in(before, after);
    past_.push_back({std::move(before), edit, edit == Edit::Open, bytes});
    future_.clear();
    forget_oldest();
}

void History::follow(History earlier) {
    std::ranges::move(past_, std::back_inserter(earlier.past_));
    past_ = std::move(earlier.past_);
    forget_oldest();
}

void History::forget_oldest() {
    std::size_t bytes = 0;
    for (const HistoryStep& step : past_) bytes += step.bytes;
    for (; bytes > kMaxBytes && past_.size() > 1; past_.pop_front()) bytes -= past_.front().bytes;
}

Board History::go_over(Steps& from, Steps& to, Board now) {
    HistoryStep& step = to.emplace_back(std::move(from.back()));
    from.pop_back();
    if (!step.restores_camera) step.board.camera = now.camera;
    return std::exchange(step.board, std::move(now));
}

std::optional<Board> History::take_last_cut() {
    const auto found = std::find_if(past_.rbegin(), past_.rend(), [](const HistoryStep& step) {
        return step.edit == Edit::Cut || starts_anew(step.edit);
    });
    if (found == past_.rend() || found->edit != Edit::Cut) return std::nullopt;
    Board before = std::move(found->board);
    past_.erase(std::prev(found.base()), past_.end());
    future_.clear();
    return before;
}

}  // namespace kerf
