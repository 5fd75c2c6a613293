// The actions that move through the course.
#pragma once

#include "app/session/app_controller.hpp"

namespace kerf {

/// Chapters count from one. Returns whether the step opened.
bool open_step(AppController& app, int chapter, StepNumber step);
[[nodiscard]] StepNumber first_step_of(AppController& app, int chapter);
/// Opens the step at which the learner stopped, unless the course is open.
void resume_course(AppController& app);
/// Goes one step on or back, into the next or the previous chapter if need be.
void step_course(AppController& app, int direction);
/// Goes to the start of the next or the previous chapter.
void step_chapter(AppController& app, int direction);
[[nodiscard]] bool is_finished(AppController& app, int chapter);

/// Fits the tool and the panels to the step that has just been opened, and stores it as the learner's place.
void begin_step(AppController& app, bool has_stepped_on = false);

}  // namespace kerf
