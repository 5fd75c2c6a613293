// A Shape as plain data that says nothing of how the cutter lays it out, so that it can be stored.
#pragma once

#include <vector>

#include "kerf/shape.hpp"
#include "library/geometry/mesh_utils.hpp"

namespace kerf {

struct PlainShape {
    /// The triangles' flags are zero. Connected surfaces follow each other, in the vertices and the
    /// triangles.
    Mesh mesh;
    Channels channels;
    /// For each vertex, this is the first vertex at the same point of the surface. Equal positions cannot
    /// tell that, because the two sides of a slit have them too.
    std::vector<Index> welds;

    /// The next three lists have an entry for each triangle. This one is 1 for a triangle of a sheet.
    std::vector<std::uint8_t> sheets;
    /// Bit k is set if the edge from corner k to the next lies inside a flat face.
    std::vector<std::uint8_t> diagonals;
    std::vector<std::uint16_t> cut_numbers;  ///< These are what Shape::cut_number() returns.

    /// Each pair has a triangle of each of two surfaces that hold together, even if they do not touch.
    std::vector<glm::uvec2> bonds;
    std::uint32_t cut_count = 0;
    double tolerance = 0.0;
    Box model_bounds;  ///< These are the bounds of the uncut model.
};

[[nodiscard]] PlainShape to_plain(const Shape& shape);

/// Rebuilds what the cutter derives from a mesh. Unlike prepare(), it repairs nothing, so the mesh stays the
/// same to the bit. Throws Error if a count, an index or a number is out of range.
[[nodiscard]] Shape from_plain(PlainShape plain);

}  // namespace kerf
