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

}  // namespace kerf
