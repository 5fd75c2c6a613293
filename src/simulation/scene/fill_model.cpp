#include "simulation/scene/fill_model.hpp"

#include <memory>
#include <set>
#include "io/open_interior.hpp"

namespace kerf {
namespace {

ModelAssetPtr with_interior(ModelAsset asset, const InteriorChoice& choice) {
    asset.materials.cap = choice.cap;
    asset.juice = choice.juice;
    return std::make_shared<const ModelAsset>(std::move(asset));
}

}  // namespace

void fill_model(Scene& scene, const std::string& model, const std::string& interior) {
    const ModelAssetPtr plain = scene.models->get(model);
    const InteriorChoice choice = open_interior(interior, plain->shape.mesh(), scene.models->assets());
    // Bodies from a saved board, or from a file that has changed since, have assets of their own.
    std::set<ModelAssetPtr> in_use;
    for (const Body& body : scene.bodies.all()) {
        if (body.asset->name == model) in_use.insert(body.asset);
    }
    for (const ModelAssetPtr& asset : in_use)
        scene.bodies.replace_asset(asset.get(), with_interior(*asset, choice));
    scene.filled_models[model] = {plain, with_interior(*plain, choice), interior};
}

}  // namespace kerf
