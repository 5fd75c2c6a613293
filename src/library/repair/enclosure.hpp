// Measures how far an open shell encloses the space behind its faces, by the generalised winding number. See
// Jacobson, Kavan and Sorkine-Hornung, "Robust Inside-Outside Segmentation using Generalized Winding
// Numbers", 2013.
#pragma once

#include "library/repair/rims.hpp"

namespace kerf {

/// Returns the largest winding number that is found just behind an outward shell's faces. It is 0.5 for a
/// flat surface, and nears 1 as the openings shrink.
[[nodiscard]] double greatest_enclosure(const Mesh& mesh, const RepairShell& shell);

enum class Skirts { Flat, Any };

/// Marks as sheets the skirts of open shells: the parts along a rim that enclose nothing, such as the ground
/// that is joined to a kerb. A lid would lie on them, and make a solid without any thickness.
void mark_skirts_as_sheets(RepairMesh& repair, Skirts which);

}  // namespace kerf
