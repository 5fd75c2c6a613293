// Chooses whether drafts are drawn and at what resolution, so that a slow machine still shows 20 frames a
// second.
#pragma once

#include <cstddef>
#include <vector>

namespace kerf {

class DraftScale {
public:
    explicit DraftScale(bool uses_drafts) : has_only_drafts_(uses_drafts), uses_drafts_(uses_drafts) {}

    /// Drafts take over when frames in full quality are too slow. Once drafts are quick, full quality is
    /// tried again.
    [[nodiscard]] bool uses_drafts() const { return uses_drafts_; }
    /// Returns the fraction of the window's width and height at which drafts are drawn.
    [[nodiscard]] float fraction() const;
    /// Takes the time of a whole frame in which something had moved.
    void measure(double milliseconds);

private:
    void lower();
    void raise();

    bool has_only_drafts_;
    bool uses_drafts_;
    // These count medians. The wait grows with each failure, so that a slow machine seldom stutters.
    int wait_before_retry_ = 1;
    int quick_in_a_row_ = 0;
    std::size_t level_ = 0;
    std::vector<double> times_;
};

}  // namespace kerf
