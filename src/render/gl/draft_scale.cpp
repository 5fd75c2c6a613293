#include "render/gl/draft_scale.hpp"

#include <algorithm>
#include <array>

namespace kerf {
namespace {

constexpr std::array kDraftFractions{1.0F, 0.85F, 0.72F, 0.6F};

}  // namespace

float DraftScale::fraction() const {
    return kDraftFractions[level_];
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
    if (times_[kFrames / 2] > kTooSlow) {
        if (uses_drafts_ && level_ + 1 < kDraftFractions.size()) ++level_;
        uses_drafts_ = true;
    }
    if (times_[kFrames / 2] < kTooFast && level_ > 0) --level_;
    times_.clear();
}

}  // namespace kerf
