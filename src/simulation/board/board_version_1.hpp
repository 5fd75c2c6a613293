// Converts a board that Kerf 0.2 saved. Nothing else in the program knows that format.
#pragma once

#include "simulation/board/board_file.hpp"

namespace kerf {

/// `archive` is the file's Zstandard frame, decompressed. Throws Error if it is damaged.
[[nodiscard]] SavedBoard migrate_board_version_1(std::string_view archive);

}  // namespace kerf
