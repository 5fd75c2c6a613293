// The panels and messages that are drawn over the scene.
#pragma once

#include "app/session/app_controller.hpp"
#include "app/ui/widgets.hpp"

namespace kerf {

/// These times are in milliseconds. The session measures the others.
struct FrameTimings {
    double frame = 0.0;
    double upload = 0.0;
};

/// These are the room that the toolbar and the top bar take, in multiples of the font's size.
inline constexpr float kToolbarRoom = 4.9F;
inline constexpr float kTopBarRoom = 3.4F;

/// Draws the tools and the drawers' buttons down the left edge.
void toolbar(AppController& app, Landmarks& landmarks);
/// Draws undo, redo, reset and the slider t at the top right.
void top_bar(AppController& app, Landmarks& landmarks);
/// Draws the options of the tool in hand, beside the toolbar.
void tool_options(AppController& app, Landmarks& landmarks);
/// Draws the open drawer in the same place.
void drawer_panel(AppController& app, Landmarks& landmarks);
void track_options(AppController& app, Landmarks& landmarks);
void rail_panel(AppController& app);
void timings_panel(AppController& app, const FrameTimings& frame);
/// Draws the score, the lives, the clock and what has just been won.
void game_overlay(AppController& app);
/// Draws the button that leaves a round, or its result.
void game_panels(AppController& app, Landmarks& landmarks);
/// Draws a button for each mode of the game, with its best score.
void mode_buttons(AppController& app, Landmarks& landmarks);
void lesson_panels(AppController& app, const Page& page);
/// Draws the file browser, or the question whether to replace a file.
void file_dialogs(AppController& app, Landmarks& landmarks);
/// Draws the progress of background jobs, and the offer to continue with the last board.
void job_panels(AppController& app, Landmarks& landmarks);
/// Draws the hint and the messages.
void status_overlay(AppController& app);

/// Lists the built-in fruit, and the user's own model.
[[nodiscard]] std::vector<std::string> available_models(AppController& app);

}  // namespace kerf
