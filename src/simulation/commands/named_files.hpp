// Finds the files and models that the commands of a scene or recording name.
#pragma once

#include <string>
#include <vector>
#include "io/assets.hpp"
#include "simulation/commands/command.hpp"

namespace kerf {

/// Scenes may open each other this many levels deep.
inline constexpr int kMaxSceneDepth = 8;

/// Returns the file of a built-in scene or recording, or else the path itself. Throws FileError.
[[nodiscard]] fs::path find_scene(const std::string& name_or_file, const Assets& assets);

/// Looks for a command's files in `folder` too, so that they can be sent to someone along with the recording.
void resolve_paths(Command& command, const fs::path& folder);

/// Lists the models that a command needs. A scene that it opens is not looked into.
[[nodiscard]] std::vector<std::string> models_named_by(const Command& command, const Assets& assets);

/// Lists the models that a scene needs, and those of the scenes that it opens. Throws FileError.
[[nodiscard]] std::vector<std::string> models_of_scene(const std::string& name_or_file, const Assets& assets);

}  // namespace kerf
