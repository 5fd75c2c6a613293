#include "render/draw_list/gallery.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include "content/props/board.hpp"
#include "library/geometry/plane.hpp"
#include "simulation/scene/placement.hpp"
#include "simulation/scene/seeds.hpp"

namespace kerf {
namespace {

DrawList draw_list_of(const std::vector<Body>& bodies) {
    DrawList draw_list;
    BoxOf<glm::dvec3> seen;
    const glm::dmat3 axes = draw_list.camera.axes();
    for (const Body& body : bodies) {
        draw_list.items.push_back(draw_item_of(body, body.model_to_world()));
        add_bared_seeds(body, body.model_to_world(), draw_list);
        seen.add(body.world_bounds(axes));
    }
    draw_list.camera = draw_list.camera.framing(axes * seen.centre(),
                                                std::max(seen.size().y, seen.size().x / 1.5) / 2.0, 0.74);
    return draw_list;
}

// Cuts a body and lays the two sides next to each other, with their caps to the camera.
DrawList opened(const Body& whole, const glm::dvec3& local_normal, const glm::dvec3& local_up) {
    const glm::dvec3 normal = glm::normalize(glm::dmat3(whole.model_to_world()) * local_normal);
    const glm::dvec3 up = glm::normalize(glm::dmat3(whole.model_to_world()) * local_up);
    const glm::dvec3 centre =
        whole.model_to_world() *
        glm::dvec4(whole.asset->is_fruit ? glm::vec3(0.0F) : bounds_of(whole.shape.mesh()).centre(), 1.0);
    const Plane plane = plane_through(centre, normal);
    std::vector<Body> pieces =
        cut_round_seeds(whole, [&](const Body& body) { return cut_body(body, plane); }).pieces;
    std::erase_if(pieces, is_loose_seed);
    std::array<BoxOf<glm::dvec3>, 2> extents;
    std::vector<std::size_t> sides;
    for (Body& piece : pieces) {
        const std::size_t side =
            sides.emplace_back(signed_distance(plane, piece.motion.pose.position) > 0.0 ? 1 : 0);
        const glm::dvec3 face = side == 1 ? -normal : normal;
        const Camera towards{{}, side == 1 ? -24.0 : 12.0, 42.0};
        const glm::dquat turn =
            glm::quat_cast(towards.axes() * glm::transpose(glm::dmat3(glm::cross(up, face), up, face)));
        piece.motion.pose = {turn * (piece.motion.pose.position - centre), turn * piece.motion.pose.rotation};
        extents[side].add(piece.world_bounds());
    }
    for (std::size_t p = 0; p < pieces.size(); ++p) {
        const BoxOf<glm::dvec3>& extent = extents[sides[p]];
        const double gap = 0.04 * extent.size().x;
        pieces[p].motion.pose.position -=
            glm::dvec3(sides[p] == 1 ? extent.low.x - gap : extent.high.x + gap, extent.low.y, 0.0);
    }
    return draw_list_of(pieces.empty() ? std::vector{whole} : pieces);
}

}  // namespace

std::array<DrawList, 4> gallery_row(const ModelAssetPtr& asset) {
    Body whole = place_body(asset, {glm::dvec2(0.0)}, {});
    whole.motion.pose.position.y -= static_cast<double>(kBoardTop);
    return {draw_list_of({whole}), opened(whole, {0, 1, 0}, {0, 0, 1}), opened(whole, {0, 0, 1}, {0, 1, 0}),
            opened(whole, {0, 1, 1}, {0, 1, -1})};
}

}  // namespace kerf
