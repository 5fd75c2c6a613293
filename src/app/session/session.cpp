#include "app/session/session.hpp"

#include <fmt/format.h>

#include "simulation/commands/recording_file.hpp"
#include "support/stopwatch.hpp"

namespace kerf {
namespace {

constexpr int kSlowness = 6;  // In slow motion, each step of the physics takes this many ticks.
constexpr int kMaxDepth = 8;
constexpr std::size_t kMaxCommands = 400'000;

// Looks for a command's files beside the recording too, so that they can be sent to someone else together.
void resolve_paths(Command& command, const fs::path& folder) {
    const auto fix = [&](std::string& name) {
        std::error_code error;
        if (!fs::path(name).has_extension() || fs::exists(name, error)) return;
        for (const fs::path& near : {folder / name, folder / fs::path(name).filename()}) {
            if (fs::exists(near, error)) name = near.string();
        }
    };
    std::visit(
        [&](auto& c) {
            if constexpr (requires { c.model; }) fix(c.model);
            if constexpr (requires { c.name; }) fix(c.name);
            if constexpr (requires { c.interior; }) fix(c.interior);
            if constexpr (requires { c.settings; }) fix(c.settings.model);
        },
        command);
}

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

}  // namespace

Session::Session(Assets assets) : models_(std::move(assets)) {
    state_.scene = std::make_shared<Scene>(models_);
}

void Session::apply(const Command& command) {
    apply_unrecorded(command);
    if (recording_.commands.size() < kMaxCommands) recording_.commands.push_back({tick_count(), command});
}

const Recording& Session::recording() const {
    if (recording_.commands.size() == kMaxCommands)
        throw Error(fmt::format("a recording holds {} commands at most", kMaxCommands));
    return recording_;
}

void Session::apply_unrecorded(const Command& command) {
    const DepthGuard guard(depth_);
    if (depth_ > kMaxDepth || state_.due.size() > kMaxCommands)
        throw Error("scenes open each other without end");
    dispatch(command);
}

void Session::dispatch(const Command& command) {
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
    const Stopwatch stopwatch;
    const int cuts = scene().cuts;
    // A lesson is about the scene as it was, so changing the scene ends it.
    constexpr bool kKeepsLessonOpen = requires {
        SceneCommand::kKeepsLessonOpen;
    };
    if (lesson().open() && !kKeepsLessonOpen) set_lesson({});
    command.apply(*state_.scene);
    if (scene().cuts > cuts) timings_.swipe = stopwatch.milliseconds();
}

void Session::start_scene(const Command& opening, const std::vector<TimedCommand>& commands,
                          const fs::path& folder) {
    State before = std::exchange(state_, {});
    try {
        state_.scene = std::make_shared<Scene>(models_);
        // If a recording opened this scene, its remaining commands stay due.
        if (depth_ > 1) state_.due = before.due;
        for (auto [tick, command] : commands) {
            resolve_paths(command, folder);
            if (tick == 0) apply_unrecorded(command);
            if (tick > 0) state_.due.emplace(tick_count() + tick, std::move(command));
        }
        if (std::holds_alternative<command::Reset>(state_.opening)) state_.opening = opening;
    } catch (...) {
        state_ = std::move(before);
        throw;
    }
}

void Session::open_scene(const std::string& name_or_file) {
    const bool is_recording =
        assets().find("recordings", name_or_file) && !assets().find("scenes", name_or_file);
    const fs::path found = assets().resolve(is_recording ? "recordings" : "scenes", name_or_file);
    with_file_in_errors(found, [&] {
        start_scene(command::OpenScene{name_or_file}, read_recording(found).commands, found.parent_path());
    });
}

void Session::show_model(const std::string& model) {
    // The model is loaded first, so that a failure leaves the old scene in place.
    const ModelAssetPtr asset = models_.get(model);
    start_scene(command::Show{model}, {}, {});
    state_.scene->bodies.add(place_body(asset, {glm::dvec2(0.0)}, {}));
    state_.scene->camera = camera_showing(scene().bodies.all().back());
}

void Session::open_chapter(int number) {
    const command::Chapter chapter{number};
    const std::vector<std::string> names = assets().names("course");
    if (number == 0) return open_scene("board");
    if (number > std::ssize(names)) throw Error(fmt::format("the course has {} chapters", names.size()));
    const fs::path file = assets().resolve("course", names[static_cast<std::size_t>(number - 1)]);
    const ChapterText text = read_chapter(file);
    with_file_in_errors(file, [&] { start_scene(chapter, text.commands, file.parent_path()); });
    state_.opening = chapter;
    state_.course = {number, static_cast<int>(names.size()), text};
}

// The camera, the clips, and a track that may have taken long to shape, stay as they are.
void Session::reset() {
    if (std::holds_alternative<command::Reset>(state_.opening)) return;
    const std::shared_ptr<const Scene> old = state_.scene;
    const Camera camera = lesson().open() ? state_.camera_before_lesson : old->camera;
    dispatch(Command(state_.opening));
    if (course()) return;
    state_.scene->camera = camera;
    state_.scene->rail = old->rail;
    state_.scene->rail.set_cut(false);
    state_.scene->started_clips = old->started_clips;
    for (const auto& [model, playback] : old->started_clips) state_.scene->bodies.play(model, playback);
}

void Session::set_lesson(const LessonView& view) {
    const Topic before = lesson().view().topic;
    state_.lesson.set(view, scene(), assets());
    if (view.topic == before) return;
    if (before == Topic::None) state_.camera_before_lesson = scene().camera;
    state_.scene->camera = state_.camera_before_lesson;
    if (lesson().open()) state_.scene->camera = lesson().viewpoint(scene());
}

void Session::tick() {
    ++recording_.ticks;
    state_.lesson.tick();
    if (!lesson().open() && !time().paused && (!time().slow || ++slow_ticks_ == kSlowness)) {
        slow_ticks_ = 0;
        const Stopwatch stopwatch;
        state_.scene->step();
        timings_.step += 0.02 * (stopwatch.milliseconds() - timings_.step);
    }
    const DepthGuard guard(depth_);
    while (!state_.due.empty() && state_.due.begin()->first <= tick_count())
        apply_unrecorded(state_.due.extract(state_.due.begin()).mapped());
}

Page Session::page(double alpha) {
    if (lesson().open()) return state_.lesson.page(scene());
    if (time().slow) alpha = (slow_ticks_ + alpha) / kSlowness;
    Page page;
    page.draw_list = build_draw_list_(scene(), time().paused ? 1.0 : alpha, wireframe_);
    return page;
}

}  // namespace kerf
