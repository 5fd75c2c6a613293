// Gives a mesh a hard edge where it crosses a corner of the track.
#pragma once

#include "kerf/channels.hpp"
#include "library/bend/path.hpp"

namespace kerf {

/// Gives the triangles on each side of a corner their own copies of the vertices that lie on it. Returns, for
/// every vertex, how far along z it must move to reach the frames of its own side, from which it takes its
/// normal.
[[nodiscard]] std::vector<float> crease_at_corners(Mesh& straight_mesh, Channels& channels, const Path& path,
                                                   double start);

}  // namespace kerf
