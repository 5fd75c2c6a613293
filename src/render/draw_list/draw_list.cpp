#include "render/draw_list/draw_list.hpp"

namespace kerf {

DrawItem draw_item_of(const Shape& shape, const ModelAssetPtr& asset, const glm::dmat4& model_to_world) {
    DrawItem item{shape.shared_mesh(), {asset, &asset->materials}, model_to_world};
    item.channels = {item.mesh, &shape.channels()};
    item.may_simplify = asset->is_fruit;
    return item;
}

DrawItem draw_item_of(const Body& body, const glm::dmat4& model_to_world) {
    DrawItem item = draw_item_of(body.shape, body.asset, model_to_world);
    item.thickness = -max_component(-body.local_bounds.size());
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

}  // namespace kerf
