// What every panel, key and tool acts on. It passes their commands to the session, and turns any failure into
// a message on screen, leaving the scene as it was.
#pragma once

#include <exception>
#include <string>
#include "app/session/notifications.hpp"
#include "app/session/session.hpp"
#include "app/session/settings.hpp"
#include "app/session/ui_state.hpp"
#include "app/tools/track_editor.hpp"

namespace kerf {

class Controls {
public:
    explicit Controls(const Assets& assets) : session_(assets) {}

    [[nodiscard]] Session& session() { return session_; }
    [[nodiscard]] const Session& session() const { return session_; }
    [[nodiscard]] const Scene& scene() const { return session_.scene(); }
    [[nodiscard]] const Lesson& lesson() const { return session_.lesson(); }
    [[nodiscard]] TrackEditor& editor() { return editor_; }
    [[nodiscard]] UiState& ui_state() { return ui_state_; }
    [[nodiscard]] const UiState& ui_state() const { return ui_state_; }
    /// Tells whether the Track tool's knots are on show. They lie over the panels, and can be taken there.
    [[nodiscard]] bool edits_knots() const {
        return ui_state_.tool == Tool::Track && ui_state_.drawer == Drawer::None && !ui_state_.has_dialog() &&
               !session_.is_visiting() && !lesson().open();
    }
    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] const std::deque<Notification>& notifications() const { return notifications_.all(); }

    template <class Work>
    bool try_or_notify(const Work& work) {
        try {
            work();
            return true;
        } catch (const std::exception& error) {
            notifications_.add_error(error.what());
            return false;
        }
    }

    bool submit(const Command& command);
    /// Makes all edits from now until end_gesture() one step of the history.
    void begin_gesture();
    void end_gesture();
    bool submit_in_gesture(const Command& command) {
        begin_gesture();
        return submit(command);
    }
    void read_settings();
    void change_settings(const Settings& settings);
    void select_tool(Tool tool);
    /// Moves the camera, if need be, until no knot is out of the picture or under a panel.
    void frame_track();
    void notify(std::string text) { notifications_.add(std::move(text)); }
    void notify_error(const std::string& text) { notifications_.add_error(text); }
    void age_notifications(double seconds) { notifications_.update(seconds); }

private:
    Session session_;
    TrackEditor editor_{session_};
    UiState ui_state_;
    Settings settings_;
    Notifications notifications_;
};

}  // namespace kerf
