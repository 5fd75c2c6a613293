// Gives a mesh the normals and UVs that drawing needs, without the rest of prepare()'s repairs.
#pragma once

#include "kerf/channels.hpp"
#include "kerf/mesh.hpp"

namespace kerf {

/// Supplies missing normals and UVs, and drops faces without area. Holes stay open and nothing is turned.
void supply_attributes(Mesh& mesh, Channels& channels);

}  // namespace kerf
