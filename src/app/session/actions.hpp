// The actions behind the keys and buttons that need more than a single fixed command.
#pragma once

#include "app/session/app_controller.hpp"

namespace kerf {

void undo(AppController& app);
void redo(AppController& app);
void toggle_pause(AppController& app);
void toggle_slow_motion(AppController& app);
void toggle_wireframe(AppController& app);
void toggle_setting(AppController& app, bool Settings::*setting);
void start_round(AppController& app, GameMode mode);
/// Starts a round in the mode that was played last, or leaves the game.
void toggle_game(AppController& app);
/// Puts everything back, or in the game starts another round.
void reset(AppController& app);

/// Opens the topic, or closes it if it is open.
void toggle_lesson(AppController& app, Topic topic);
/// Goes to the end of the step, or to the shortcut, that is `steps` away.
void step_lesson(AppController& app, int steps);
void scrub_lesson(AppController& app, int notches);
/// Explains the last cut, whether a plane or the knife made it.
void explain_last_cut(AppController& app);
/// Closes what the user opened over a step or the board, or else leaves the course or the game, or else
/// closes the drawer.
void close_lesson_or_visit(AppController& app);

}  // namespace kerf
