// Gets a mesh ready to be bent: turned, fitted, subdivided and tiled, but still straight.
#pragma once

#include "library/bend/path.hpp"

namespace kerf {

/// Turns, fits and tiles a mesh, and changes `channels` to go with it. The result is in track space: x to the
/// side, y up, z along. It does not depend on t or the offset.
[[nodiscard]] Mesh lay_out(const Mesh& mesh, Channels& channels, const Track& track,
                           const BendOptions& options, std::size_t most_triangles);

/// Lays a mesh out and splits its edges at equal steps, so that it can be bent at any t.
[[nodiscard]] Mesh to_track_space_mesh(const Mesh& mesh, const Track& track, const BendOptions& options,
                                       double step, std::size_t most_triangles = kMaxTriangles);

/// Returns the bounds of a mesh in track space, once it has been shifted.
[[nodiscard]] Box extent_of(const Mesh& straight_mesh, const glm::dvec3& shift);

/// Returns the vector to add to track-space positions, which carries the options' offset and t.
[[nodiscard]] glm::dvec3 shift_of(const Path& path, const BendOptions& options);

}  // namespace kerf
