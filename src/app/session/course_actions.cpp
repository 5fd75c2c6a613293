#include "app/session/course_actions.hpp"

#include <algorithm>

namespace kerf {
namespace {

// A chapter that cannot be read counts as one step, so that opening it tells the learner what is wrong.
std::vector<StepNumber> steps_in_chapter(AppController& app, int chapter) {
    const std::vector<ChapterText>& all = app.names().chapters();
    const auto index = static_cast<std::size_t>(chapter - 1);
    if (index >= all.size() || all[index].steps.empty()) return {{1, 0}};
    std::vector<StepNumber> numbers(all[index].steps.size());
    std::ranges::transform(all[index].steps, numbers.begin(), &CourseStep::number);
    return numbers;
}

bool go_to_step(AppController& app, int chapter, StepNumber step, bool has_stepped_on) {
    if (!app.submit(command::Chapter{chapter, step.step, step.part})) return false;
    begin_step(app, has_stepped_on);
    return true;
}

}  // namespace

void begin_step(AppController& app, bool has_stepped_on) {
    const CourseStep& step = app.session().course()->step();
    app.ui_state().course_reference = CourseReference::None;
    app.select_tool(step.uses_knife ? Tool::Knife : Tool::Slice);
    if (step.uses_scoop) app.select_tool(Tool::Scoop);
    app.try_or_notify([&] { app.progress().follow(app.session(), has_stepped_on); });
}

bool open_step(AppController& app, int chapter, StepNumber step) {
    return go_to_step(app, chapter, step, false);
}

StepNumber first_step_of(AppController& app, int chapter) {
    return steps_in_chapter(app, chapter).front();
}

void resume_course(AppController& app) {
    if (app.session().course()) return;
    const CoursePlace& place = app.progress().place();
    const std::vector<std::string>& names = app.names()("course");
    const auto found = std::ranges::find(names, place.chapter);
    const int chapter = found != names.end() ? static_cast<int>(found - names.begin()) + 1 : 1;
    const std::vector<StepNumber> steps = steps_in_chapter(app, chapter);
    const StepNumber wanted = found != names.end() ? StepNumber{place.step, place.part} : StepNumber{};
    open_step(app, chapter, *std::lower_bound(steps.begin(), steps.end() - 1, wanted));
}

void step_course(AppController& app, int direction) {
    const Course& course = *app.session().course();
    const int chapter = course.chapter_number;
    if (direction > 0 && course.is_last_step()) {
        if (chapter < course.chapter_count)
            go_to_step(app, chapter + 1, first_step_of(app, chapter + 1), true);
    } else if (direction > 0) {
        go_to_step(app, chapter, course.chapter.steps[course.step_index + 1].number, true);
    } else if (course.step_index > 0) {
        open_step(app, chapter, course.chapter.steps[course.step_index - 1].number);
    } else if (chapter > 1) {
        open_step(app, chapter - 1, steps_in_chapter(app, chapter - 1).back());
    }
}

void step_chapter(AppController& app, int direction) {
    const int chapter = app.session().course()->chapter_number + direction;
    if (chapter >= 1 && chapter <= app.session().course()->chapter_count)
        open_step(app, chapter, first_step_of(app, chapter));
}

bool is_finished(AppController& app, int chapter) {
    const std::vector<std::string>& names = app.names()("course");
    const auto index = static_cast<std::size_t>(chapter - 1);
    return index < names.size() && std::ranges::count(app.progress().place().finished, names[index]) > 0;
}

}  // namespace kerf
