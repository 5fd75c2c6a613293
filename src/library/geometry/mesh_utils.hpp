// Index types and small functions for reading, transforming and joining meshes.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>
#include <limits>
#include <utility>

#include "kerf/channels.hpp"
#include "kerf/mesh.hpp"
#include "library/geometry/box.hpp"
#include "library/geometry/triangle_flags.hpp"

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

/// Appends the items, and returns where they now lie.
template <class T>
std::span<T> append_range(std::vector<T>& to, std::span<const T> items) {
    to.insert(to.end(), items.begin(), items.end());
    return std::span(to).last(items.size());
}

/// Edge k of a triangle runs from corner k to corner next_corner(k). This form needs no branch.
[[nodiscard]] constexpr Index next_corner(Index k) {
    return (1U << k) & 3U;
}

[[nodiscard]] constexpr Index previous_corner(Index k) {
    return next_corner(next_corner(k));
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

/// A double beyond a float's range would be undefined to convert. validate() refuses the infinity.
[[nodiscard]] inline float narrowed(double value) {
    return std::abs(value) > 1e30 ? std::numeric_limits<float>::infinity() : static_cast<float>(value);
}

[[nodiscard]] inline glm::vec3 narrowed(const glm::dvec3& vector) {
    return {narrowed(vector.x), narrowed(vector.y), narrowed(vector.z)};
}

/// Returns some unit vector at a right angle to a unit vector.
[[nodiscard]] glm::dvec3 perpendicular(const glm::dvec3& direction);

/// In this form, a coordinate that both ends share comes out exactly.
[[nodiscard]] inline glm::vec3 interpolate(const glm::vec3& a, const glm::vec3& b, double t) {
    return glm::dvec3(a) + t * (glm::dvec3(b) - glm::dvec3(a));
}

[[nodiscard]] glm::u8vec4 blend_colors(const glm::u8vec4& a, const glm::u8vec4& b, float t);

/// Returns the vertex a fraction `t` of the way from `a` to `b`, with every attribute interpolated.
[[nodiscard]] inline Vertex interpolate(const Vertex& a, const Vertex& b, double t) {
    const auto weight = static_cast<float>(t);
    return {interpolate(a.position, b.position, t),
            a.normal == b.normal ? a.normal : normalize_or(glm::mix(a.normal, b.normal, weight), a.normal),
            a.uv + weight * (b.uv - a.uv),
            a.color == b.color ? a.color : blend_colors(a.color, b.color, weight)};
}

[[nodiscard]] Box bounds_of(const Mesh& mesh);

[[nodiscard]] inline Box bounds_of(const Mesh& mesh, const Triangle& triangle) {
    const auto [a, b, c] = triangle.corners;
    Box box{mesh.vertices[a].position, mesh.vertices[a].position};
    box.add(mesh.vertices[b].position);
    box.add(mesh.vertices[c].position);
    return box;
}

[[nodiscard]] Box bounds_of(const Mesh& mesh, std::span<const Triangle> triangles);

/// Returns the distance within which rounding to float32 blurs positions inside `bounds`.
[[nodiscard]] double tolerance_for(const Box& bounds);

/// Returns the widest gap that counts as a crack in a model with these bounds.
[[nodiscard]] double crack_width_for(const Box& bounds);

void append(Mesh& mesh, const Mesh& more);

/// Transforms the position and the normal.
void transform(Vertex& vertex, const glm::dmat4& matrix);

/// Transforms positions and normals. A mirroring matrix also reverses each triangle, so that fronts stay
/// fronts.
void transform(Mesh& mesh, const glm::dmat4& matrix);

/// Adds a triangle with three vertices of its own, whose normals are the triangle's.
void add_flat_triangle(Mesh& mesh, const Corners& corners);

// These check what callers pass in. Each throws Error, naming what is at fault.

void validate_indices(const Mesh& mesh);
void validate_vertices(const Mesh& mesh);

/// Checks the indices, the size, and that every number is usable.
void validate(const Mesh& mesh);

void validate(const Channels& channels, std::size_t vertices);

/// `name` starts the message, as in "site 3".
void validate(const glm::dvec3& point, const std::string& name);

}  // namespace kerf
