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

void play_panel(AppController& app, const FrameTimings& timings, Landmarks& landmarks);
void rail_panel(AppController& app, Landmarks& landmarks);
void lesson_panels(AppController& app, const Page& page);
/// Draws the file browser, or the question whether to replace a file.
void file_dialogs(AppController& app, Landmarks& landmarks);
/// Draws the progress of background jobs, and the offer to continue with the last board.
void job_panels(AppController& app, Landmarks& landmarks);
/// Draws the hint, the messages and the score.
void status_overlay(AppController& app);

/// Lists the built-in fruit, and the user's own model.
[[nodiscard]] std::vector<std::string> available_models(AppController& app);

}  // namespace kerf
