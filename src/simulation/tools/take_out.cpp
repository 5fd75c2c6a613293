#include "simulation/tools/take_out.hpp"

#include "kerf/solid.hpp"
#include "simulation/tools/lay_aside.hpp"

namespace kerf {
namespace {

BodyCutResult split_body(const Body& body, const Shape& tool, const glm::dmat4& tool_to_world) {
    const CutResult split_up = split(body.shape, tool, glm::inverse(body.model_to_world()) * tool_to_world);
    if (split_up.outcome != Outcome::Cut) return {split_up.outcome};
    const auto first_inside = std::ranges::find(split_up.pieces, false, &Piece::above);
    const std::span<const Piece> outside(split_up.pieces.begin(), first_inside);
    BodyCutResult result{Outcome::Cut};
    for (const Piece& piece : std::span(first_inside, split_up.pieces.end())) {
        result.taken.push_back(piece_of(body, piece.shape, {own_hull(piece.shape)}));
        result.taken.back().separation_direction = glm::dvec3(0.0);
    }
    result.pieces =
        bodies_from(body, outside, share_out(outside.size() == 1 ? *body.collider : body.cells(), outside));
    if (outside.size() == 1) result.pieces[0].slits = body.slits;
    return result;
}

}  // namespace

std::optional<Index> take_out(Scene& scene, const Body& body, const Shape& tool,
                              const glm::dmat4& tool_to_world, const glm::dvec3& outward) {
    const auto cut = [&](const Body& target) { return split_body(target, tool, tool_to_world); };
    const auto part = [](const Body& parent, BodyCutResult& result) {
        for (Body& piece : result.pieces) keep_still(piece, parent);
        for (Body& piece : result.taken) piece.is_held = true;
    };
    scene.bodies.steady(body.id);
    const std::vector<MadeCut> made = apply_cut(scene, {&body, 1}, {cut, part, 0.3 * outward});
    if (made.empty()) return std::nullopt;
    for (const Index id : made[0].taken) {
        const Body& piece = *scene.bodies.find(id);
        PutDown way =
            way_aside(scene, piece, -outward, piece.collider_radius + made[0].parent.collider_radius / 2.0);
        way.extract({piece, outward});
        scene.put_downs.push_back(way);
    }
    if (made[0].pieces.empty()) return std::nullopt;
    return std::ranges::max(made[0].pieces, {}, [&](Index id) { return scene.bodies.find(id)->mass; });
}

// The hulls of a concave model, or of a piece that interlocks with others, already fit better than new ones
// would.
void refit_collider(Scene& scene, Index id) {
    const Body* body = scene.bodies.find(id);
    if (body != nullptr && body->asset->collider.size() == 1 && !body->is_carved())
        rebuild_body(scene, *body, body->shape, hollowed_collider(body->shape));
}

}  // namespace kerf
