// Turns a board into bytes and back, with cereal. Whatever its bodies share is stored once.
#pragma once

#include <string>
#include "simulation/board/board_file.hpp"

namespace kerf {

[[nodiscard]] std::string to_archive(const SavedBoard& saved);
/// Throws an exception if the bytes do not make a board that can be used.
[[nodiscard]] SavedBoard from_archive(std::string bytes);

}  // namespace kerf
