#include "simulation/scene/model_cache.hpp"
#include <algorithm>

namespace kerf {

ModelAssetPtr ModelCache::get(const std::string& name) {
    if (!loaded_.contains(name)) put(load_model_asset(name, assets_));
    return loaded_.at(name);
}

void ModelCache::load_all(const std::vector<std::string>& names, const Progress& progress) {
    std::vector<std::string> missing;
    for (const std::string& name : names) {
        if (!loaded_.contains(name) && std::ranges::count(missing, name) == 0) missing.push_back(name);
    }
    for (const ModelAssetPtr& asset : load_model_assets(missing, assets_, progress)) put(asset);
}

}  // namespace kerf
