// Gives every corner a normal and a UV, and shares vertices between corners that agree.
#pragma once

#include "library/repair/repair_mesh.hpp"
#include "library/shape/shape_data.hpp"

namespace kerf {

/// Counts the faces without normals, and marks those of each material whose UVs are all zero.
void find_missing_attributes(RepairMesh& repair, bool make_uvs);

/// Makes the final vertices, in the order of their first use, and their links. Missing normals are made
/// smooth except at creases, and missing UVs are projected along the nearest axis.
[[nodiscard]] ShapeData make_vertices(const Mesh& mesh, const Channels& channels,
                                      const std::vector<HalfEdge>& twins);

}  // namespace kerf
