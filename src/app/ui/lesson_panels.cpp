// The panels of a lesson that the user has opened: its text and its timeline.
#include <fmt/format.h>
#include "app/session/actions.hpp"
#include "app/ui/panels.hpp"
#include "app/ui/rich_text.hpp"

namespace kerf {
namespace {

void step_text(AppController& app, const StepText& step) {
    const Panel panel("Lesson", Dock::Text, 22.0F);
    heading(step.title);
    rich_text(spans_of(step.text));
    caption(step.function);
    if (app.lesson().steps().size() == 1 && ButtonRow(1)("Close", "Esc")) close_lesson_or_visit(app);
}

void timeline(AppController& app) {
    const Panel panel("Timeline", Dock::Bottom, 38.0F);
    LessonView view = app.lesson().view();
    const std::vector<StepText> steps = app.lesson().steps();
    const auto current = static_cast<int>(app.lesson().step());
    const bool timed = view.topic != Topic::Shortcuts;
    ButtonRow numbers(timed ? static_cast<int>(steps.size()) : 3);
    for (int step = 0; step < std::ssize(steps); ++step) {
        const std::string& title = steps[static_cast<std::size_t>(step)].title;
        if (numbers(timed ? std::to_string(step + 1) : title, timed ? title.c_str() : nullptr,
                    step == current))
            step_lesson(app, step - current);
    }
    if (timed && slider("#time", view.time, 0.0, static_cast<double>(steps.size()), "")) {
        view.playing = false;
        app.submit(command::Teach{view});
    }
    ButtonRow row(timed ? 5 : 4);
    if (row("← Back")) step_lesson(app, -1);
    if (timed && row(view.playing ? "Pause" : "Play", "Space")) toggle_pause(app);
    if (row("Next →")) step_lesson(app, 1);
    const Topic other = view.topic == Topic::Cut ? Topic::Shortcuts : Topic::Cut;
    if (row(view.topic == Topic::Cut ? "Break it" : "The cut", nullptr, false,
            app.scene().last_cut.has_value()))
        toggle_lesson(app, other);
    if (row("Close", "Esc")) close_lesson_or_visit(app);
}

}  // namespace

void lesson_panels(AppController& app, const Page& page) {
    // This is a copy, because a button may close the lesson.
    const StepText step = app.lesson().steps()[app.lesson().step()];
    values_panel(app, page, step.code);
    step_text(app, step);
    if (app.lesson().steps().size() > 1) timeline(app);
}

}  // namespace kerf
