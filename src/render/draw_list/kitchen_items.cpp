#include "render/draw_list/kitchen_items.hpp"

#include <array>
#include <glm/gtc/matrix_transform.hpp>
#include "content/props/board.hpp"
#include "content/props/game_props.hpp"
#include "content/props/kitchen.hpp"
#include "content/props/kitchenware.hpp"
#include "content/props/railway.hpp"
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

}  // namespace

KitchenItems::KitchenItems() {
    const std::array<std::pair<DrawItem*, Model (*)()>, 8> makers{{{&board_, make_board},
                                                                   {&counter_, make_counter},
                                                                   {&wall_, make_wall},
                                                                   {&peg_, make_peg},
                                                                   {&bowl_, make_bowl},
                                                                   {&knife_, make_knife},
                                                                   {&scales_, make_scales},
                                                                   {&needle_, make_needle}}};
    parallel_for(makers.size(), [&](std::size_t k) { *makers[k].first = draw_item_of(makers[k].second()); });
    board_.ground = Ground::Board;
    counter_.ground = Ground::Counter;
    wall_.ground = Ground::Wall;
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

void KitchenItems::add_railway(const Rail& rail, DrawList& draw_list) {
    if (railway_path_ != rail.path()) {
        railway_path_ = rail.path();
        Model railway = make_railway(railway_path_->length());
        railway_path_->bend(railway.mesh.vertices, glm::dvec3(0.0));
        // The gravel's picture is kept, so that dragging a knot does not upload it again and again.
        const std::shared_ptr<const Materials> materials = railway_.materials;
        railway_ = draw_item_of(std::move(railway));
        if (materials) railway_.materials = materials;
    }
    draw_list.items.push_back(railway_);
}

void KitchenItems::add(const Scene& scene, double alpha, DrawList& draw_list) {
    // A lens blurs the background more the nearer it is focused.
    constexpr double kBlurAtOneMetre = 0.011;
    if (const auto knife = scene.knife.knife_at(static_cast<double>(scene.step_count) + alpha - 1.0))
        draw_list.items.emplace_back(knife_).model_to_world = *knife;
    if (scene.share) {
        for (const ShareGame::Scales& scales : scene.share->scales()) add_scales(scales, draw_list);
    }
    for (const glm::dvec2& peg : scene.pegs) add_at(peg_, {peg.x, 0.0, peg.y}, draw_list);
    for (const glm::dvec2& bowl : scene.bowls) {
        const glm::vec3 foot(bowl.x, ground_height_at({bowl.x, 0.0, bowl.y}), bowl.y);
        add_at(bowl_, foot, draw_list);
        draw_list.shadows.push_back(round_shadow(foot, 1.2 * kBowlRadius));
    }
    if (scene.rail.has_railway()) add_railway(scene.rail, draw_list);
    draw_list.items.push_back(board_);
    // The wall can be seen through from behind.
    if (scene.camera.eye().z > scene.scenery.wall())
        add_at(wall_, {0.0, 0.0, scene.scenery.wall()}, draw_list);
    add_counter(draw_list);
    draw_list.background_blur =
        static_cast<float>(kBlurAtOneMetre / std::sqrt(std::max(scene.camera.distance, 0.3)));
}

}  // namespace kerf
