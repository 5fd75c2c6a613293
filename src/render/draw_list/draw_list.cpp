#include "render/draw_list/draw_list.hpp"

#include "simulation/scene/bow.hpp"

namespace kerf {

DrawItem draw_item_of(const Shape& shape, const ModelAssetPtr& asset, const glm::dmat4& model_to_world) {
    DrawItem item{shape.shared_mesh(), {asset, &asset->materials}, model_to_world};
    item.channels = {item.mesh, &shape.channels()};
    item.may_simplify = asset->is_fruit && !has_model_positions(shape.channels());
    item.is_cut = shape.cut_count() > 0;
    return item;
}

DrawItem draw_item_of(const Body& body, const glm::dmat4& model_to_world) {
    DrawItem item = draw_item_of(body.shape, body.asset, model_to_world);
    item.thickness = -max_component(-body.local_bounds.size());
    item.looks = body.looks;
    if (body.bow.height != 0.0) {
        const double reach = glm::length(body.bow.along * glm::dvec3(body.local_bounds.size())) / 2.0;
        item.bow_plane = glm::dvec4(body.bow.along / std::max(reach, 1e-4), 0.0) * body.model_to_body;
        item.bow = glm::inverse(glm::dmat3(body.model_to_body)) * thin_axis(body) * body.bow.height;
    }
    if (!body.playback) return item;
    const std::shared_ptr<const PosedMesh>& pose = body.playback->pose();
    item.mesh = {pose, &pose->mesh};
    item.channels = {pose, &pose->channels};
    return item;
}

DrawItem draw_item_of(Model model) {
    const auto shared = std::make_shared<const Model>(std::move(model));
    return {.mesh = {shared, &shared->mesh},
            .materials = {shared, &shared->materials},
            .channels = {shared, &shared->channels}};
}

void add_bared_seeds(const Body& body, const glm::dmat4& model_to_world, DrawList& draw_list) {
    if (body.seeds && !body.seeds->bared.empty())
        draw_list.items.push_back(
            {{body.seeds, &body.seeds->bared_mesh}, {body.asset, &body.asset->materials}, model_to_world});
}

}  // namespace kerf
