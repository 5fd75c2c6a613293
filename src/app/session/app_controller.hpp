// The object that panels, keys and mouse tools all act on. It passes their commands to the session, and turns
// any failure into a message on screen, leaving the scene as it was.
#pragma once

#include <exception>
#include <string>
#include "app/session/bake_preview.hpp"
#include "app/session/best_scores.hpp"
#include "app/session/course_progress.hpp"
#include "app/session/name_lists.hpp"
#include "app/session/notifications.hpp"
#include "app/session/own_slicer.hpp"
#include "app/session/session.hpp"
#include "app/session/settings.hpp"
#include "app/session/ui_state.hpp"
#include "app/storage/autosave.hpp"
#include "app/tools/track_editor.hpp"
#include "support/job_queue.hpp"

namespace kerf {

class AppController {
public:
    explicit AppController(const Assets& assets);

    [[nodiscard]] Session& session() { return session_; }
    [[nodiscard]] const Scene& scene() const { return session_.scene(); }
    [[nodiscard]] const Lesson& lesson() const { return session_.lesson(); }
    [[nodiscard]] TrackEditor& editor() { return editor_; }
    [[nodiscard]] UiState& ui_state() { return ui_state_; }
    [[nodiscard]] const UiState& ui_state() const { return ui_state_; }
    /// A screenshot waits for what is being loaded or saved, so that it shows the result of all that came
    /// before it.
    [[nodiscard]] bool is_screenshot_due() {
        return ui_state_.wants_screenshot && !loads().busy() && !autosave_.is_busy();
    }
    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] const std::deque<Notification>& notifications() const { return notifications_.all(); }
    [[nodiscard]] NameLists& names() { return names_; }
    [[nodiscard]] Autosave& autosave() { return autosave_; }
    /// Lists the kept boards that hold work, apart from the one that is shown, newest first.
    [[nodiscard]] const std::vector<KeptBoard>& earlier_boards();
    [[nodiscard]] BakePreview& bake_preview() { return bake_preview_; }
    [[nodiscard]] BestScores& best_scores() { return best_scores_; }
    [[nodiscard]] CourseProgress& progress() { return progress_; }
    [[nodiscard]] OwnSlicer& own_slicer() { return own_slicer_; }
    /// Reading and writing each have a queue, so that a slow model never holds up a save.
    [[nodiscard]] JobQueue& loads() { return loads_; }
    [[nodiscard]] JobQueue& writes() { return writes_; }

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
    /// Reads the settings, the best scores and the progress in the course.
    void load_settings();
    void change_settings(const Settings& settings);
    void select_tool(Tool tool);
    void notify(std::string text) { notifications_.add(std::move(text)); }
    void notify_error(const std::string& text) { notifications_.add_error(text); }

    /// Call this once a frame, to age messages and to end the jobs that are done.
    void update(double seconds);
    void finish_loads();
    /// Returns the error of the last write that failed, if any did.
    std::optional<std::string> finish_writes();
    /// While this is set, a load that fails throws from update() and finish_loads(), which ends the program.
    void require_loads(bool required) { loads_are_required_ = required; }

    /// Returns the session's page, with the marks of the tools added.
    [[nodiscard]] Page page(double alpha);

private:
    void end_load(void (JobQueue::*end)());

    Session session_;
    TrackEditor editor_{session_};
    UiState ui_state_;
    Settings settings_;
    Notifications notifications_;
    NameLists names_{session_.assets()};
    Autosave autosave_{session_};
    std::vector<KeptBoard> earlier_boards_;
    std::optional<Stopwatch> since_listing_;
    BakePreview bake_preview_;
    BestScores best_scores_;
    CourseProgress progress_;
    OwnSlicer own_slicer_;
    bool loads_are_required_ = false;
    JobQueue loads_;
    JobQueue writes_;
};

}  // namespace kerf
