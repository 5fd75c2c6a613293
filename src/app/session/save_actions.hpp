// Saves and exports in the background. A job that fails or is cancelled leaves no file behind.
#pragma once

#include "app/session/app_controller.hpp"
#include "content/materials/image.hpp"

namespace kerf {

/// Saves the board to the file that it came from, or else asks for a name.
void save_board(AppController& app);
void save_track(AppController& app);
/// Opens the file browser.
void choose_file(AppController& app, FilePurpose purpose);
/// Saves at once, unless that would replace a file which is not that of this very board or track. Then it
/// asks first.
void save_or_ask(AppController& app, const SaveTarget& target);
void save_and_replace(AppController& app, const SaveTarget& target);

/// These write into the working folder under a name that is still free, and say where.
void export_pieces(AppController& app);
void export_pieces_as_glb(AppController& app);
void save_recording(AppController& app);
void export_rail(AppController& app);
void save_screenshot(AppController& app, Image image);
void save_video(AppController& app, std::string bytes);

}  // namespace kerf
