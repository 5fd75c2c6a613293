#include "render/gl/draft_scale.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace kerf {
namespace {

constexpr std::array kDraftFractions{1.0F, 0.85F, 0.72F, 0.6F};

}  // namespace

float DraftScale::fraction() const {
    return kDraftFractions[level_];
}

void DraftScale::lower() {
    constexpr int kLongestWait = 1024;
    quick_in_a_row_ = 0;
    if (std::exchange(uses_drafts_, true)) {
        level_ = std::min(level_ + 1, kDraftFractions.size() - 1);
    } else {
        wait_before_retry_ = std::min(4 * wait_before_retry_, kLongestWait);
    }
}

void DraftScale::raise() {
    constexpr int kQuickToForgive = 60;
    if (level_ > 0) {
        --level_;
    } else if (!uses_drafts_) {
        if (++quick_in_a_row_ == kQuickToForgive) wait_before_retry_ = 1;
    } else if (!has_only_drafts_ && ++quick_in_a_row_ >= wait_before_retry_) {
        uses_drafts_ = false;
        quick_in_a_row_ = 0;
    }
}

void DraftScale::measure(double milliseconds) {
    // The limits lie farther apart than one level changes the time, so the level does not flicker.
    constexpr double kTooSlow = 49.0;
    constexpr double kTooFast = 33.0;
    constexpr std::size_t kFrames = 5;
    times_.push_back(milliseconds);
    if (times_.size() < kFrames) return;
    // The median ignores a frame in which a shader was compiled.
    std::ranges::sort(times_);
    if (times_[kFrames / 2] > kTooSlow) lower();
    if (times_[kFrames / 2] < kTooFast) raise();
    times_.clear();
}

}  // namespace kerf
