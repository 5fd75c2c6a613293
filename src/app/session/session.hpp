// A session holds the workspaces. Every command passes through it, and is recorded.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include "app/session/workspace.hpp"
#include "render/draw_list/draw_list_builder.hpp"
#include "simulation/commands/file_attacher.hpp"

namespace kerf {

/// The window starts with this scene.
inline constexpr const char* kFirstScene = "kitchen";

/// These times are in milliseconds.
struct Timings {
    double swipe = 0.0;  ///< The last swipe took this long for picking, cutting and colliders.
    double step = 0.0;   ///< This is a running mean of the physics step.
};

class Session : private SessionControl {
public:
    explicit Session(Assets assets);

    /// Throws Error if the command cannot be done, and then changes nothing. The files that it names are
    /// read first, and it is recorded as referring to their contents.
    void apply(Command command);
    /// Advances by one tick. Throws Error if a command of a scene or recording falls due and cannot be done.
    void tick();
    /// Returns what to draw now. `alpha` is the fraction of the next tick that has passed.
    [[nodiscard]] Page page(double alpha);

    [[nodiscard]] const Scene& scene() const { return *current_.scene; }
    [[nodiscard]] const History& history() const { return current_.history; }
    [[nodiscard]] const Lesson& lesson() const { return current_.lesson; }
    [[nodiscard]] const std::optional<Course>& course() const { return current_.course; }
    /// Returns the round that is being played, or null.
    [[nodiscard]] const Game* game() const { return current_.game ? &*current_.game : nullptr; }
    [[nodiscard]] bool shows_course_step() const { return current_.shows_course_step(); }
    [[nodiscard]] bool is_teaching() const { return course() || lesson().open(); }
    /// Tells whether a figure of the course takes the place of the scene.
    [[nodiscard]] bool shows_figure() const {
        return course() && !lesson().open() && !course()->step().figure.empty();
    }
    /// Returns the code of the step or the lesson that is shown.
    [[nodiscard]] std::vector<std::string> shown_code() const;
    /// Tells whether the learner's own code is tested and run.
    [[nodiscard]] bool shows_own_slicer() const {
        return lesson().view().topic == Topic::Slicer ||
               (shows_course_step() && !course()->step().write.empty());
    }
    [[nodiscard]] const command::Time& time() const { return current_.time; }
    [[nodiscard]] bool is_visiting() const { return current_.is_visit(); }
    [[nodiscard]] bool is_grouping() const { return grouping_ != Grouping::Off; }
    [[nodiscard]] bool wireframe() const { return wireframe_; }
    [[nodiscard]] const Timings& timings() const { return timings_; }
    [[nodiscard]] ModelCache& models() { return loaded_.models; }
    [[nodiscard]] const LoadedFiles& loaded() const { return loaded_; }
    void add_loaded(const LoadedFiles& more) { loaded_.add(more); }
    [[nodiscard]] const Assets& assets() const { return loaded_.models.assets(); }
    [[nodiscard]] std::uint32_t tick_count() const { return recording_.ticks; }
    /// Returns every command since the start.
    [[nodiscard]] const Recording& recording() const { return recording_; }
    /// Returns the same, with the attachments that it needs to be played anywhere.
    [[nodiscard]] Recording recording_to_save() const;

    /// Returns the user's own board, also during a visit. There is none if the run began with a visit.
    [[nodiscard]] std::optional<SavedBoard> board_to_save() const;
    /// Counts the changes to that board that the user has made, and the times that another took its place.
    [[nodiscard]] std::size_t revision() const { return revision_; }
    /// If set, this is called with an edited board just before another takes its place.
    std::function<void(SavedBoard)> on_board_replaced;

private:
    enum class Grouping { Off, Opened, HasStep };

    /// Applies a command without recording it, and guards against scenes that open each other.
    void apply_unrecorded(const Command& command);
    template <class SceneCommand>
    void run_on_scene(const SceneCommand& command);
    template <class SceneCommand>
    void run_as_step(const SceneCommand& command);
    template <class SceneCommand>
    void run_in_game(const SceneCommand& command, Game& game);
    [[nodiscard]] bool is_from_user() const { return depth_ == 1; }
    [[nodiscard]] bool is_slow() const;
    [[nodiscard]] SavedBoard to_save(const Workspace& workspace) const;
    void note_replaced(const Workspace& workspace);
    void go_to(Board board);

    // session_opening.cpp holds the functions that replace the workspace.
    void replace_workspace(Edit edit, const std::function<void()>& build);
    void join_earlier(Workspace earlier, std::optional<Workspace> earlier_home, Edit edit);
    void run_set_up(std::vector<TimedCommand> commands);
    void open_origin(const Origin& origin, StepNumber step);
    void open_scene(const std::string& name) override;
    void show_model(const std::string& model) override;
    void open_chapter(int number, StepNumber step) override;
    void set_step_state(const StepState& state) override;
    void open_board(const std::string& name) override;
    void open_game(const GameSetup& setup) override;
    void start_practice() override;
    void leave_visit() override;
    void reset() override;

    void undo() override;
    void redo() override;
    void set_grouping(bool open) override { grouping_ = open ? Grouping::Opened : Grouping::Off; }
    void set_lesson(const LessonView& view) override { current_.set_lesson(view); }
    void set_time(bool paused, bool slow) override { current_.time = {paused, slow}; }
    void set_wireframe(bool on) override { wireframe_ = on; }

    LoadedFiles loaded_;
    DrawListBuilder build_draw_list_;
    Workspace current_;
    std::optional<Workspace> home_;              // The board's workspace waits here during a visit.
    std::multimap<std::uint32_t, Command> due_;  // These commands of a recording are still to be played.
    std::size_t longest_file_ = 0;               // This is the most commands that one file has had.
    // The user had this board before their latest opening. A recording that plays must never return to it.
    std::shared_ptr<Document> before_opening_;
    Grouping grouping_ = Grouping::Off;
    std::size_t revision_ = 0;

    bool wireframe_ = false;
    int depth_ = 0;  // This counts how deeply commands are nested right now.
    int slow_ticks_ = 0;
    Recording recording_;
    Timings timings_;
};

}  // namespace kerf
