// Passes SDL's events to the mouse tools and the panels, and holds the key bindings.
#pragma once

#include "app/tools/mouse_tools.hpp"
#include "app/tools/touch_gestures.hpp"
#include "app/window/frame_composer.hpp"

namespace kerf {

class Input {
public:
    Input(const Window& window, FrameComposer& composer, AppController& app)
        : window_(&window), composer_(&composer), app_(&app), tools_(app) {}

    /// Handles one frame's events. Returns whether there were any.
    bool poll();
    /// Has the drag that is under way end without effect, once the events before this call are handled.
    static void cancel_drag();
    /// Tells whether an event is waiting that may lead to the host's file picker.
    [[nodiscard]] static bool may_pick_files();

private:
    [[nodiscard]] ViewPoint view_point(int x, int y) const;
    [[nodiscard]] bool is_on_panel(const SDL_MouseButtonEvent& event) const;
    [[nodiscard]] bool waits_for_dialog();
    void ask_to_quit();
    void handle(const SDL_Event& event);
    void handle_button(const SDL_MouseButtonEvent& event);
    void handle_finger(const SDL_TouchFingerEvent& event);
    void handle_key_event(const SDL_KeyboardEvent& event);
    /// Returns whether the key is used up.
    bool handle_course_key(SDL_Keycode key);
    void handle_key(SDL_Keycode key, bool shift);
    void handle_control_key(SDL_Keycode key, bool shift);

    const Window* window_;
    FrameComposer* composer_;
    AppController* app_;
    MouseTools tools_;
    TouchGestures touches_{*app_, tools_};
    Modifiers modifiers_;
    glm::vec2 mouse_{0.0F};
    int frames_waited_ = 0;
};

}  // namespace kerf
