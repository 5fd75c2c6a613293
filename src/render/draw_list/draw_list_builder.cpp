#include "render/draw_list/draw_list_builder.hpp"

#include "content/props/game_props.hpp"
#include "content/props/kitchenware.hpp"
#include "library/geometry/mesh_utils.hpp"
#include "render/draw_list/contact_shadow.hpp"
#include "render/draw_list/juice_decals.hpp"
#include "simulation/scene/blade_hits.hpp"
#include "simulation/tools/slice.hpp"

namespace kerf {
namespace {

void add_bodies(const Scene& scene, const std::optional<Blade>& blade, double alpha, SleeperBatches& batches,
                DrawList& draw_list) {
    if (blade) draw_list.cut_plane = glm::dvec4(blade->plane.normal, blade->plane.distance);
    int aimed_at = 0;
    std::vector<const Body*> sleepers;
    for (const Body& body : scene.bodies.all()) {
        const bool is_aimed_at = blade && crosses(*blade, body);
        if (!is_aimed_at && SleeperBatches::accepts(body)) {
            sleepers.push_back(&body);
            continue;
        }
        const Pose pose = body.pose_at(alpha);
        draw_list.items.push_back(draw_item_of(body, pose.matrix() * body.model_to_body));
        draw_list.items.back().shows_cut_plane = is_aimed_at;
        add_contact_shadow(body, pose, draw_list.shadows);
        // The list has one plane, so it is the true one only while a single body is aimed at.
        if (is_aimed_at) {
            const Plane plane = ++aimed_at == 1 ? aligned_with_face(*blade, body).plane : blade->plane;
            draw_list.cut_plane = glm::dvec4(plane.normal, plane.distance);
        }
        add_bared_seeds(body, pose.matrix() * body.model_to_body, draw_list);
    }
    batches.add(sleepers, draw_list);
    if (!scene.rail.present()) return;
    const bool is_aimed_at = blade && scene.rail.may_cross(*blade);
    for (const Car& car : scene.rail.cars()) {
        if (!car.shape) continue;
        DrawItem& item = draw_list.items.emplace_back(draw_item_of(scene.rail));
        item.mesh = {car.shape, &car.shape->mesh};
        item.shows_cut_plane = is_aimed_at;
        if (scene.rail.is_bent()) continue;
        item.path = nullptr;
        item.model_to_world = scene.rail.placement(car);
    }
}

// A red glow warns of a whole bomb, and its fuse throws sparks.
void add_sparks(const Body& bomb, double alpha, std::uint64_t step, DrawList& draw_list) {
    constexpr int kSparks = 14;
    constexpr double kStepsOfLife = 30.0;
    const glm::mat3 axes = draw_list.camera.axes();
    const Pose pose = bomb.pose_at(alpha);
    const glm::vec3 fuse = pose.matrix() * bomb.model_to_body * glm::dvec4(kFuseEnd, 1.0);
    draw_list.sparks.push_back({pose.position, 0.13F * axes[0], 0.13F * axes[1], {1.0F, 0.1F, 0.05F, 0.75F}});
    draw_list.sparks.push_back({fuse, 0.03F * axes[0], 0.03F * axes[1], {1.0F, 0.85F, 0.35F, 1.0F}});
    for (int k = 0; k < kSparks; ++k) {
        const double lives = static_cast<double>(step) / kStepsOfLife + static_cast<double>(k) / kSparks;
        const auto age = static_cast<float>(glm::fract(lives));
        const glm::vec3 heading = hash_of({k, std::floor(lives), 0}, 0.0F) - 0.5F;
        draw_list.sparks.push_back({fuse + 0.11F * age * heading,
                                    0.004F * glm::cross(heading, axes[2]),
                                    0.022F * heading,
                                    {1.0F, 1.0F - 0.4F * age, 0.7F - 0.7F * age, 1.0F}});
    }
}

float clock_of(const Scene& scene) {
    constexpr float kSecondsOfAging = 240.0F;
    std::uint64_t latest = 0;
    for (const Stain& stain : scene.juice.stains()) latest = std::max(latest, stain.landed);
    for (const Body& body : scene.bodies.all()) {
        if (!body.looks.exposures.empty()) latest = std::max(latest, body.looks.exposures.back().step);
    }
    return std::min(seconds_at(scene.step_count), seconds_at(latest) + kSecondsOfAging);
}

}  // namespace

DrawItem draw_item_of(const Rail& rail) {
    DrawItem item{rail.straight_mesh(), rail.materials(), glm::mat4(1.0F), rail.path(), rail.shift()};
    item.patch = rail.patched_path().patch;
    item.two_sided = rail.models().mesh->unfilled_mesh.has_value();
    return item;
}

DrawList DrawListBuilder::operator()(const Scene& scene, const Game* game, double alpha, bool wireframe) {
    const TossGame* toss = game != nullptr ? game->toss() : nullptr;
    const Shown shown = scene.shown();
    DrawList draw_list;
    draw_list.camera = scene.camera;
    draw_list.clock = clock_of(scene);
    if (toss != nullptr && !toss->status().ended) draw_list.moment = scene.step_count;
    add_bodies(scene, scene.aim && toss == nullptr ? blade_for(scene.camera, *scene.aim) : std::nullopt,
               alpha, sleepers_, draw_list);
    for (const auto& [mesh, channels, asset, looks] : shown.surfaces)
        draw_list.items.push_back(
            {.mesh = mesh, .materials = {asset, &asset->materials}, .channels = channels, .looks = looks});
    for (DrawItem& item : draw_list.items) item.wire = wireframe;
    seams_.add(scene.bodies.all(), alpha, draw_list);
    for (const Body& body : scene.bodies.all()) {
        if (toss != nullptr && toss->is_bomb(body) && body.born == 0)
            add_sparks(body, alpha, scene.step_count, draw_list);
    }
    kitchen_.add(scene, game, shown, alpha, draw_list);
    add_juice(scene, alpha, draw_list);
    return draw_list;
}

}  // namespace kerf
