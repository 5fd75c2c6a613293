// The surface that a stroke sweeps: one flat facet for each segment, with the normals and UVs of its wall.
// This is step 1 of carving.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "kerf/carve.hpp"
#include "library/geometry/mesh_utils.hpp"

namespace kerf {

/// A family of rays, which either leave one eye or are parallel.
struct Sweep {
    std::optional<glm::dvec3> eye;
    glm::dvec3 along{0.0};  ///< This has unit length, and is used only without an eye.

    [[nodiscard]] glm::dvec3 ray_at(const glm::dvec3& point) const {
        return eye ? glm::normalize(point - *eye) : along;
    }

    /// Returns a vector that points left of the way from `a` to `b`, and is as long as that way looks.
    [[nodiscard]] glm::dvec3 left_of(const glm::dvec3& a, const glm::dvec3& b) const {
        return glm::cross(b - a, ray_at(a));
    }
};

struct Polyline {
    std::vector<glm::dvec3> points;
    bool closed = false;
    /// The segments from this one on run against the stroke's direction, along the right side of its width.
    Index first_backward = kNone;
};

/// The stroke must have passed validate().
[[nodiscard]] Sweep sweep_of(const Stroke& stroke);

/// Returns the stroke's line, without the points that lie on the same ray as the point before.
[[nodiscard]] Polyline line_of(const Stroke& stroke);

/// The flat surface that one segment sweeps.
struct Facet {
    std::array<glm::dvec3, 2> ends{};
    glm::dvec3 normal{0.0};                    ///< It points to the segment's left.
    std::array<glm::dvec3, 2> end_normals{};   ///< They lean toward the neighbours where the line is smooth.
    std::array<glm::dvec3, 2> end_tangents{};  ///< They lie in the facet, at right angles to its end rays.
    glm::dvec3 u_axis{0.0};
    glm::dvec3 v_axis{0.0};
    glm::dvec2 first_uv{0.0};
    bool is_backward = false;  ///< True if the segment runs against the stroke's direction.

    /// Returns where a point lies when all facets are unfolded into one plane.
    [[nodiscard]] glm::dvec2 unfold(const glm::dvec3& point) const {
        return first_uv + glm::dvec2(glm::dot(point - ends[0], u_axis), glm::dot(point - ends[0], v_axis));
    }

    /// Returns false only if the facet surely misses the sphere.
    [[nodiscard]] bool may_reach(const glm::dvec3& centre, double radius) const {
        return std::abs(glm::dot(centre - ends[0], normal)) < radius &&
               glm::dot(centre - ends[0], end_tangents[0]) > -radius &&
               glm::dot(ends[1] - centre, end_tangents[1]) > -radius;
    }

    [[nodiscard]] glm::dvec3 smooth_normal(const glm::dvec3& point) const;
};

struct SweptSurface {
    std::vector<Facet> facets;
    std::vector<Index> line_ends;  ///< Each line's facets lie together, and end before this index.
    /// If true, the lines are closed and wind clockwise round the material that is to be removed.
    bool has_width = false;
};

[[nodiscard]] SweptSurface sweep_surface(const Polyline& line, const Sweep& sweep, double width);

}  // namespace kerf
