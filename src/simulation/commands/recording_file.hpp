// Reads and writes scenes and recordings. docs/formats.md describes them.
#pragma once

#include "simulation/commands/command.hpp"
#include "support/file_transaction.hpp"
#include "support/files.hpp"

namespace kerf {

/// Throws FileError.
[[nodiscard]] Recording read_recording(const fs::path& file);

[[nodiscard]] std::string recording_text(const Recording& recording);
/// Writes a recording, and beside it a copy of each board that it opened, as the original may change or go.
void add_recording(const fs::path& file, Recording recording, FileTransaction& transaction);

/// Has the last swipe open its cut, unless it says otherwise or a later command reaches for a body. Earlier
/// swipes open only if they say so, because strokes that were recorded without opening would miss pieces that
/// have moved.
void open_last_swipe(std::vector<TimedCommand>& commands);

}  // namespace kerf
