// Gives a model another interior, in one scene only.
#pragma once

#include <string>
#include "io/open_interior.hpp"
#include "simulation/scene/scene.hpp"

namespace kerf {

[[nodiscard]] ModelAsset with_interior(ModelAsset asset, const InteriorChoice& choice);

/// Changes the caps of the model's bodies, and of those that are added later. Throws FileError.
void fill_model(Scene& scene, const std::string& model, const std::string& interior);

}  // namespace kerf
