#include "app/session/course_actions.hpp"

#include <algorithm>

namespace kerf {
namespace {

// A chapter that cannot be read counts as one step, so that opening it tells the learner what is wrong.
int steps_in_chapter(AppController& app, int chapter) {
    const std::vector<ChapterText>& all = app.names().chapters();
    return chapter > std::ssize(all)
               ? 1
               : std::max(1, static_cast<int>(all[static_cast<std::size_t>(chapter - 1)].steps.size()));
}

}  // namespace

void begin_step(AppController& app) {
    app.ui_state().course_reference = CourseReference::None;
    app.select_tool(app.session().course()->step().uses_knife ? Tool::Knife : Tool::Slice);
    app.try_or_notify([&] { app.progress().follow(app.session()); });
}

bool open_step(AppController& app, int chapter, int step) {
    if (!app.submit(command::Chapter{chapter, step})) return false;
    begin_step(app);
    return true;
}

void resume_course(AppController& app) {
    if (app.session().course()) return;
    const CoursePlace& place = app.progress().place();
    const std::vector<std::string>& names = app.names()("course");
    const auto found = std::ranges::find(names, place.chapter);
    const bool is_known = found != names.end();
    const int chapter = is_known ? static_cast<int>(found - names.begin()) + 1 : 1;
    open_step(app, chapter, is_known ? std::min(place.step, steps_in_chapter(app, chapter)) : 1);
}

void step_course(AppController& app, int direction) {
    const Course& course = *app.session().course();
    const int step = course.step_number + direction;
    if (step > std::ssize(course.chapter.steps)) {
        step_chapter(app, 1);
    } else if (step >= 1) {
        open_step(app, course.chapter_number, step);
    } else if (course.chapter_number > 1) {
        open_step(app, course.chapter_number - 1, steps_in_chapter(app, course.chapter_number - 1));
    }
}

void step_chapter(AppController& app, int direction) {
    const int chapter = app.session().course()->chapter_number + direction;
    if (chapter >= 1 && chapter <= app.session().course()->chapter_count) open_step(app, chapter, 1);
}

}  // namespace kerf
