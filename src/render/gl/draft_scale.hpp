// Chooses the resolution of drafts, so that a slow machine still shows 20 frames a second.
#pragma once

#include <cstddef>
#include <vector>

namespace kerf {

class DraftScale {
public:
    /// Returns the fraction of the window's width and height at which drafts are drawn.
    [[nodiscard]] float fraction() const;
    /// Takes the time of a whole frame that drew a new draft.
    void measure(double milliseconds);

private:
    std::size_t level_ = 0;
    std::vector<double> times_;
};

}  // namespace kerf
