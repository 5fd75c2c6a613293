#include "simulation/scene/ray_cast.hpp"

#include "library/geometry/mesh_query.hpp"

namespace kerf {

std::optional<RayHit> ray_cast(const Ray& ray, const Mesh& mesh, const glm::dmat4& model_to_world) {
    constexpr double kReach = 2000.0;
    const glm::dmat4 to_model = glm::inverse(model_to_world);
    const glm::dvec3 from = to_model * glm::dvec4(ray.origin, 1.0);
    const glm::dvec3 to = to_model * glm::dvec4(ray.at(kReach), 1.0);
    // A triangle is missed if all its corners lie to one side of either of two planes that hold the ray.
    const glm::dvec3 along = normalize_or(to - from, glm::dvec3(0, 0, 1));
    const glm::dvec3 across = perpendicular(along);
    const glm::dvec3 up = glm::cross(along, across);
    std::vector<std::uint8_t> sides(mesh.vertices.size());
    std::ranges::transform(mesh.vertices, sides.begin(), [&](const Vertex& vertex) {
        const double x = glm::dot(glm::dvec3(vertex.position) - from, across);
        const double y = glm::dot(glm::dvec3(vertex.position) - from, up);
        return (x < 0.0 ? 1 : 0) | (x > 0.0 ? 2 : 0) | (y < 0.0 ? 4 : 0) | (y > 0.0 ? 8 : 0);
    });
    std::optional<RayHit> first;
    for (Index triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        const auto [a, b, c] = mesh.triangles[triangle].corners;
        if ((sides[a] & sides[b] & sides[c]) != 0) continue;
        const std::optional<double> t = intersect(from, to, corners_of(mesh, mesh.triangles[triangle]));
        if (t && (!first || *t * kReach < first->distance)) first = RayHit{*t * kReach, triangle};
    }
    return first;
}

std::optional<BodyHit> hit_body(const Ray& ray, std::span<const Body> bodies) {
    std::optional<BodyHit> nearest;
    for (const Body& body : bodies) {
        if (glm::length(glm::cross(body.motion.pose.position - ray.origin, ray.direction)) >
            body.bounding_radius())
            continue;
        const std::optional<RayHit> hit = ray_cast(ray, body.surface(), body.model_to_world());
        if (hit && (!nearest || hit->distance < nearest->distance))
            nearest = {&body, hit->distance, hit->triangle};
        for (const Index k : body.seeds ? std::span(body.seeds->bared) : std::span<const Index>()) {
            const std::optional<RayHit> seed =
                ray_cast(ray, body.asset->anatomy->seeds[k].mesh, body.model_to_world());
            if (seed && (!nearest || seed->distance < nearest->distance))
                nearest = {&body, seed->distance, kNone, k};
        }
    }
    return nearest;
}

const Body* pick_body(const Ray& ray, std::span<const Body> bodies) {
    return hit_body(ray, bodies).value_or(BodyHit()).body;
}

}  // namespace kerf
