// Turns two fingers into an orbit and a zoom, and three into a pan. One finger needs nothing here, since SDL
// reports it as the mouse too.
#pragma once

#include <map>
#include "app/tools/mouse_tools.hpp"

namespace kerf {

class TouchGestures {
public:
    TouchGestures(Controls& app, MouseTools& tools) : app_(&app), tools_(&tools) {}

    void press(std::int64_t finger, const ViewPoint& point);
    void move(std::int64_t finger, const ViewPoint& point);
    void release(std::int64_t finger);

    /// From the second finger's touch until the last is lifted, the first one must not act as the mouse.
    [[nodiscard]] bool is_active() const { return is_active_; }

private:
    Controls* app_;
    MouseTools* tools_;
    std::map<std::int64_t, ViewPoint> fingers_;
    bool is_active_ = false;
};

}  // namespace kerf
