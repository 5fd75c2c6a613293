#include "simulation/physics/hull_edges.hpp"

#include <algorithm>

#include "library/geometry/index_map.hpp"
#include "library/geometry/plane.hpp"

namespace kerf {
namespace {

glm::vec3 crossing_of(const std::array<glm::vec3, 2>& edge, double first_height, double second_height) {
    return interpolate(edge[0], edge[1], first_height / (first_height - second_height));
}

// The section of a convex hull is convex, so sorting its corners by their angles joins them up.
void add_section_edges(const std::vector<glm::vec3>& section, const glm::dvec3& normal, HullEdges& hull) {
    const glm::vec3 centre = centre_of(section);
    const glm::vec3 across = perpendicular(normal);
    const glm::vec3 up = glm::cross(glm::vec3(normal), across);
    std::vector<std::pair<float, std::size_t>> order;
    order.reserve(section.size());
    for (const glm::vec3& point : section)
        order.emplace_back(std::atan2(glm::dot(point - centre, up), glm::dot(point - centre, across)),
                           order.size());
    std::ranges::sort(order);
    for (std::size_t k = 0; k < order.size(); ++k)
        hull.push_back({section[order[k].second], section[order[(k + 1) % order.size()].second]});
}

}  // namespace

std::vector<glm::vec3> section_of(const HullEdges& hull, const Plane& plane) {
    std::vector<glm::vec3> section;
    for (const std::array<glm::vec3, 2>& edge : hull) {
        const double first = signed_distance(plane, edge[0]);
        const double second = signed_distance(plane, edge[1]);
        if ((first > 0.0) != (second > 0.0)) section.push_back(crossing_of(edge, first, second));
    }
    return section;
}

HullEdges part_above(const HullEdges& hull, const Plane& plane) {
    HullEdges part;
    std::vector<glm::vec3> section;
    for (const std::array<glm::vec3, 2>& edge : hull) {
        const double first = signed_distance(plane, edge[0]);
        const double second = signed_distance(plane, edge[1]);
        if (first <= 0.0 && second <= 0.0) continue;
        part.push_back(edge);
        if (first <= 0.0 || second <= 0.0)
            part.back()[first <= 0.0 ? 0 : 1] = section.emplace_back(crossing_of(edge, first, second));
    }
    if (!section.empty()) add_section_edges(section, plane.normal, part);
    return part;
}

ConvexHull corners_of(const HullEdges& hull) {
    ConvexHull corners;
    IndexMap<3> numbers(hull.size());
    for (const std::array<glm::vec3, 2>& edge : hull) {
        for (const glm::vec3& end : edge) {
            if (numbers.intern(position_key(end)) == corners.size()) corners.push_back(end);
        }
    }
    return corners.size() > kPartDirections ? extreme_points(corners, kPartDirections) : corners;
}

}  // namespace kerf
