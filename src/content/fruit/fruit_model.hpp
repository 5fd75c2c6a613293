// Builds a fruit's mesh and materials from its recipe.
#pragma once

#include "content/fruit/recipe.hpp"
#include "content/materials/model.hpp"

namespace kerf {

/// Makes only the outer surface and its material.
[[nodiscard]] Model make_skin(const Recipe& recipe);

/// The model is in metres. Its skin is a texture, and its flesh is the cap material's interior.
[[nodiscard]] Model make_fruit(const Recipe& recipe);

/// Makes a cap material that fits a recipe's flesh into any other closed mesh.
[[nodiscard]] Material flesh_material_for(const Recipe& recipe, const Mesh& mesh);

}  // namespace kerf
