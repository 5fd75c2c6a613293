// Index types and small functions for reading, transforming and joining meshes.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>
#include <limits>

#include "kerf/mesh.hpp"
#include "library/geometry/box.hpp"
#include "library/geometry/triangle_flags.hpp"
#include "library/geometry/validate.hpp"

namespace kerf {

using Index = std::uint32_t;
inline constexpr Index kNone = std::numeric_limits<Index>::max();

template <class Container>
[[nodiscard]] Index count_of(const Container& container) {
    return static_cast<Index>(container.size());
}

/// Sorts the items, and keeps one of each value.
template <class T, class Less = std::less<>>
void sort_and_deduplicate(std::vector<T>& items, const Less& less = {}) {
    std::sort(items.begin(), items.end(), less);
    items.erase(std::unique(items.begin(), items.end()), items.end());
}

/// Edge k of a triangle runs from corner k to corner next_corner(k).
[[nodiscard]] constexpr Index next_corner(Index k) {
    return k == 2 ? 0 : k + 1;
}

[[nodiscard]] constexpr Index previous_corner(Index k) {
    return k == 0 ? 2 : k - 1;
}

using Corners = std::array<glm::dvec3, 3>;

[[nodiscard]] inline Corners corners_of(const Mesh& mesh, const Triangle& triangle) {
    return {mesh.vertices[triangle.corners[0]].position, mesh.vertices[triangle.corners[1]].position,
            mesh.vertices[triangle.corners[2]].position};
}

/// Returns a vector that points out of the triangle's front, and whose length is the triangle's area.
[[nodiscard]] inline glm::dvec3 area_vector(const Corners& corners) {
    return 0.5 * glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
}

[[nodiscard]] inline glm::dvec3 centroid(const Corners& corners) {
    return (corners[0] + corners[1] + corners[2]) / 3.0;
}

/// Returns the weights of the corners that add up to the point's projection onto the triangle's plane. A
/// triangle without an area gives all the weight to its first corner.
[[nodiscard]] glm::dvec3 barycentric(const Corners& corners, const glm::dvec3& point);

template <class Vec>
[[nodiscard]] Vec normalize_or(const Vec& vector, const Vec& fallback) {
    const auto length = glm::length(vector);
    return length > 0 ? vector / length : fallback;
}

/// Returns some unit vector at a right angle to a unit vector.
[[nodiscard]] glm::dvec3 perpendicular(const glm::dvec3& direction);

/// In this form, a coordinate that both ends share comes out exactly.
[[nodiscard]] inline glm::vec3 interpolate(const glm::vec3& a, const glm::vec3& b, double t) {
    return glm::dvec3(a) + t * (glm::dvec3(b) - glm::dvec3(a));
}

/// Returns the vertex a fraction `t` of the way from `a` to `b`, with every attribute interpolated.
[[nodiscard]] Vertex interpolate(const Vertex& a, const Vertex& b, double t);

[[nodiscard]] Box bounds_of(const Mesh& mesh);

void append(Mesh& mesh, const Mesh& more);

/// Transforms the position and the normal.
void transform(Vertex& vertex, const glm::dmat4& matrix);

/// Transforms positions and normals. A mirroring matrix also reverses each triangle, so that fronts stay
/// fronts.
void transform(Mesh& mesh, const glm::dmat4& matrix);

/// Adds a triangle with three vertices of its own, whose normals are the triangle's.
void add_flat_triangle(Mesh& mesh, const Corners& corners);

}  // namespace kerf
