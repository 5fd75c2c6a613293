// The panels of a step of the course, or of a lesson that the user has opened: the text and the navigation.
#include <fmt/format.h>
#include "app/session/lesson_buttons.hpp"
#include "app/ui/panels.hpp"
#include "app/ui/rich_text.hpp"

namespace kerf {
namespace {

void button_row(const std::vector<LessonButton>& buttons, std::size_t columns, Landmarks& landmarks) {
    if (buttons.empty()) return;
    ButtonRow row(static_cast<int>(columns));
    for (const LessonButton& button : buttons) {
        if (row(button.label, button.help.empty() ? nullptr : button.help.c_str(), button.is_lit,
                button.is_enabled))
            button.press();
        note_landmark(landmarks, button.name.c_str());
    }
}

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
        ImGui::SetScrollHereY(0.0F);  // The verdict comes next, and may lie beyond the panel's end.
    }
    if (state.answer) rich_text(spans_of(question.verdict(*state.answer)));
}

void course_text(AppController& app, const Course& course, Landmarks& landmarks) {
    const CourseStep& step = course.step();
    const std::string number = fmt::format("{}.{}", course.chapter_number, label_of(step.number));
    // Each step has a window of its own, so that none starts where the last one was scrolled to.
    const Panel panel(("Step " + number).c_str(), Dock::Text, 22.0F);
    caption(fmt::format("{}  ·  step {}", course.chapter.title, number));
    heading(step.title);
    const std::vector<TextSpan> spans = spans_of(step.text);
    const TextSpan* hovered = rich_text(spans);
    const GlossaryEntry* entry =
        hovered != nullptr && hovered->is_new ? step.entry_for(hovered->text) : nullptr;
    if (entry != nullptr) ImGui::SetTooltip("%s", entry->meaning.c_str());
    if (entry != nullptr && ImGui::IsItemClicked())
        app.ui_state().course_reference = CourseReference::Glossary;
    if (!step.task.empty()) rich_text(spans_of("Try: " + step.task), theme::kValue);
    if (step.question) ask(app, *step.question, course.state, landmarks);
    button_row(lesson_buttons(app).offers, 1, landmarks);
}

void step_text(AppController& app, const StepText& step, Landmarks& landmarks) {
    const Panel panel("Lesson", Dock::Text, 22.0F);
    heading(step.title);
    rich_text(spans_of(step.text));
    caption(step.function);
    button_row(lesson_buttons(app).offers, 1, landmarks);
}

void navigation(AppController& app, Landmarks& landmarks) {
    const LessonButtons buttons = lesson_buttons(app);
    const Panel panel("Navigation", Dock::Bottom, buttons.navigation.size() == 1 ? 8.0F : 38.0F);
    LessonView view = app.lesson().view();
    const bool is_timed = !buttons.steps.empty() && view.topic != Topic::Shortcuts;
    button_row(buttons.steps, is_timed ? buttons.steps.size() : 3, landmarks);
    if (is_timed && slider("#time", view.time, 0.0, static_cast<double>(buttons.steps.size()), "")) {
        view.playing = false;
        app.submit(command::Teach{view});
    }
    const bool is_narrow = buttons.navigation.size() > 5 && ImGui::GetContentRegionAvail().x < em(28.0F);
    button_row(buttons.navigation, is_narrow ? 3 : buttons.navigation.size(), landmarks);
}

}  // namespace

// The steps are copied, because a button may replace them.
void lesson_panels(AppController& app, const Page& page, Landmarks& landmarks) {
    values_panel(app, page);
    if (app.session().shows_course_step()) {
        course_text(app, Course(*app.session().course()), landmarks);
    } else {
        step_text(app, StepText(app.lesson().steps()[app.lesson().step()]), landmarks);
    }
    if (app.session().shows_course_step() && app.ui_state().course_reference != CourseReference::None) {
        course_reference(app);
    } else if (page.diagram) {
        figure_view(app, *page.diagram, landmarks);
    }
    navigation(app, landmarks);
}

}  // namespace kerf
