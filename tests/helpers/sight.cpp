#include "helpers/sight.hpp"

#include "helpers/cut_checks.hpp"

namespace kerf::test {
namespace {

constexpr double kNeverHit = 1e30;

// Returns the distances to the first front and to the first back.
std::array<double, 2> first_hits(const Mesh& mesh, const glm::dvec3& origin, const glm::dvec3& direction) {
    std::array<double, 2> nearest{kNeverHit, kNeverHit};
    for (const Triangle& triangle : mesh.triangles) {
        const auto [a, b, c] = corners_of(mesh, triangle);
        const glm::dvec3 weights(glm::dot(direction, glm::cross(b - origin, c - origin)),
                                 glm::dot(direction, glm::cross(c - origin, a - origin)),
                                 glm::dot(direction, glm::cross(a - origin, b - origin)));
        const bool is_front = max_component(weights) < 0.0;
        if (!is_front && max_component(-weights) >= 0.0) continue;
        const glm::dvec3 point = glm::dmat3(a, b, c) * weights / (weights.x + weights.y + weights.z);
        nearest[is_front ? 0 : 1] = std::min(nearest[is_front ? 0 : 1], glm::dot(point - origin, direction));
    }
    return nearest;
}

}  // namespace

double changed_share(const Mesh& before, const Mesh& after) {
    const Box bounds = bounds_of(before);
    const double size = glm::length(glm::dvec3(bounds.size()));
    TestRandom random(5);
    int changed = 0;
    int seen = 0;
    for (int ray = 0; ray < 3000; ++ray) {
        const glm::dvec3 direction = random.direction();
        const glm::dvec3 origin = glm::dvec3(bounds.centre()) +
                                  0.4 * random.direction() * glm::dvec3(bounds.size()) -
                                  2.0 * size * direction;
        const auto [front, back] = first_hits(before, origin, direction);
        seen += std::min(front, back) < kNeverHit ? 1 : 0;
        changed +=
            front <= back && std::abs(front - first_hits(after, origin, direction)[0]) > 1e-3 * size ? 1 : 0;
    }
    return static_cast<double>(changed) / seen;
}

}  // namespace kerf::test
