// Reads a model from a file in any of the formats that docs/models.md lists.
#pragma once

#include <string_view>

#include "content/materials/model.hpp"
#include "support/files.hpp"
#include "support/progress.hpp"

namespace kerf {

/// Returns all meshes of the file as one, in the file's units and unrepaired. Throws FileError.
[[nodiscard]] Model import_model(const fs::path& file, const Progress& progress = {});

}  // namespace kerf
