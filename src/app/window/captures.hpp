// Makes the finished pictures and the videos that the user asks for. OpenGL works only on the window's
// thread, so each frame of the window draws a little more of them.
#pragma once

#include <deque>
#include <memory>

#include "app/session/app_controller.hpp"
#include "app/session/footage.hpp"

namespace kerf {

class Captures {
public:
    /// Draws a little more, and returns the fraction that is done. At 1 it has handed its file to the app.
    class Job {
    public:
        virtual ~Job() = default;
        virtual float step(AppController& app) = 0;
    };

    explicit Captures(bool high_quality) : high_quality_(high_quality) {}

    /// Call this after each tick.
    void follow(Session& session) { footage_.follow(session); }
    /// Call this once a frame. It takes the wishes from the app's UiState, and shows its progress there.
    void advance(AppController& app, const glm::ivec2& window_pixels);
    [[nodiscard]] bool is_busy() const { return !jobs_.empty(); }

private:
    void add(Capture capture, AppController& app, const glm::ivec2& window_pixels);
    void step(AppController& app);

    bool high_quality_;
    Footage footage_;
    std::deque<std::pair<const char*, std::unique_ptr<Job>>> jobs_;
};

/// Returns the size at which a capture is made. It has the window's proportions, and even sides.
[[nodiscard]] glm::ivec2 size_of(Capture capture, const glm::ivec2& window_pixels, bool high_quality);

}  // namespace kerf
