#include "app/tools/touch_gestures.hpp"

#include <cmath>

namespace kerf {

void TouchGestures::press(std::int64_t finger, const ViewPoint& point) {
    fingers_[finger] = point;
    if (fingers_.size() < 2) return;
    is_active_ = true;
    tools_->cancel();
}

void TouchGestures::move(std::int64_t finger, const ViewPoint& point) {
    constexpr double kLeastSpread = 0.02;
    const auto moved = fingers_.find(finger);
    if (moved == fingers_.end()) return;
    const ViewPoint before = std::exchange(moved->second, point);
    if (fingers_.size() == 3)
        app_->submit(command::Look{app_->scene().camera.panned((point - before) / 3.0)});
    if (fingers_.size() != 2) return;
    const ViewPoint other = (moved == fingers_.begin() ? std::next(moved) : fingers_.begin())->second;
    const double growth = std::max(glm::distance(point, other), kLeastSpread) /
                          std::max(glm::distance(before, other), kLeastSpread);
    const Camera camera = app_->scene().camera.orbited((point - before) / 2.0);
    app_->submit(command::Look{zoomed_towards(camera, (point + other) / 2.0,
                                              -std::log(growth) / std::log(Camera::kZoomPerNotch),
                                              app_->scene().bodies.all())});
}

void TouchGestures::release(std::int64_t finger) {
    fingers_.erase(finger);
    is_active_ = is_active_ && !fingers_.empty();
}

}  // namespace kerf
