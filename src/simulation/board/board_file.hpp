// Reads and writes saved boards. docs/formats.md describes the file.
#pragma once

#include <string>
#include <vector>
#include "io/file_kind.hpp"
#include "simulation/scene/scene.hpp"

namespace kerf {

struct SavedBoard {
    Board board;
    /// These are the user's models as they were loaded, so that they can be added again without their files.
    std::vector<ModelAssetPtr> own_models{};
};

/// Adds to a board those of the user's models that it uses.
[[nodiscard]] SavedBoard with_own_models(Board board, const ModelCache& models);

/// These two touch nothing shared, so they may run on another thread. Reading throws FileError.
[[nodiscard]] std::string board_bytes(const SavedBoard& saved);
[[nodiscard]] SavedBoard read_board(const fs::path& file);

}  // namespace kerf
