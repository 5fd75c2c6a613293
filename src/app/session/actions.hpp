// The actions behind the keys and buttons that need more than a single fixed command.
#pragma once

#include "app/session/app_controller.hpp"

namespace kerf {

void undo(AppController& app);
void redo(AppController& app);
void toggle_pause(AppController& app);
void toggle_slow_motion(AppController& app);
void toggle_wireframe(AppController& app);
void toggle_toss(AppController& app);

/// Opens the topic, or closes it if it is open.
void toggle_lesson(AppController& app, Topic topic);
/// Goes to the end of the step, or to the shortcut, that is `steps` away.
void step_lesson(AppController& app, int steps);
void scrub_lesson(AppController& app, int notches);
void step_chapter(AppController& app, int chapters);
/// Closes the lesson, or else leaves the course or the game.
void close_lesson_or_visit(AppController& app);

}  // namespace kerf
