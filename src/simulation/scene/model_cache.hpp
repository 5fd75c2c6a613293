// Keeps every model that has been loaded, by name, so that each is loaded only once.
#pragma once

#include <map>
#include <memory>

#include "simulation/scene/model_asset.hpp"

namespace kerf {

class ModelCache {
public:
    explicit ModelCache(Assets assets) : assets_(std::move(assets)) {}

    [[nodiscard]] const Assets& assets() const { return assets_; }
    [[nodiscard]] ModelAssetPtr get(const std::string& name);
    /// Loads those of the models that are missing, side by side. Throws FileError.
    void load_all(const std::vector<std::string>& names, const Progress& progress = {});
    /// What a name stands for never changes, so a model that is there already stays.
    void put(const ModelAssetPtr& asset) { loaded_.try_emplace(asset->name, asset); }
    [[nodiscard]] const std::map<std::string, ModelAssetPtr>& loaded() const { return loaded_; }

private:
    Assets assets_;
    std::map<std::string, ModelAssetPtr> loaded_;
};

}  // namespace kerf
