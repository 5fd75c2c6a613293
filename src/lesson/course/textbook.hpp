// The slicer that the course teaches, in its plainest form. It serves the figures, whose few points have
// round numbers. exercises/solution.py is the same in Python, and src/library is the fast and careful one.
#pragma once

#include <kerf/cut.hpp>
#include <optional>
#include <span>
#include <vector>
#include "library/geometry/mesh_utils.hpp"

namespace kerf {

/// The last corner is joined to the first. The functions that turn left or right look at x and y only.
using Polygon = std::vector<glm::dvec3>;

struct DirectedEdge {
    glm::dvec3 from;
    glm::dvec3 to;

    bool operator==(const DirectedEdge&) const = default;
};

[[nodiscard]] std::vector<DirectedEdge> sides_of(std::span<const glm::dvec3> polygon);
[[nodiscard]] std::vector<Corners> fan_of(const Polygon& polygon);

[[nodiscard]] int sign_of(double distance, double tolerance);
/// Returns the point where the line from a to b meets the plane, measured from a.
[[nodiscard]] glm::dvec3 crossing_from(const glm::dvec3& a, const glm::dvec3& b, const Plane& plane);

/// A list of fewer than three corners gives no triangle.
struct SplitTriangle {
    Polygon above;
    Polygon below;
};

/// The walk has six moves, of which the even ones visit a corner and the odd ones an edge. It stops after
/// `moves`.
[[nodiscard]] SplitTriangle split_triangle(const Corners& corners, const Plane& plane, double tolerance,
                                           int moves = 6);

/// Returns the edges that have no twin.
[[nodiscard]] std::vector<DirectedEdge> open_edges_of(const std::vector<Corners>& triangles);

/// The result is positive if the way from a over b to c turns left.
[[nodiscard]] double turn_of(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c);
[[nodiscard]] double signed_area_of(const Polygon& outline);
/// Returns the points where a ray from `point` to the right crosses the outline.
[[nodiscard]] Polygon ray_crossings(const Polygon& outline, const glm::dvec3& point);
/// Returns the point where two edges pass through each other. Touching does not count.
[[nodiscard]] std::optional<glm::dvec3> intersection_of(const DirectedEdge& a, const DirectedEdge& b);

/// Returns a corner of the outline with the ones before and after it.
[[nodiscard]] Corners corner_at(const Polygon& outline, std::size_t k);
/// Returns a point of the outline that lies in or on a corner's triangle, and so keeps it from being an ear.
[[nodiscard]] std::optional<std::size_t> blocker_of(const Polygon& outline, std::size_t k);

enum class BridgeTest { Free, NotToTheRight, Crosses, OpensAway };

/// Tells whether a bridge may run from a hole's point `m` to a corner of the outline.
[[nodiscard]] BridgeTest test_bridge(const Polygon& outline, std::size_t k, const glm::dvec3& m);
[[nodiscard]] std::vector<std::size_t> nearest_first(const Polygon& outline, const glm::dvec3& m);
/// The hole must start at its rightmost point.
[[nodiscard]] Polygon bridged(Polygon outline, std::size_t k, const Polygon& hole);

/// Returns the cube from (0, 0, 0) to (2, 2, 2). Each face is two triangles in a row.
[[nodiscard]] std::vector<Corners> cube_triangles();

}  // namespace kerf
