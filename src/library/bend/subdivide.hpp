// Splits long triangles before bending, since only vertices move and a long edge would stay straight.
#pragma once

#include "kerf/channels.hpp"
#include "library/bend/stations.hpp"

namespace kerf {

/// Splits each long edge at the stations that it crosses. The split depends on the edge's ends alone, so
/// neighbours agree and no crack opens. The new vertices' values are appended to `channels`.
/// Throws Error, before any work, if the result would pass `most_triangles`.
[[nodiscard]] Mesh subdivide(const Mesh& mesh, const Stations& stations, std::size_t most_triangles,
                             Channels& channels);

/// Returns the number of triangles that subdivide() would make, and throws as it would.
[[nodiscard]] std::size_t count_subdivided(const Mesh& mesh, const Stations& stations,
                                           std::size_t most_triangles);

/// Throws Error if a bent mesh of `count` triangles is too large.
void check_triangle_limit(double count, std::size_t most_triangles);

}  // namespace kerf
