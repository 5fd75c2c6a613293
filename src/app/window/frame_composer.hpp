// Draws one whole frame: the scene, the overlay and the panels. The window and `kerf replay` share it.
#pragma once

#include <optional>

#include "app/ui/imgui_backend.hpp"
#include "app/ui/panels.hpp"
#include "app/ui/swipe_trail.hpp"
#include "app/window/window.hpp"
#include "render/gl/renderer.hpp"

namespace kerf {

class FrameComposer {
public:
    FrameComposer(const Window& window, const Assets& assets, bool high_quality);

    /// `alpha` is the fraction of the next tick that has passed.
    void draw(AppController& app, double alpha, double frame_ms);
    /// Draws until the renderer has averaged all of its frames.
    void draw_still(AppController& app);
    /// Returns the last frame of a hidden window, or the last one for which a screenshot was wanted.
    [[nodiscard]] Image capture() const { return renderer_.picture(); }

    [[nodiscard]] ImGuiBackend& gui() { return *gui_; }
    [[nodiscard]] SwipeTrail& trail() { return trail_; }
    [[nodiscard]] Renderer& renderer() { return renderer_; }
    [[nodiscard]] const Landmarks& landmarks() const { return landmarks_; }

private:
    void fit_gui(bool large_type, bool is_teaching);
    void draw_panels(AppController& app, const Page& page, double frame_ms);

    const Window* window_;
    fs::path data_;
    Renderer renderer_;
    std::optional<ImGuiBackend> gui_;
    BoardPictures board_pictures_;
    SwipeTrail trail_;
    Landmarks landmarks_;
};

}  // namespace kerf
