#include "render/draw_list/draw_list_builder.hpp"

#include <utility>

#include <glm/gtc/matrix_transform.hpp>

#include "content/props/board.hpp"
#include "simulation/scene/blade_hits.hpp"

namespace kerf {
namespace {

// Light from the sky is hidden near where a body touches the ground. A soft ellipse stands in for that.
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
    const double strength =
        (body.collider->size() > 1 ? 0.5 : 0.8) * std::max(0.0, 1.0 - gap / body.bounding_radius());
    return {{pose.position.x, ground, pose.position.z},
            1.3 * reach[0],
            1.3 * width * sideways,
            {0.2, 0.13, 0.1, strength},
            1.0F};
}

Decal stain_of(const Drop& stain) {
    const glm::dvec3 level = stain.velocity * glm::dvec3(1, 0, 1);
    const glm::dvec3 along = normalize_or(level, glm::dvec3(1, 0, 0)) * stain.radius;
    return {stain.position,
            glm::cross(along, glm::dvec3(0, 1, 0)),
            along * (1.0 + std::min(glm::length(level), 1.2)),
            {stain.color.srgb, 0.62F},
            0.18F};
}

// A drop is stretched along its flight, as a camera would blur it.
Decal drop_of(const Drop& drop, const glm::dvec3& to_camera) {
    const glm::dvec3 seen = drop.velocity - to_camera * glm::dot(drop.velocity, to_camera);
    const glm::dvec3 along = normalize_or(seen, perpendicular(to_camera));
    return {drop.position,
            glm::cross(along, to_camera) * drop.radius,
            along * drop.radius * (1.0 + std::min(glm::length(seen), 1.5)),
            {drop.color.srgb, 0.9F},
            0.3F};
}

void add_bodies(const Scene& scene, double alpha, DrawList& draw_list) {
    const std::optional<Blade> blade =
        scene.aim && !scene.toss ? blade_for(scene.camera, *scene.aim) : std::nullopt;
    if (blade) draw_list.cut_plane = glm::dvec4(blade->plane.normal, blade->plane.distance);
    for (const Body& body : scene.bodies.all()) {
        const Pose pose = body.pose_at(alpha);
        draw_list.items.push_back(draw_item_of(body, pose.matrix() * body.model_to_body));
        draw_list.items.back().shows_cut_plane = blade && crosses(*blade, body);
        if (body.asset->name != kFrozenRail) draw_list.stains.push_back(contact_shadow(body, pose));
    }
    for (const auto& [body, left] : scene.bodies.fading()) {
        draw_list.items.push_back(
            draw_item_of(body, glm::scale(body.motion.pose.matrix(), glm::dvec3(left)) * body.model_to_body));
    }
    if (!scene.rail.present()) return;
    draw_list.items.push_back(draw_item_of(scene.rail));
    draw_list.items.back().shows_cut_plane = blade && scene.rail.may_cross(*blade);
}

}  // namespace

DrawItem draw_item_of(const Rail& rail) {
    DrawItem item{rail.straight_mesh(),
                  {rail.asset(), &rail.asset()->materials},
                  glm::mat4(1.0F),
                  rail.path(),
                  rail.shift()};
    item.two_sided = rail.asset()->unfilled_mesh.has_value();
    return item;
}

DrawListBuilder::DrawListBuilder() : board_(draw_item_of(make_board())), peg_(draw_item_of(make_peg())) {
    board_.ground = true;
    wall_ = board_;
    const glm::mat4 upright =
        glm::rotate(glm::translate(glm::mat4(1.0F), {0.0F, 0.75F, -0.5F}), glm::radians(90.0F), {1, 0, 0});
    wall_.model_to_world = glm::scale(upright, glm::vec3(3.4F));
    Materials stained = *board_.materials;
    stained.skin[0].color = glm::vec3(0.13F, 0.12F, 0.14F);
    wall_.materials = std::make_shared<const Materials>(std::move(stained));
}

DrawList DrawListBuilder::operator()(const Scene& scene, double alpha, bool wireframe) const {
    DrawList draw_list;
    draw_list.camera = scene.camera;
    add_bodies(scene, alpha, draw_list);
    for (DrawItem& item : draw_list.items) item.wire = wireframe;
    for (const glm::dvec2& peg : scene.pegs) {
        draw_list.items.emplace_back(peg_).model_to_world[3] = glm::vec4(peg.x, 0.0F, peg.y, 1.0F);
    }
    draw_list.items.push_back(board_);
    if (scene.toss) draw_list.items.push_back(wall_);
    for (const Drop& stain : scene.juice.stains()) draw_list.stains.push_back(stain_of(stain));
    const glm::dvec3 to_camera = scene.camera.axes()[2];
    for (const Drop& drop : scene.juice.drops()) draw_list.drops.push_back(drop_of(drop, to_camera));
    return draw_list;
}

}  // namespace kerf
