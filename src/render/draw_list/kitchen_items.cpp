#include "render/draw_list/kitchen_items.hpp"

#include <array>
#include <glm/gtc/matrix_transform.hpp>
#include "content/props/board.hpp"
#include "content/props/game_props.hpp"
#include "content/props/kitchen.hpp"
#include "content/props/kitchenware.hpp"
#include "content/props/primitives.hpp"
#include "content/props/railway.hpp"
#include "simulation/rail/railway_parts.hpp"
#include "simulation/tools/railway.hpp"
#include "support/parallel.hpp"

namespace kerf {
namespace {

DrawItem& add_at(const DrawItem& item, const glm::vec3& position, DrawList& draw_list) {
    DrawItem& added = draw_list.items.emplace_back(item);
    added.model_to_world = glm::translate(glm::mat4(1.0F), position);
    return added;
}

Decal round_shadow(const glm::vec3& centre, double radius) {
    return {centre, {radius, 0.0, 0.0}, {0.0, 0.0, -radius}, {0.3F, 0.2F, 0.15F, 0.9F}};
}

// Returns the end of the swipe or of the knife's line that is being drawn, and where that came from.
std::optional<SwipeEnds> end_of_stroke(const Scene& scene) {
    constexpr double kSteadyLength = 0.08;
    const std::vector<ViewPoint>& points = scene.sketch.points;
    if (points.empty() || scene.sketch.closed) return scene.aim;
    const auto earlier = std::find_if(points.rbegin(), points.rend() - 1, [&](const ViewPoint& point) {
        return glm::distance(point, points.back()) > kSteadyLength;
    });
    return SwipeEnds{*earlier, points.back()};
}

}  // namespace

KitchenItems::KitchenItems() {
    const std::array<std::pair<DrawItem*, Model (*)()>, 16> makers{{{&board_, make_board},
                                                                    {&counter_, make_counter},
                                                                    {&wall_, make_wall},
                                                                    {&peg_, make_peg},
                                                                    {&bowl_, make_bowl},
                                                                    {&knife_, make_knife},
                                                                    {&peeler_, make_peeler},
                                                                    {&scoop_, make_scoop},
                                                                    {&water_, make_water},
                                                                    {&scales_, make_scales},
                                                                    {&needle_, make_needle},
                                                                    {&railway_, make_railway},
                                                                    {&gate_, make_gate},
                                                                    {&gate_slicer_, make_gate_slicer},
                                                                    {&gate_blade_, make_gate_blade},
                                                                    {&gate_grid_, make_gate_grid}}};
    parallel_for(makers.size(), [&](std::size_t k) { *makers[k].first = draw_item_of(makers[k].second()); });
    board_.ground = Ground::Board;
    timber_ = std::make_shared<const Materials>(Materials{{paint("timber", 0x6B4A30, 0.1F)}});
    counter_.ground = Ground::Counter;
    wall_.ground = Ground::Wall;
    bowl_.may_simplify = true;
}

void KitchenItems::add_counter(DrawList& draw_list) const {
    draw_list.items.push_back(counter_);
    draw_list.backdrop = rgb(0xB9B4A8);
}

void KitchenItems::add_scales(const ShareGame::Scales& scales, DrawList& draw_list) const {
    add_at(scales_, scales.position, draw_list);
    glm::mat4& needle = add_at(needle_, scales.position + kDialCentre, draw_list).model_to_world;
    needle = glm::rotate(needle, static_cast<float>(glm::radians(-scales.needle)), {0, 0, 1});
    draw_list.shadows.push_back(round_shadow(scales.position, 0.11));
}

// These hang high on the wall, where only the camera of the toss game looks.
void KitchenItems::add_shelf(double wall, DrawList& draw_list) const {
    constexpr float kShelfHeight = 0.93F;
    const auto add_scaled = [&](const DrawItem& item, const glm::vec3& position,
                                const glm::vec3& scale) -> glm::mat4& {
        glm::mat4& matrix = add_at(item, position + glm::vec3(0.0, 0.0, wall), draw_list).model_to_world;
        return matrix = glm::scale(matrix, scale);
    };
    add_scaled(scales_, {-0.47F, kShelfHeight, 0.09F}, glm::vec3(1.0F));
    for (const float lift : {0.0F, 0.022F, 0.044F})
        add_scaled(bowl_, {-0.72F, kShelfHeight + lift, 0.1F}, glm::vec3(0.75F));
    add_scaled(board_, {-0.68F, kShelfHeight - kBoardTop, 0.09F}, {0.95F, 1.0F, 0.42F});
    for (const float size : {1.0F, 0.8F, 0.62F}) {
        glm::mat4& knife =
            add_scaled(knife_, {0.3F + 0.48F * size, 0.47F + 0.03F * size, 0.022F}, glm::vec3(size));
        knife = glm::rotate(knife, glm::radians(90.0F), {0, 0, 1});
    }
    add_scaled(board_, {0.67F, 0.46F, 0.0F}, {0.48F, 1.8F, 0.08F});
}

void KitchenItems::add_railway(const Scene& scene, DrawList& draw_list) {
    const Rail& rail = scene.rail;
    if (std::exchange(railway_.path, rail.path()) != rail.path()) {
        Mesh mesh;
        for (const glm::dvec2& stretch : laid_stretches(rail))
            append(mesh, railway_mesh(stretch.x, stretch.y));
        railway_.mesh = std::make_shared<const Mesh>(std::move(mesh));
    }
    railway_.patch = rail.patched_path().patch;
    // Only a railway that is raised casts a shadow.
    railway_.ground = scene.scenery.supports() ? Ground::Board : Ground::Railway;
    if (!railway_.mesh->triangles.empty()) draw_list.items.push_back(railway_);
    if (scene.scenery.supports()) draw_list.items.push_back({scene.scenery.supports(), timber_});
}

void KitchenItems::add_gate(const Rail& rail, DrawList& draw_list) const {
    const Gate gate = rail.settings().gate;
    const Frame frame = rail.patched_path().frame_at(rail.settings().gate_t * rail.path()->length());
    glm::dmat4 matrix(glm::dmat3(frame.side(), frame.up, frame.tangent) * rail.settings().scale);
    matrix[3] = {frame.position, 1.0};
    draw_list.items.emplace_back(gate_).model_to_world = matrix;
    matrix = glm::translate(matrix, {0.0, kGateLift * (1.0 - gate_drop(rail)), 0.0});
    draw_list.items
        .emplace_back(
            *std::array{&gate_slicer_, &gate_blade_, &gate_grid_}[static_cast<std::size_t>(gate) - 1])
        .model_to_world = matrix;
}

void KitchenItems::add_utensils(const Scene& scene, const Shown& shown, bool follows_pointer, double alpha,
                                DrawList& draw_list) const {
    if (const auto knife = scene.knife.knife_at(static_cast<double>(scene.step_count) + alpha - 1.0)) {
        draw_list.items.emplace_back(knife_).model_to_world = *knife;
    } else if (const std::optional<SwipeEnds> stroke = end_of_stroke(scene);
               follows_pointer && stroke && stroke->from != stroke->to) {
        draw_list.items.emplace_back(knife_).model_to_world =
            knife_at_pointer(scene.camera, stroke->to, stroke->to - stroke->from, scene.bodies.all());
    }
    for (const auto& [utensil, matrix] : shown.utensils)
        draw_list.items
            .emplace_back(*std::array{&knife_, &peeler_, &scoop_}[static_cast<std::size_t>(utensil)])
            .model_to_world = matrix;
}

void KitchenItems::add(const Scene& scene, const Game* game, const Shown& shown, double alpha,
                       DrawList& draw_list) {
    // A lens blurs the background more the nearer it is focused.
    constexpr double kBlurAtOneMetre = 0.011;
    const bool is_toss = game != nullptr && game->toss() != nullptr;
    add_utensils(scene, shown, !is_toss, alpha, draw_list);
    for (const glm::dmat4& surface : scene.water.surfaces(scene.bodies, alpha))
        draw_list.items.emplace_back(water_).model_to_world = surface;
    if (game != nullptr && !is_toss) {
        for (const ShareGame::Scales& scales : game->share()->scales()) add_scales(scales, draw_list);
    }
    if (is_toss) add_shelf(scene.scenery.wall(), draw_list);
    for (const glm::dvec2& peg : scene.pegs) add_at(peg_, {peg.x, 0.0, peg.y}, draw_list);
    for (std::size_t k = 0; k < scene.bowls.size(); ++k) {
        glm::dvec3 foot(scene.bowls[k].x, 0.0, scene.bowls[k].y);
        foot.y = ground_height_at(foot);
        const bool is_carried = shown.carried_bowl && shown.carried_bowl->first == k;
        add_at(bowl_, is_carried ? shown.carried_bowl->second : foot, draw_list);
        if (!is_carried) draw_list.shadows.push_back(round_shadow(foot, 1.2 * kBowlRadius));
    }
    if (scene.rail.has_railway()) add_railway(scene, draw_list);
    if (scene.rail.settings().visible && scene.rail.settings().gate != Gate::None)
        add_gate(scene.rail, draw_list);
    draw_list.items.push_back(board_);
    // The wall can be seen through from behind.
    if (scene.camera.eye().z > scene.scenery.wall())
        add_at(wall_, {0.0, 0.0, scene.scenery.wall()}, draw_list);
    add_counter(draw_list);
    draw_list.background_blur =
        static_cast<float>(kBlurAtOneMetre / std::sqrt(std::max(scene.camera.distance, 0.3)));
}

}  // namespace kerf
