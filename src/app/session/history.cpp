#include "app/session/history.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace kerf {
namespace {

// The steps nearest to the present stay as they are, so that an ordinary undo takes no time.
void compress_far_steps(std::deque<HistoryStep>& steps) {
    constexpr std::size_t kUncompressedBytes = std::size_t{24} << 20U;
    std::size_t nearer_bytes = 0;
    for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
        if (nearer_bytes > kUncompressedBytes) step->snapshot.compress();
        nearer_bytes += step->snapshot.compressible_bytes();
    }
}

}  // namespace

void History::add(const Board& before, Edit edit, const Board& after) {
    future_.clear();
    past_.push_back({BoardSnapshot(before, after, latest_), edit, edit == Edit::Open});
    keep_within_limit();
}

void History::follow(History earlier) {
    std::ranges::move(past_, std::back_inserter(earlier.past_));
    past_ = std::move(earlier.past_);
    latest_.swap(earlier.latest_);  // Merging the small table into the large one is quicker.
    latest_.merge(earlier.latest_);
    swept_size_ = earlier.swept_size_;
    keep_within_limit();
}

std::size_t History::bytes() const {
    std::size_t bytes = 0;
    for (const Steps* steps : {&past_, &future_}) {
        for (const HistoryStep& step : *steps) bytes += step.snapshot.bytes();
    }
    return bytes;
}

void History::keep_within_limit() {
    compress_far_steps(past_);
    for (std::size_t total = bytes(); total > kMaxBytes && past_.size() > 1; past_.pop_front())
        total -= past_.front().snapshot.bytes();
    // Looking for the entries of forgotten bodies takes a while, so it waits until the table has doubled.
    if (latest_.size() <= 2 * swept_size_) return;
    std::erase_if(latest_, [](const auto& entry) { return entry.second.expired(); });
    swept_size_ = latest_.size();
}

Board History::go_over(Steps& from, Steps& to, const Board& now) {
    const HistoryStep& step = from.back();
    Board board = step.snapshot.board();
    if (!step.restores_camera) board.camera = now.camera;
    to.push_back({BoardSnapshot(now, board, latest_), step.edit, step.restores_camera});
    from.pop_back();
    compress_far_steps(to);
    return board;
}

}  // namespace kerf
