#include "app/session/lesson_buttons.hpp"

#include "app/session/actions.hpp"
#include "app/session/course_actions.hpp"

namespace kerf {
namespace {

LessonButton play_button(AppController& app) {
    return {"play", app.lesson().view().playing ? "Pause" : "Play", [&app] { toggle_pause(app); }, "Space"};
}

LessonButton reference_button(AppController& app, CourseReference own, const char* name, const char* label) {
    CourseReference& open = app.ui_state().course_reference;
    return {name, label, [&open, own] { open = open == own ? CourseReference::None : own; }, "", open == own};
}

LessonButtons course_buttons(AppController& app) {
    const Course& course = *app.session().course();
    const bool is_first = course.chapter_number == 1 && course.step_index == 0;
    const bool is_last = course.chapter_number == course.chapter_count && course.is_last_step();
    LessonButtons buttons;
    if (!app.lesson().open() && (app.scene().last_cut || app.scene().last_carve))
        buttons.offers.push_back(
            {"explain", "Explain my cut (E)", [&app] { explain_last_cut(app); }, "", true});
    if (app.lesson().view().topic == Topic::Cut) buttons.offers.push_back(play_button(app));
    buttons.navigation = {
        {"back", "← Back", [&app] { step_course(app, -1); }, "", false, !is_first},
        reference_button(app, CourseReference::Contents, "contents", "Contents"),
        reference_button(app, CourseReference::Glossary, "glossary", "Glossary"),
        {"again", "Again", [&app] { reset(app, app.best_scores()); }, "Start this step again (R)"},
        {"leave", "Leave", [&app] { app.submit(command::Leave{}); }, "Return to the board (Esc)", is_last},
        {"next", "Next →", [&app] { step_course(app, 1); }, "", !is_last, !is_last}};
    return buttons;
}

bool shows_shortcut(const CourseStep& step, Shortcut shortcut) {
    return std::ranges::any_of(step.commands, [&](const TimedCommand& timed) {
        const auto* teach = std::get_if<command::Teach>(&timed.command);
        return teach != nullptr && teach->view.topic == Topic::Shortcuts && teach->view.shortcut == shortcut;
    });
}

// The course has a cut for each shortcut, and the user's board waits while it is shown.
void show_breaking_cut(AppController& app) {
    const Shortcut shortcut = app.lesson().view().shortcut;
    const std::vector<ChapterText>& chapters = app.names().chapters();
    for (const ChapterText& chapter : chapters) {
        for (const CourseStep& step : chapter.steps) {
            const auto number = static_cast<int>(&chapter - chapters.data()) + 1;
            if (shows_shortcut(step, shortcut) && open_step(app, number, step.number)) return;
        }
    }
    app.notify("The course has no cut for this shortcut.");
}

LessonButtons timeline_buttons(AppController& app) {
    const Lesson& lesson = app.lesson();
    const Topic topic = lesson.view().topic;
    const bool is_timed = topic != Topic::Shortcuts;
    LessonButtons buttons;
    const LessonButton close{"close", "Close", [&app] { close_lesson_or_visit(app); }, "Esc"};
    if (lesson.steps().size() == 1) return {{}, {}, {close}};
    if (!is_timed && !lesson.is_broken_by(lesson.view().shortcut, app.scene().camera))
        buttons.offers.push_back(
            {"break", "Show a cut that breaks it", [&app] { show_breaking_cut(app); }, "", true});
    for (const StepText& step : lesson.steps()) {
        const auto index = static_cast<int>(&step - lesson.steps().data());
        const int distance = index - static_cast<int>(lesson.step());
        buttons.steps.push_back({std::to_string(index + 1), is_timed ? std::to_string(index + 1) : step.title,
                                 [&app, distance] { step_lesson(app, distance); }, is_timed ? step.title : "",
                                 distance == 0});
    }
    const Topic other = topic == Topic::Cut ? Topic::Shortcuts : Topic::Cut;
    buttons.navigation = {
        {"back", "← Back", [&app] { step_lesson(app, -1); }},
        {"next", "Next →", [&app] { step_lesson(app, 1); }},
        {"other", topic == Topic::Cut ? "Break it" : "The cut", [&app, other] { toggle_lesson(app, other); },
         "", false, app.scene().last_cut.has_value()},
        close};
    if (is_timed) buttons.navigation.insert(buttons.navigation.begin() + 1, play_button(app));
    return buttons;
}

}  // namespace

LessonButtons lesson_buttons(AppController& app) {
    return app.session().shows_course_step() ? course_buttons(app) : timeline_buttons(app);
}

}  // namespace kerf
