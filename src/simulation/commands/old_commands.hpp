// Converts the commands of scenes, recordings and chapters of versions 1 and 2. Nothing else in the program
// knows what they meant. docs/formats.md lists the differences.
#pragma once

#include "io/json/json.hpp"
#include "simulation/commands/command.hpp"

namespace kerf {

/// Takes the commands that have been read from the list `stored`, in a file of that `version`, and rewrites
/// them so that they mean today what they meant then. Throws Error.
void convert_old_commands(std::vector<TimedCommand>& commands, const Json& stored, const Json& version);

}  // namespace kerf
