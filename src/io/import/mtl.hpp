// Reads the materials of an OBJ from its MTL files.
#pragma once

#include <span>

#include "content/materials/model.hpp"
#include "support/files.hpp"

namespace kerf {

/// Adds the named materials to the model, and returns their numbers. A name that no library defines gets a
/// plain material, and a library that cannot be read gives a warning.
[[nodiscard]] std::vector<std::uint16_t> add_mtl_materials(std::span<const std::string> names,
                                                           std::span<const std::string> libraries,
                                                           const fs::path& obj_file, Model& model);

}  // namespace kerf
