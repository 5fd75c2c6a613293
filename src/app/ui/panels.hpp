// The panels and messages that are drawn over the scene. Only those that read or write files get the whole
// AppController.
#pragma once

#include "app/session/app_controller.hpp"
#include "app/ui/board_pictures.hpp"
#include "app/ui/widgets.hpp"

namespace kerf {

/// These times are in milliseconds. The session measures the others.
struct FrameTimings {
    double frame = 0.0;
    double upload = 0.0;
};

/// Draws the tools and the drawers' buttons down the left edge.
void toolbar(Controls& app, Landmarks& landmarks);
/// Draws undo, redo, reset and the slider t at the top right.
void top_bar(Controls& app, Landmarks& landmarks);
/// Draws the options of the tool in hand, beside the toolbar.
void tool_options(Controls& app, NameLists& names, Landmarks& landmarks);
/// Draws the open drawer in the same place.
void drawer_panel(AppController& app, BoardPictures& pictures, Landmarks& landmarks);
/// Lists the kept boards inside the open panel.
void earlier_boards(AppController& app, BoardPictures& pictures, Landmarks& landmarks);
/// Draws the offer to continue with the last board.
void offer_panel(AppController& app, BoardPictures& pictures, Landmarks& landmarks);
/// Tells how to reach an earlier board that could not be saved, if there is one.
void other_board_advice(AppController& app);
/// Draws a warning for as long as the board cannot be saved automatically.
void save_failure_panel(AppController& app, Landmarks& landmarks);
void track_options(AppController& app, Landmarks& landmarks);
void rail_panel(AppController& app, Landmarks& landmarks);
/// Draws the offer to clear the scraps, if there is one.
void scraps_panel(Controls& app, Landmarks& landmarks);
void timings_panel(const Session& session, const FrameTimings& frame);
/// Draws the score, the lives, the clock and what has just been won.
void game_overlay(const Scene& scene, const Game& game, const BestScores& scores);
/// Draws the button that leaves a round, or its result.
void game_panels(Controls& app, BestScores& scores, Landmarks& landmarks);
/// Draws a button for each mode of the game, with its best score.
void mode_buttons(Controls& app, BestScores& scores, Landmarks& landmarks);
/// Draws a step of the course, or a lesson that the user has opened.
void lesson_panels(AppController& app, const Page& page, Landmarks& landmarks);
/// Draws the code and the numbers of either, on the right.
void values_panel(AppController& app, const Page& page);
/// Draws a figure of the course between the side panels, and lets the learner handle it.
void figure_view(Controls& app, const Diagram& diagram, Landmarks& landmarks);
/// Draws the course's contents or its glossary in the same place.
void course_reference(AppController& app);
/// Draws the learner's command and its verdict, inside the open panel.
void slicer_controls(AppController& app);
/// Draws the file browser, or the question whether to replace a file or to quit without saving.
void file_dialogs(AppController& app, Landmarks& landmarks);
/// Draws the progress of background jobs.
void job_panels(Controls& app, JobQueue& loads, JobQueue& writes, Landmarks& landmarks);
/// Draws the hint and the messages.
void status_overlay(Controls& app);

/// Lists the built-in fruit, and the user's own model.
[[nodiscard]] std::vector<std::string> available_models(AppController& app);

}  // namespace kerf
