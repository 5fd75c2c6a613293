// Meshes for tests and benchmarks, each hard to cut in its own way.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "library/geometry/mesh_utils.hpp"

namespace kerf::test {

[[nodiscard]] Mesh soup(const std::vector<std::array<glm::vec3, 3>>& triangles);
[[nodiscard]] Mesh moved(Mesh mesh, const glm::dvec3& offset, const glm::dvec3& scale = glm::dvec3(1.0));
[[nodiscard]] Mesh flipped(Mesh mesh);
/// Drops the triangles for whose centroid `doomed` holds.
[[nodiscard]] Mesh without(Mesh mesh, const std::function<bool(const glm::dvec3&)>& doomed);
[[nodiscard]] Mesh joined(const std::vector<Mesh>& meshes);

/// The surface of the unit cells, from the origin to `size`, that are `filled`.
[[nodiscard]] Mesh voxels(const glm::ivec3& size, const std::function<bool(const glm::ivec3&)>& filled);
/// A slab one unit deep, drawn with '#' as seen from +z.
[[nodiscard]] Mesh extruded_bitmap(const std::vector<std::string>& rows);
[[nodiscard]] Mesh cube();
[[nodiscard]] Mesh sponge();
/// A slab in x and y with `holes` x `holes` square holes.
[[nodiscard]] Mesh perforated_plate(int holes);

/// Two triangles for each cell of a grid of points.
[[nodiscard]] Mesh grid(int columns, int rows, const std::function<glm::vec3(int column, int row)>& point);
/// A unit sphere of 8 * 4^level triangles, with rings of vertices on the axis planes.
[[nodiscard]] Mesh ball(int level = 3);
/// The result is solid between the first two radii, empty between the next two, and so on.
[[nodiscard]] Mesh nested_balls(const std::vector<double>& radii, int level = 2);
/// The torus has radii 1 and 0.25, and goes round the y axis.
[[nodiscard]] Mesh torus(int rings = 24, int sides = 12);
/// A gear from z = -1 to 1, whose outline has twice as many vertices as teeth.
[[nodiscard]] Mesh gear(int teeth, float inner_radius);

}  // namespace kerf::test
