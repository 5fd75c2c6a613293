#include "render/draw_list/juice_decals.hpp"

#include "library/geometry/mesh_utils.hpp"

namespace kerf {
namespace {

void add_pool(const Stain& stain, std::vector<Decal>& pools) {
    const glm::dvec3 normal = stain.is_on_wall ? glm::dvec3(0, 0, 1) : glm::dvec3(0, 1, 0);
    const glm::dvec3 along = normalize_or(stain.stretch, glm::dvec3(1, 0, 0)) * stain.radius;
    const glm::vec4 color(stain.color.srgb, seconds_at(stain.landed));
    pools.push_back({stain.centre, glm::cross(along, normal), along + stain.stretch, color});
    if (stain.run <= 0.0) return;

    // A drip is a thin trail that ends in a bead.
    const double width = std::min(0.24 * stain.radius, 0.0028);
    const glm::dvec3 down(0.0, -stain.run, 0.0);
    pools.push_back({stain.centre + 0.45 * down, {width, 0.0, 0.0}, -0.55 * down, color});
    pools.push_back({stain.centre + 0.96 * down, {1.25 * width, 0.0, 0.0}, {0.0, 2.0 * width, 0.0}, color});
}

// A drop faces the camera, and is drawn out along its flight.
Decal drop_of(const Drop& drop, double alpha, const glm::dmat3& axes) {
    const glm::dvec3 seen = drop.velocity - axes[2] * glm::dot(drop.velocity, axes[2]);
    const glm::dvec3 along = normalize_or(seen, axes[1]) * drop.radius;
    const double stretch = 1.0 + std::min(1.3 * glm::length(seen), 2.4);
    return {drop.position - (1.0 - alpha) * kStepSeconds * drop.velocity,
            glm::cross(along, axes[2]) / std::sqrt(stretch),
            along * stretch,
            {drop.color.srgb, 1.0F}};
}

}  // namespace

void add_juice(const Scene& scene, double alpha, DrawList& draw_list) {
    const glm::dmat3 axes = scene.camera.axes();
    for (const Stain& stain : scene.juice.stains()) add_pool(stain, draw_list.pools);
    for (const Drop& drop : scene.juice.drops()) draw_list.drops.push_back(drop_of(drop, alpha, axes));
    for (const Bead& bead : scene.juice.beads()) {
        const Body* body = scene.bodies.find(bead.body);
        if (body == nullptr) continue;
        // A bead is drawn at its near side, or the skin would hide half of it.
        const glm::dvec3 centre = body->pose_at(alpha).matrix() * glm::dvec4(bead.position, 1.0);
        draw_list.drops.push_back({centre + bead.radius * axes[2],
                                   bead.radius * axes[0],
                                   bead.radius * axes[1],
                                   {bead.color.srgb, 0.3F}});
    }
}

}  // namespace kerf
