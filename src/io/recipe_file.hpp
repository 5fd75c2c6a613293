// Recipe files. docs/fruit.md describes them.
#pragma once

#include "fruit/recipe.hpp"
#include "io/files.hpp"

namespace kerf {

/// Throws FileError.
[[nodiscard]] Recipe read_recipe(const fs::path& file);

}  // namespace kerf
