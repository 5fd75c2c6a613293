#include "app/session/actions.hpp"

#include <fmt/format.h>
#include <random>

namespace kerf {

void undo(Controls& app) {
    if (app.session().history().next_undo()) app.submit(command::Undo{});
}

void redo(Controls& app) {
    if (app.session().history().next_redo()) app.submit(command::Redo{});
}

void toggle_pause(Controls& app) {
    if (!app.lesson().open()) {
        app.submit(command::Time{!app.session().time().paused, app.session().time().slow});
        return;
    }
    LessonView view = app.lesson().view();
    view.playing = !view.playing && view.topic != Topic::Shortcuts;
    // At the end of a step, playing shows that step again before it goes on.
    if (view.playing && view.time - std::floor(view.time) > 0.99) view.time = std::floor(view.time);
    app.submit(command::Teach{view});
}

void toggle_slow_motion(Controls& app) {
    if (app.session().game() != nullptr && app.session().game()->setup())
        return;  // It would make a best score worthless.
    app.submit(command::Time{app.session().time().paused, !app.session().time().slow});
}

void toggle_wireframe(Controls& app) {
    app.submit(command::Wireframe{!app.session().wireframe()});
}

void toggle_setting(Controls& app, bool Settings::*setting) {
    Settings settings = app.settings();
    settings.*setting ^= true;
    app.change_settings(settings);
}

void start_round(Controls& app, BestScores& scores, GameMode mode) {
    constexpr unsigned kSeeds = 1'000'000;
    const GameSetup setup{mode, std::random_device()() % kSeeds};
    app.try_or_notify([&] { scores.follow(app.session().game()); });
    if (!app.submit(command::Game{setup})) return;
    app.ui_state().game_mode = mode;
    app.ui_state().drawer = Drawer::None;
    app.try_or_notify([&] { scores.start_round(setup); });
}

void toggle_game(Controls& app, BestScores& scores) {
    if (app.session().game() == nullptr) return start_round(app, scores, app.ui_state().game_mode);
    app.try_or_notify([&] { scores.follow(app.session().game()); });
    app.submit(command::Leave{});
}

void reset(Controls& app, BestScores& scores) {
    const Game* game = app.session().game();
    if (const std::optional<GameSetup> round = game != nullptr ? game->setup() : std::nullopt)
        return start_round(app, scores, round->mode);
    app.submit(command::Reset{});
}

void clear_waste(Controls& app) {
    if (find_waste(app.scene().board().bodies, app.scene().bowls).ids.empty())
        return app.notify("There is no peel, rind, stone or crumb to clear.");
    app.submit(command::ClearScraps{.waste = true});
}

void focus_camera(Controls& app, const std::optional<ViewPoint>& at) {
    const Camera& camera = app.scene().camera;
    const std::vector<Body>& bodies = app.scene().bodies.all();
    if (bodies.empty() || app.lesson().open() || app.session().game() != nullptr) return;
    const Body* body = pick_body(camera.ray(at.value_or(ViewPoint(0.0))), bodies);
    if (body == nullptr)
        body = &*std::ranges::min_element(bodies, {}, [&](const Body& one) {
            return glm::distance(one.motion.pose.position, camera.target);
        });
    app.submit(command::Look{focused_on(camera, *body)});
}

void reset_camera(Controls& app) {
    app.submit(command::Look{app.lesson().open() ? app.lesson().viewpoint(app.scene())
                                                 : app.scene().home_camera.value_or(Camera())});
}

void toggle_lesson(Controls& app, Topic topic) {
    // The lesson that a step of the course shows is a part of that step.
    if (app.session().shows_course_step() && app.lesson().open()) return;
    LessonView view = app.lesson().view();
    view.topic = view.topic == topic ? Topic::None : topic;
    view.time = kEndOfStep;
    view.playing = false;
    if ((view.topic == Topic::Cut || view.topic == Topic::Shortcuts) && !app.scene().last_cut)
        return app.notify(kNothingToExplain);
    if (!app.submit(command::Teach{view}) || view.topic != Topic::Shortcuts) return;
    // Many shortcuts get away with a simple cut, but a missing cap always shows.
    view.shortcut = Shortcut::NoCap;
    for (const Shortcut shortcut : {Shortcut::NoIslands, Shortcut::MidpointFan, Shortcut::CentroidFan}) {
        if (app.lesson().is_broken_by(shortcut, app.scene().camera)) view.shortcut = shortcut;
    }
    app.submit(command::Teach{view});
}

void explain_last_cut(Controls& app) {
    toggle_lesson(app, app.scene().last_carve ? Topic::Knife : Topic::Cut);
}

void step_lesson(Controls& app, int steps) {
    if (!app.lesson().open()) return;
    LessonView view = app.lesson().view();
    const int step = std::clamp(static_cast<int>(app.lesson().step()) + steps, 0,
                                static_cast<int>(app.lesson().steps().size()) - 1);
    if (view.topic == Topic::Shortcuts) {
        view.shortcut = static_cast<Shortcut>(step);
    } else {
        view.time = step + kEndOfStep;
    }
    view.playing = false;
    app.submit(command::Teach{view});
}

void scrub_lesson(Controls& app, int notches) {
    LessonView view = app.lesson().view();
    view.time = std::max(0.0, view.time + 0.04 * notches);
    view.playing = false;
    if (app.lesson().open()) app.submit(command::Teach{view});
}

void close_lesson_or_visit(Controls& app) {
    const std::optional<Course>& course = app.session().course();
    if (course && app.ui_state().course_reference != CourseReference::None) {
        app.ui_state().course_reference = CourseReference::None;
    } else if (app.lesson().open() && !app.session().shows_course_step()) {
        const bool returns = course && course->opened_topic != Topic::None;
        app.submit(returns ? Command(course->command()) : command::Teach{});
    } else if (app.session().is_visiting()) {
        app.submit(command::Leave{});
    } else {
        app.ui_state().drawer = Drawer::None;
    }
}

}  // namespace kerf
