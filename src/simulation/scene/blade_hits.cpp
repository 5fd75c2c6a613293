#include "simulation/scene/blade_hits.hpp"

#include <algorithm>

#include "library/geometry/plane.hpp"

namespace kerf {
namespace {

// Returns the segment in which the plane meets a triangle that has corners on both sides.
std::array<glm::dvec3, 2> section_of(const Corners& corners, const Plane& plane) {
    std::array<glm::dvec3, 2> ends{};
    for (Index k = 0; k < 3; ++k) {
        const double from = signed_distance(plane, corners[k]);
        const double to = signed_distance(plane, corners[next_corner(k)]);
        if ((from > 0.0) != (to > 0.0))
            ends[from > 0.0 ? 0 : 1] = glm::mix(corners[k], corners[next_corner(k)], from / (from - to));
    }
    return ends;
}

bool enters(std::array<glm::dvec3, 2> ends, const std::array<Plane, 2>& borders) {
    for (const Plane& border : borders) {
        const double a = signed_distance(border, ends[0]);
        const double b = signed_distance(border, ends[1]);
        if (a < 0.0 && b < 0.0) return false;
        if (a < 0.0 || b < 0.0) ends[a < 0.0 ? 0 : 1] = glm::mix(ends[0], ends[1], a / (a - b));
    }
    return true;
}

}  // namespace

bool crosses(const Blade& blade, const Mesh& mesh, const glm::dmat4& model_to_world) {
    const Plane plane = to_model_space(blade.plane, model_to_world);
    std::array<Plane, 2> borders = blade.borders();
    for (Plane& border : borders) border = to_model_space(border, model_to_world);
    std::vector<std::uint8_t> above(mesh.vertices.size());
    std::ranges::transform(mesh.vertices, above.begin(), [&](const Vertex& vertex) {
        return signed_distance(plane, vertex.position) > 0.0;
    });
    return std::ranges::any_of(mesh.triangles, [&](const Triangle& triangle) {
        const auto [a, b, c] = triangle.corners;
        return (above[a] != above[b] || above[a] != above[c]) &&
               enters(section_of(corners_of(mesh, triangle), plane), borders);
    });
}

bool crosses(const Blade& blade, const Body& body) {
    const glm::dvec3 centre = body.motion.pose.position;
    const auto beyond = [&](const Plane& border) {
        return signed_distance(border, centre) < -body.bounding_radius();
    };
    if (std::abs(signed_distance(blade.plane, centre)) > body.bounding_radius() ||
        std::ranges::any_of(blade.borders(), beyond))
        return false;
    return crosses(blade, body.surface(), body.model_to_world());
}

}  // namespace kerf
