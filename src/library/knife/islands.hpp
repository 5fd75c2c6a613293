// Step 9 of carving: finds the parts, which are the connected components of what is left.
#pragma once

#include <vector>

#include "library/cut/separate.hpp"
#include "library/knife/carving.hpp"
#include "library/knife/stroke_overlay.hpp"

namespace kerf {

struct Islands {
    PartLabels labels;                  ///< Its sources all have the side Above.
    std::vector<Index> part_of_face;    ///< This is kNone for a face that belongs to no part.
    std::vector<Index> region_of_part;  ///< No part reaches over the stroke, so each lies in one region.
    std::vector<bool> shell_is_touched;
    std::vector<Index> links;  ///< These are the model's links, less those that the stroke may have cut.
    bool removes_material = false;
};

/// Also drops the carving's triangles that lie within the stroke's width.
[[nodiscard]] Islands find_islands(const StrokeOverlay& overlay, const StrokeMask& mask, Carving& carving);

}  // namespace kerf
