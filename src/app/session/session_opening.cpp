// The part of Session that opens scenes, and keeps the earlier board as a step of the history or as the home
// of a visit.
#include <fmt/format.h>
#include <utility>
#include "app/session/session.hpp"
#include "lesson/course/figures.hpp"
#include "simulation/scene/placement.hpp"

namespace kerf {
namespace {

// A flat model is seen from higher up, and one that is long towards the viewer is seen from the side.
Camera camera_showing(const Body& body) {
    constexpr double kHeightInPicture = 0.68;
    const BoxOf<glm::dvec3> extent = body.world_bounds();
    const glm::dvec3 size = extent.size() / max_component(extent.size());
    const bool is_flat = size.y < 0.5;
    const bool is_deep = size.z > 1.3 * size.x;
    const Camera camera{.yaw = is_deep ? 125.0 : 0.0, .pitch = is_flat ? 48.0 : 20.0};
    return camera.framing(extent.centre(), glm::length(extent.size()) / 2.0, kHeightInPicture);
}

// Returns the workspace of the user's own board, or null.
Workspace* own_workspace(Workspace& current, std::optional<Workspace>& home) {
    if (home) return &*home;
    return current.is_visit() ? nullptr : &current;
}

void add_opening_step(Workspace& from, Edit edit, Workspace& to) {
    from.history.add(from.board(), edit, to.board());
    to.history.follow(std::move(from.history));
}

// Ends what belongs to the moment, so that nothing goes on by itself when the user returns.
void set_aside(Workspace& workspace) {
    workspace.set_lesson({});
    workspace.scene->let_go();
    workspace.scene->aim.reset();
    workspace.scene->sketch = {};
}

}  // namespace

// `build` starts from a blank session. So a failure can put the old one back whole, and it does not matter to
// the old one how many scenes `build` opens on the way.
void Session::replace_workspace(Edit edit, const std::function<void()>& build) {
    Workspace earlier = std::exchange(current_, {std::make_shared<Scene>(models())});
    std::optional<Workspace> earlier_home = std::exchange(home_, std::nullopt);
    // If a recording opens this scene, its remaining commands stay due.
    auto earlier_due = is_from_user() ? std::exchange(due_, {}) : decltype(due_)();
    const Grouping earlier_grouping = std::exchange(grouping_, Grouping::Off);
    try {
        build();
        if (!scene().home_camera)
            current_.scene->home_camera =
                current_.lesson.open() ? current_.before_lesson.camera : scene().camera;
    } catch (...) {
        current_ = std::move(earlier);
        home_ = std::move(earlier_home);
        if (is_from_user()) due_ = std::move(earlier_due);
        grouping_ = earlier_grouping;
        throw;
    }
    if (const Workspace* own = own_workspace(earlier, earlier_home); own != nullptr && is_from_user())
        before_opening_ = own->scene->document;
    join_earlier(std::move(earlier), std::move(earlier_home), edit);
    if (!is_visiting()) ++revision_;
}

void Session::join_earlier(Workspace earlier, std::optional<Workspace> earlier_home, Edit edit) {
    if (edit == Edit::Reset && earlier.course && course()) add_opening_step(earlier, edit, current_);
    Workspace* old_own = own_workspace(earlier, earlier_home);
    if (old_own == nullptr || old_own->is_blank()) return;
    if (Workspace* new_own = own_workspace(current_, home_)) {
        note_replaced(*old_own);
        return add_opening_step(*old_own, edit, *new_own);
    }
    set_aside(*old_own);
    home_ = std::move(*old_own);
}

void Session::run_set_up(std::vector<TimedCommand> commands) {
    longest_file_ = std::max(longest_file_, commands.size());
    models().load_all(built_in_models_of(commands, assets()));
    for (TimedCommand& timed : commands) {
        if (timed.tick == 0) apply_unrecorded(timed.command);
        if (timed.tick > 0) due_.emplace(tick_count() + timed.tick, std::move(timed.command));
    }
}

void Session::open_scene(const std::string& name_or_file) {
    const std::string name = FileAttacher(loaded_).attach(name_or_file, NamedFile::Scene);
    replace_workspace(Edit::Open, [&] {
        with_file_in_errors(title_of(name), [&] { run_set_up(loaded_.scene(name)->commands); });
        // If the file opened another scene, Reset returns to that one.
        if (scene().origin.kind == Origin::Kind::Blank) current_.scene->origin = {Origin::Kind::Scene, name};
    });
}

void Session::show_model(const std::string& model) {
    replace_workspace(Edit::Open, [&] {
        current_.scene->bodies.add(place_body(models().get(model), {glm::dvec2(0.0)}, {}));
        current_.scene->camera = camera_showing(scene().bodies.all().back());
        current_.scene->origin = {Origin::Kind::Model, model};
    });
}

void Session::open_chapter(int number, StepNumber step) {
    const std::vector<std::string> names = assets().names("course");
    if (number == 0) return open_scene("board");
    if (number > std::ssize(names)) throw Error(fmt::format("the course has {} chapters", names.size()));
    const fs::path file = assets().resolve("course", names[static_cast<std::size_t>(number - 1)]);
    const ChapterText text = read_chapter(file);
    const auto found =
        std::ranges::find(text.steps, step == StepNumber{} ? text.first_scene() : step, &CourseStep::number);
    if (found == text.steps.end())
        throw Error(fmt::format("chapter {} has no step {}; its last is {}", number, label_of(step),
                                label_of(text.steps.back().number)));
    Course opened{number, static_cast<int>(names.size()), text,
                  static_cast<std::size_t>(found - text.steps.begin())};
    opened.state = opened.step().start;
    replace_workspace(Edit::Open, [&] {
        with_file_in_errors(file, [&] {
            std::vector<TimedCommand> commands = opened.step().commands;
            FileAttacher(loaded_).attach_files(commands, file.parent_path());
            run_set_up(std::move(commands));
        });
        current_.scene->origin = {Origin::Kind::Chapter, "", number};
        opened.opened_topic = lesson().view().topic;
        opened.opened_lesson_step = lesson().step();
        current_.course = opened;
    });
}

void Session::set_step_state(const StepState& state) {
    if (!course()) throw Error("no step of the course is open");
    if (!course()->step().figure.empty()) check_figure(course()->step().figure, state);
    current_.course->state = state;
}

// Each opening is a board of its own, also of a file that has been opened before.
void Session::open_board(const std::string& name) {
    const auto found = loaded_.attachments.boards.find(name);
    if (found == loaded_.attachments.boards.end()) throw FileError(title_of(name), "this board is missing");
    replace_workspace(Edit::Open, [&] {
        Board board = *found->second;
        board.document = scene().document;
        board.track_document = scene().track_document;
        current_.restore(std::move(board));
    });
}

void Session::open_game(const GameSetup& setup) {
    replace_workspace(Edit::Open, [&] { current_.game.emplace(*current_.scene, setup); });
}

void Session::start_practice() {
    current_.outside_lesson([&] { current_.game = Game(*current_.scene, std::nullopt); });
}

void Session::leave_visit() {
    if (!is_visiting()) return;
    if (!home_ || (!is_from_user() && home_->scene->document == before_opening_))
        return open_scene(kFirstScene);
    current_ = *std::exchange(home_, std::nullopt);
    set_grouping(false);
    if (is_from_user()) due_.clear();
}

void Session::open_origin(const Origin& origin, StepNumber step) {
    switch (origin.kind) {
        case Origin::Kind::Blank: break;
        case Origin::Kind::Scene: open_scene(origin.name); break;
        case Origin::Kind::Model: show_model(origin.name); break;
        case Origin::Kind::Chapter: open_chapter(origin.chapter, step); break;
    }
}

// The camera, the clips, and a track that may have taken long to shape, stay as they are.
void Session::reset() {
    if (const std::optional<GameSetup> round = current_.game ? current_.game->setup() : std::nullopt)
        return open_game({round->mode, round->seed + 1});
    const Board old = current_.board();
    if (old.origin.kind == Origin::Kind::Blank) return;
    const StepNumber step = course() ? course()->step().number : StepNumber{};
    replace_workspace(Edit::Reset, [&] {
        open_origin(old.origin, step);
        if (course()) return;
        Scene& fresh = *current_.scene;
        fresh.camera = old.camera;
        fresh.rail = old.rail;
        fresh.track_document = old.track_document;
        if (fresh.rail.is_cut()) fresh.rail.set_damage({});
        fresh.checked_t = fresh.rail.t();
        fresh.started_clips = old.started_clips;
        for (const auto& [model, playback] : old.started_clips) fresh.bodies.play(model, playback);
    });
}

}  // namespace kerf
