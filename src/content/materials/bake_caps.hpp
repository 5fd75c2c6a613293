// Bakes the caps' solid texture into an image for export, since model files cannot hold a solid texture.
#pragma once

#include <functional>

#include "content/materials/model.hpp"

namespace kerf {

/// Returns the mesh with new cap UVs, and a cap material whose texture shows each cap. Without an interior,
/// nothing changes. If there is an `encode`, the texture is given its file's bytes at once.
[[nodiscard]] Model bake_caps(Model model, const std::function<std::string(const Image&)>& encode = {});

}  // namespace kerf
