#include "app/session/session.hpp"

#include <utility>
#include "lesson/course/figures.hpp"
#include "support/stopwatch.hpp"

namespace kerf {
namespace {

constexpr int kSlowness = 6;  // In slow motion, each step of the physics takes this many ticks.

// Counts one more level of commands within commands for as long as it lives.
class DepthGuard {
public:
    explicit DepthGuard(int& depth) : depth_(&depth) { ++*depth_; }
    DepthGuard(const DepthGuard&) = delete;
    DepthGuard& operator=(const DepthGuard&) = delete;
    ~DepthGuard() { --*depth_; }

private:
    int* depth_;
};

// Returns whether the command changed anything.
template <class SceneCommand>
bool apply_edit(const SceneCommand& command, Scene& scene) {
    if constexpr (std::same_as<decltype(command.apply(scene)), bool>) {
        return command.apply(scene);
    } else {
        const int cuts = scene.cuts;
        command.apply(scene);
        return SceneCommand::kEdit != Edit::Cut || scene.cuts > cuts;
    }
}

}  // namespace

Session::Session(Assets assets)
    : loaded_{ModelCache(std::move(assets))}, current_{std::make_shared<Scene>(models())} {}

void Session::apply(Command command) {
    FileAttacher(loaded_).attach_files(command);
    apply_unrecorded(command);
    recording_.commands.push_back({tick_count(), std::move(command)});
}

void Session::apply_unrecorded(const Command& command) {
    // Scenes that open each other later on do not nest, but their commands pile up.
    constexpr std::size_t kSpareCommands = 100'000;
    const DepthGuard guard(depth_);
    if (depth_ > kMaxSceneDepth ||
        (!is_from_user() && due_.size() > kSpareCommands + kMaxSceneDepth * longest_file_)) {
        due_.clear();
        throw Error("scenes open each other without end");
    }
    const auto apply_chosen = [this]<class Chosen>(const Chosen& chosen) {
        if constexpr (requires(Scene & target) { chosen.apply(target); }) {
            run_on_scene(chosen);
        } else {
            chosen.apply(*this);
        }
    };
    std::visit(apply_chosen, command);
}

template <class SceneCommand>
void Session::run_on_scene(const SceneCommand& command) {
    const auto run = [&] {
        if constexpr (requires { SceneCommand::kEdit; }) {
            current_.game ? run_in_game(command, *current_.game) : run_as_step(command);
        } else {
            command.apply(*current_.scene);
        }
    };
    // A lesson is about the scene as it was, so changing the scene ends it.
    if constexpr (requires { SceneCommand::kKeepsLessonOpen; }) {
        run();
    } else {
        current_.outside_lesson(run);
    }
    if (!lesson().open()) current_.scene->catch_up();
    if (std::same_as<SceneCommand, command::Look> && grouping_ == Grouping::HasStep)
        current_.history.include_camera();
}

// A round has no history, and if it counts, its only tool is the blade, which rests while time stands still.
template <class SceneCommand>
void Session::run_in_game(const SceneCommand& command, Game& game) {
    if constexpr (std::same_as<SceneCommand, command::Swipe>) {
        const Stopwatch stopwatch;
        if (!time().paused) game.swipe(*current_.scene, command.stroke);
        timings_.swipe = stopwatch.milliseconds();
    } else if (!game.setup() || SceneCommand::kEdit == Edit::Add) {
        command.apply(*current_.scene);
    }
}

template <class SceneCommand>
void Session::run_as_step(const SceneCommand& command) {
    const Stopwatch stopwatch;
    const bool goes_on = SceneCommand::kEdit == Edit::Move && scene().gesture;
    const bool starts_step = !lesson().open() && grouping_ != Grouping::HasStep && !goes_on;
    const std::optional<Board> before = starts_step ? std::optional(scene().board()) : std::nullopt;
    if (!apply_edit(command, *current_.scene)) return;
    if (SceneCommand::kEdit == Edit::Cut) timings_.swipe = stopwatch.milliseconds();
    if (is_from_user() && !is_visiting() && !lesson().open()) {
        ++revision_;
        // A recording that is still playing must not take the user's step for its own.
        if (starts_step)
            std::erase_if(due_,
                          [](const auto& due) { return std::holds_alternative<command::Undo>(due.second); });
        // A character starts to move by itself, which is not yet work of the user's.
        current_.scene->is_edited = scene().is_edited || SceneCommand::kEdit != Edit::Clip;
    }
    // What a scene file lays out is not the user's to undo, up to its first cut.
    const bool is_set_up = !is_from_user() && scene().origin.kind == Origin::Kind::Blank && scene().cuts == 0;
    if (!before || is_set_up) return;
    current_.history.add(*before, SceneCommand::kEdit, scene().board());
    if (is_grouping()) grouping_ = Grouping::HasStep;
}

void Session::note_replaced(const Workspace& workspace) {
    if (on_board_replaced && workspace.scene->is_edited) on_board_replaced(to_save(workspace));
}

void Session::go_to(Board board) {
    if (board.document != scene().document) note_replaced(current_);
    current_.restore(std::move(board));
    set_grouping(is_grouping());
    if (!is_visiting()) ++revision_;
    if (is_from_user()) due_.clear();
}

void Session::undo() {
    if (!is_from_user() && history().undo_leads_to(before_opening_)) return;
    if (history().next_undo() && !current_.game) go_to(current_.history.undo(current_.board()));
}

void Session::redo() {
    if (history().next_redo() && !current_.game) go_to(current_.history.redo(current_.board()));
}

SavedBoard Session::to_save(const Workspace& workspace) const {
    SavedBoard saved{workspace.board()};
    saved.attachments = loaded_.attachments.needed_by(saved.board);
    return saved;
}

std::optional<SavedBoard> Session::board_to_save() const {
    if (is_visiting() && !home_) return std::nullopt;
    return to_save(home_ ? *home_ : current_);
}

Recording Session::recording_to_save() const {
    return {recording_.ticks, recording_.commands, loaded_.attachments.needed_by(recording_)};
}

bool Session::is_slow() const {
    const TossGame* toss = current_.game ? current_.game->toss() : nullptr;
    return time().slow || (toss != nullptr && toss->is_slow(scene().step_count));
}

void Session::tick() {
    ++recording_.ticks;
    current_.lesson.tick(shows_course_step());
    if (!lesson().open() && !time().paused && (!is_slow() || ++slow_ticks_ == kSlowness)) {
        slow_ticks_ = 0;
        const Stopwatch stopwatch;
        current_.game ? current_.game->step(*current_.scene) : current_.scene->step();
        timings_.step += 0.02 * (stopwatch.milliseconds() - timings_.step);
    }
    const DepthGuard guard(depth_);
    while (!due_.empty() && due_.begin()->first <= tick_count())
        apply_unrecorded(due_.extract(due_.begin()).mapped());
}

std::vector<std::string> Session::shown_code() const {
    if (shows_course_step() && !course()->step().code.empty()) return course()->step().code;
    return lesson().open() ? lesson().steps()[lesson().step()].code : std::vector<std::string>();
}

Page Session::page(double alpha) {
    if (lesson().open()) return current_.lesson.page(scene());
    if (shows_figure()) return figure_page(course()->step().figure, course()->state);
    if (is_slow()) alpha = (slow_ticks_ + alpha) / kSlowness;
    Page page;
    const bool shows_wires = wireframe_ || (course() && course()->step().shows_wires);
    page.draw_list = build_draw_list_(scene(), game(), time().paused ? 1.0 : alpha, shows_wires);
    return page;
}

}  // namespace kerf
