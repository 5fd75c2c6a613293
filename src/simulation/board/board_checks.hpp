// Checks the sizes and indices of the meshes and materials in a board file. Its checksum already catches
// damage, so these guard only against a file that something other than Kerf wrote. Each throws Error.
#pragma once

#include "library/geometry/shape_data.hpp"
#include "simulation/scene/body.hpp"

namespace kerf {

void check_saved(const ShapeData& shape);
void check_saved(const ModelAsset& asset);
void check_saved(const Body& body);

}  // namespace kerf
