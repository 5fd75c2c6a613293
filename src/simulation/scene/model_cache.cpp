#include "simulation/scene/model_cache.hpp"
#include <algorithm>

namespace kerf {

ModelAssetPtr ModelCache::get(const std::string& name) {
    if (!loaded_.contains(name)) put(load_model_asset(name, assets_));
    return loaded_.at(name);
}

void ModelCache::load_all(const std::vector<std::string>& names) {
    for (const ModelAssetPtr& asset : load_model_assets(missing(names), assets_)) put(asset);
}

std::vector<std::string> ModelCache::missing(const std::vector<std::string>& names) const {
    std::vector<std::string> found;
    for (const std::string& name : names) {
        if (!loaded_.contains(name) && std::ranges::count(found, name) == 0) found.push_back(name);
    }
    return found;
}

}  // namespace kerf
