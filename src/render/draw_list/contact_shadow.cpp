#include "render/draw_list/contact_shadow.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "content/props/board.hpp"
#include "library/geometry/mesh_utils.hpp"
#include "simulation/rail/rail.hpp"

namespace kerf {
namespace {

Decal contact_shadow(const Body& body, const Pose& pose) {
    const glm::dmat3 axes = glm::mat3_cast(pose.rotation);
    std::array<glm::dvec3, 3> reach{};
    double half_height = 0.0;
    for (std::size_t k = 0; k < 3; ++k) {
        reach[k] = axes[static_cast<int>(k)] *
                   static_cast<double>(body.local_bounds.size()[static_cast<int>(k)]) / 2.0;
        half_height = std::hypot(half_height, std::exchange(reach[k].y, 0.0));
    }
    std::ranges::sort(reach, {}, [](const glm::dvec3& vector) { return -glm::length(vector); });
    const glm::dvec3 sideways = glm::cross(normalize_or(reach[0], glm::dvec3(1, 0, 0)), glm::dvec3(0, 1, 0));
    const double width = std::hypot(glm::dot(reach[1], sideways), glm::dot(reach[2], sideways));
    const double ground = ground_height_at(pose.position);
    const double gap = std::max(pose.position.y - ground - half_height, 0.0);
    // A body that stands on its end hides little of the ground.
    const double squatness = std::sqrt(std::min(width / (half_height + 1e-9), 1.0));
    const double strength = (body.collider->size() > 1 ? 0.5 : 0.8) * squatness *
                            std::max(0.0, 1.0 - gap / body.bounding_radius());
    return {{pose.position.x, ground, pose.position.z},
            1.3 * reach[0],
            1.3 * width * sideways,
            {0.3, 0.17, 0.1, strength}};
}

}  // namespace

void add_contact_shadow(const Body& body, const Pose& pose, std::vector<Decal>& shadows) {
    if (body.asset->name == kFrozenRail) return;
    if (const Decal shadow = contact_shadow(body, pose); shadow.color.a > 0.0F) shadows.push_back(shadow);
}

}  // namespace kerf
