// The panels of a step of the course: its text, its question and the navigation.
#include <fmt/format.h>
#include "app/session/actions.hpp"
#include "app/session/course_actions.hpp"
#include "app/session/course_link.hpp"
#include "app/session/host.hpp"
#include "app/ui/panels.hpp"
#include "app/ui/rich_text.hpp"
#include "support/platform.hpp"

namespace kerf {
namespace {

void ask(AppController& app, const Question& question, StepState state, Landmarks& landmarks) {
    ImGui::Separator();
    rich_text(spans_of("Predict: " + question.ask), theme::kValue);
    const bool are_short =
        std::ranges::all_of(question.choices, [](const std::string& text) { return text.size() <= 12; });
    ButtonRow row(are_short ? static_cast<int>(question.choices.size()) : 1);
    for (int number = 1; number <= std::ssize(question.choices); ++number) {
        const bool is_pressed =
            row(question.choices[static_cast<std::size_t>(number - 1)], nullptr, state.answer == number);
        if (number == 1) note_landmark(landmarks, "first_choice");
        if (!is_pressed) continue;
        state.answer = number;
        app.submit(command::Figure{state});
    }
    if (!state.answer) return;
    const std::string& right = question.choices[static_cast<std::size_t>(question.answer - 1)];
    rich_text(spans_of((state.answer == question.answer ? "{green|Right.} "
                                                        : "{red|Not quite. The answer is: " + right + ".} ") +
                       question.because));
}

void course_text(AppController& app, const Course& course, Landmarks& landmarks) {
    const CourseStep& step = course.step();
    // Each step has a window of its own, so that none starts where the last one was scrolled to.
    const Panel panel(fmt::format("Step {}.{}", course.chapter_number, course.step_number).c_str(),
                      Dock::Text, 22.0F);
    caption(fmt::format("{}. {}  ·  step {} of {}", course.chapter_number, course.chapter.title,
                        course.step_number, course.chapter.steps.size()));
    heading(step.title);
    rich_text(spans_of(step.text));
    if (!step.task.empty()) rich_text(spans_of("Try: " + step.task), theme::kValue);
    if (step.question) ask(app, *step.question, course.state, landmarks);
    if (!app.lesson().open() && (app.scene().last_cut || app.scene().last_carve) &&
        ButtonRow(1)("Explain my cut (E)", nullptr, true))
        explain_last_cut(app);
    if (!kIsWeb) return;
    if (ImGui::SmallButton("Copy a link to this step")) copy_link(link_to_open_step(app.session()));
    note_landmark(landmarks, "copy_link");
}

void navigation(AppController& app, const Course& course, Landmarks& landmarks) {
    const Panel panel("Navigation", Dock::Bottom, 38.0F);
    const bool is_last = course.chapter_number == course.chapter_count &&
                         course.step_number == std::ssize(course.chapter.steps);
    CourseReference& reference = app.ui_state().course_reference;
    ButtonRow row(ImGui::GetContentRegionAvail().x < em(28.0F) ? 3 : 6);
    if (row("← Back", nullptr, false, course.chapter_number > 1 || course.step_number > 1))
        step_course(app, -1);
    for (const CourseReference own : {CourseReference::Contents, CourseReference::Glossary}) {
        if (row(own == CourseReference::Contents ? "Contents" : "Glossary", nullptr, reference == own))
            reference = reference == own ? CourseReference::None : own;
    }
    if (row("Again", "Start this step again (R)")) reset(app, app.best_scores());
    if (row("Leave", "Return to the board (Esc)", is_last)) app.submit(command::Leave{});
    if (row("Next →", nullptr, !is_last, !is_last)) step_course(app, 1);
    note_landmark(landmarks, "next");
}

}  // namespace

void course_panels(AppController& app, const Page& page, Landmarks& landmarks) {
    // This is a copy, because a button may replace the course.
    const Course course = *app.session().course();
    const bool borrows_code = course.step().code.empty() && app.lesson().open();
    values_panel(app, page,
                 borrows_code ? app.lesson().steps()[app.lesson().step()].code : course.step().code);
    course_text(app, course, landmarks);
    if (app.ui_state().course_reference != CourseReference::None) {
        course_reference(app);
    } else if (page.diagram) {
        figure_view(app, *page.diagram, landmarks);
    }
    navigation(app, course, landmarks);
}

}  // namespace kerf
