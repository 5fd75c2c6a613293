// Reads and writes saved boards. docs/formats.md describes the file. Nothing here touches anything shared, so
// it may run on another thread.
#pragma once

#include <string>
#include "io/file_kind.hpp"
#include "simulation/commands/attachments.hpp"

namespace kerf {

struct SavedBoard {
    Board board;
    Attachments attachments{};
    /// A board of version 1 knew the user's models by their paths, and so do the recordings that open it.
    /// This maps each path to the model's name.
    std::map<std::string, std::string> former_names{};
};

[[nodiscard]] std::string board_bytes(const SavedBoard& saved);
/// Throws Error.
[[nodiscard]] SavedBoard parse_board(std::string_view bytes);
/// Throws FileError.
[[nodiscard]] SavedBoard read_board(const fs::path& file);

/// A recording stores its attachments as a board's file without the board. Parsing throws Error.
[[nodiscard]] std::string attachments_bytes(const Attachments& attachments);
[[nodiscard]] Attachments parse_attachments(std::string_view bytes);

}  // namespace kerf
