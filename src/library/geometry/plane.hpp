// Makes and compares planes, and measures distances from them.
#pragma once

#include <cmath>
#include <glm/geometric.hpp>

#include "kerf/cut.hpp"

namespace kerf {

/// Two planes are equal only if their numbers are. A scaled copy holds the same points, but differs.
[[nodiscard]] inline bool operator==(const Plane& a, const Plane& b) {
    return a.normal == b.normal && a.distance == b.distance;
}

[[nodiscard]] inline Plane plane_through(const glm::dvec3& point, const glm::dvec3& normal) {
    return {normal, glm::dot(normal, point)};
}

/// The result is positive on the normal's side. It is a true distance only if the normal has unit length.
[[nodiscard]] inline double signed_distance(const Plane& plane, const glm::dvec3& point) {
    return glm::dot(plane.normal, point) - plane.distance;
}

/// Returns the same plane with a unit normal. Throws Error if it has no direction or is not finite.
[[nodiscard]] inline Plane normalized(const Plane& plane) {
    const double length = std::hypot(plane.normal.x, plane.normal.y, plane.normal.z);
    if (!std::isfinite(length + plane.normal.x + plane.normal.y + plane.normal.z + plane.distance)) {
        throw Error("the plane has a number that is not finite");
    }
    if (length == 0.0) throw Error("the plane's normal is zero, so it has no direction");
    return {plane.normal / length, plane.distance / length};
}

}  // namespace kerf
