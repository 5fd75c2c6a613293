// The actions behind the keys and buttons that need more than a single fixed command.
#pragma once

#include "app/session/best_scores.hpp"
#include "app/session/controls.hpp"

namespace kerf {

void undo(Controls& app);
void redo(Controls& app);
void toggle_pause(Controls& app);
void toggle_slow_motion(Controls& app);
void toggle_wireframe(Controls& app);
void toggle_setting(Controls& app, bool Settings::*setting);
void start_round(Controls& app, BestScores& scores, GameMode mode);
/// Starts a round in the mode that was played last, or leaves the game.
void toggle_game(Controls& app, BestScores& scores);
/// Puts everything back, or in the game starts another round.
void reset(Controls& app, BestScores& scores);

void clear_waste(Controls& app);
/// Shows the body at a point of the picture large, or else the one that is nearest to the camera's target.
void focus_camera(Controls& app, const std::optional<ViewPoint>& at);
/// Returns to the camera with which the scene was opened.
void reset_camera(Controls& app);

/// Opens the topic, or closes it if it is open.
void toggle_lesson(Controls& app, Topic topic);
/// Goes to the end of the step, or to the shortcut, that is `steps` away.
void step_lesson(Controls& app, int steps);
void scrub_lesson(Controls& app, int notches);
/// Explains the last cut, whether a plane or the knife made it.
void explain_last_cut(Controls& app);
/// Closes what the user opened over a step or the board, or else leaves the course or the game, or else
/// closes the drawer.
void close_lesson_or_visit(Controls& app);

}  // namespace kerf
