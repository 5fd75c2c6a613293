#include "app/session/workspace.hpp"

#include <utility>

namespace kerf {

Board Workspace::board() const {
    Board now = scene->board();
    if (!lesson.open()) return now;
    now.camera = before_lesson.camera;
    now.rail.set_t(before_lesson.rail_t);
    return now;
}

void Workspace::restore(Board board) {
    scene = std::make_shared<Scene>(*scene->models, std::move(board));
    lesson = {};
}

BeforeLesson Workspace::swap_view(const BeforeLesson& view) const {
    const BeforeLesson old{std::exchange(scene->camera, view.camera), scene->rail.t()};
    scene->rail.set_t(view.rail_t);
    return old;
}

void Workspace::set_lesson(const LessonView& view) {
    const Topic before = lesson.view().topic;
    lesson.set(view, *scene, scene->models->assets());
    if (view.topic == before) return;
    if (before == Topic::None) before_lesson = {scene->camera, scene->rail.t()};
    swap_view(before_lesson);
    if (lesson.open()) scene->camera = lesson.viewpoint(*scene);
}

}  // namespace kerf
