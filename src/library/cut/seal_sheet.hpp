// Keeps a two-sided sheet closed when it is cut. Its sides may have different triangles, and a cut then puts
// different points along each of them.
#pragma once

#include "library/geometry/mesh_utils.hpp"

namespace kerf {

/// If the cut has left only cracks without width, fills them with triangles that have no area. A one-sided
/// sheet stays as it is. The cut's own triangles and vertices are those from the given indices on.
void seal_sheet(Mesh& mesh, std::size_t first_new_triangle, std::size_t first_new_vertex, double tolerance);

}  // namespace kerf
