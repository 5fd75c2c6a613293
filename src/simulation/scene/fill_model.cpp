#include "simulation/scene/fill_model.hpp"

#include <memory>
#include <set>
#include "simulation/commands/attachments.hpp"

namespace kerf {
namespace {

// The user's own picture or recipe has been attached as a model that is filled with it.
InteriorChoice chosen_interior(const std::string& interior, const ModelAsset& model, ModelCache& models) {
    if (!is_attachment_name(interior)) return open_interior(interior, model.shape.mesh(), models.assets());
    const ModelAssetPtr filled = models.get(interior);
    return {filled->materials.cap, filled->juice};
}

}  // namespace

ModelAsset with_interior(ModelAsset asset, const InteriorChoice& choice) {
    asset.materials.cap = choice.cap;
    asset.juice = choice.juice;
    return asset;
}

void fill_model(Scene& scene, const std::string& model, const std::string& interior) {
    const ModelAssetPtr plain = scene.models->get(model);
    const InteriorChoice choice = chosen_interior(interior, *plain, *scene.models);
    const auto fill = [&](const ModelAsset& asset) {
        return std::make_shared<const ModelAsset>(with_interior(asset, choice));
    };
    // Bodies from a saved board have assets of their own.
    std::set<ModelAssetPtr> in_use;
    for (const Body& body : scene.bodies.all()) {
        if (body.asset->name == model) in_use.insert(body.asset);
    }
    for (const ModelAssetPtr& asset : in_use) scene.bodies.replace_asset(asset.get(), fill(*asset));
    scene.filled_models[model] = {fill(*plain), interior};
}

}  // namespace kerf
