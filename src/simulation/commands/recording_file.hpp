// Reads and writes scenes and recordings. docs/formats.md describes them.
#pragma once

#include "simulation/commands/command.hpp"
#include "support/files.hpp"

namespace kerf {

/// Throws FileError.
[[nodiscard]] Recording read_recording(const fs::path& file);
/// Does the same for the text of a file, but leaves out its attachments. Throws Error.
[[nodiscard]] Recording parse_recording(std::string text);

[[nodiscard]] std::string recording_text(const Recording& recording);

/// Has the last swipe open its cut, unless it says otherwise or a later command reaches for a body. Earlier
/// swipes open only if they say so, because strokes that were recorded without opening would miss pieces that
/// have moved.
void open_last_swipe(std::vector<TimedCommand>& commands);

}  // namespace kerf
