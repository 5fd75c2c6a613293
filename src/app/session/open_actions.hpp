// Opens files and built-in things in the background. Each takes effect when its turn in the queue of loads
// comes.
#pragma once

#include <optional>
#include <string>
#include "app/session/app_controller.hpp"

namespace kerf {

/// Opens a file of any kind that FileKind lists, or says why the window has no use for it.
void open_file(AppController& app, const std::string& file);
void open_scene(AppController& app, const std::string& name_or_file);
void open_track(AppController& app, const std::string& name_or_file);
/// Adds a model to the board. One that has been loaded before is added at once.
void add_model(AppController& app, const std::string& model);
/// Replaces the board by one model. If that has clips and none is given, a suitable one plays.
void show_model(AppController& app, const std::string& model, const std::optional<command::Play>& play);
/// Opens the first of these boards that can be read. There must be at least one.
void open_kept_board(AppController& app, const std::vector<KeptBoard>& choices);

}  // namespace kerf
