// Chooses whether drafts are drawn and at what resolution, so that a slow machine still shows 20 frames a
// second.
#pragma once

#include <cstddef>
#include <vector>

namespace kerf {

class DraftScale {
public:
    explicit DraftScale(bool uses_drafts) : uses_drafts_(uses_drafts) {}

    /// Once frames in full quality have been too slow, drafts are used for good.
    [[nodiscard]] bool uses_drafts() const { return uses_drafts_; }
    /// Returns the fraction of the window's width and height at which drafts are drawn.
    [[nodiscard]] float fraction() const;
    /// Takes the time of a whole frame in which something had moved.
    void measure(double milliseconds);

private:
    bool uses_drafts_;
    std::size_t level_ = 0;
    std::vector<double> times_;
};

}  // namespace kerf
