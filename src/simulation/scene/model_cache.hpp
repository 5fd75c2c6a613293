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
    void load_all(const std::vector<std::string>& names);
    /// Returns those of the names that are not loaded yet, each once.
    [[nodiscard]] std::vector<std::string> missing(const std::vector<std::string>& names) const;
    void forget_own_models() {
        std::erase_if(loaded_, [](const auto& entry) { return is_own_model(entry.first); });
    }
    void put(const ModelAssetPtr& asset) { loaded_[asset->name] = asset; }
    [[nodiscard]] const std::map<std::string, ModelAssetPtr>& loaded() const { return loaded_; }

private:
    Assets assets_;
    std::map<std::string, ModelAssetPtr> loaded_;
};

}  // namespace kerf
