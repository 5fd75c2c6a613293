// What the window does with files: opening whatever is dropped on it, saving and exporting.
#pragma once

#include "app/session/app_controller.hpp"

namespace kerf {

/// Opens a model, recipe, track, scene, recording or cap texture, which it tells apart by extension, and JSON
/// by its keys.
void open_file(AppController& app, const std::string& file);

/// These write into the working folder under a name that is still free, and say where.
void export_pieces(AppController& app);
void export_pieces_as_glb(AppController& app);
void save_recording(AppController& app);
void export_rail(AppController& app);
void save_screenshot(AppController& app, const Image& image);

/// Replaces the track's file, unless that holds something other than a track.
void save_track(AppController& app);
void load_track(AppController& app, const std::string& name_or_file);

}  // namespace kerf
