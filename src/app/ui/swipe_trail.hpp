// Draws the glowing trail behind the mouse, and the line of the cut that is being aimed.
#pragma once

#include <deque>
#include <optional>

#include "simulation/scene/blade.hpp"

namespace kerf {

class SwipeTrail {
public:
    /// Call this whenever the aim may have changed.
    void follow(const std::optional<SwipeEnds>& aim);
    void age(double seconds);
    /// Returns how fast the mouse has just moved, in heights of the picture a second.
    [[nodiscard]] double speed() const;
    /// With `line`, it also draws the straight stroke.
    void draw(bool line) const;

private:
    struct Mark {
        ViewPoint at{0.0};
        double age = 0.0;
    };

    std::deque<Mark> marks_;
    std::optional<SwipeEnds> aim_;
    double travel_ = 0.0;  // This is the way that the mouse has gone. Older parts of it count less.
};

}  // namespace kerf
