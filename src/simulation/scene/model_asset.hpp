// A model that is ready for the scene: repaired, with its collider, size and density.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "content/animation/rig.hpp"
#include "content/fruit/anatomy.hpp"
#include "io/open_model.hpp"
#include "simulation/physics/collider.hpp"

namespace kerf {

[[nodiscard]] inline std::shared_ptr<const Anatomy> no_anatomy() noexcept {
    return std::make_shared<const Anatomy>();
}

/// What a model's bodies and all their pieces have in common.
struct ModelAsset {
    std::string name;
    Shape shape;
    Materials materials;
    Collider collider;
    double metres_per_unit = 1.0;
    double density = 700.0;
    glm::dvec3 rest_rotation{0.0};
    std::optional<Color> juice{};
    bool is_fruit = false;
    std::vector<std::string> notes{};  ///< These tell the user of repairs and warnings.
    /// This is the mesh before its holes were filled, if it had any. Bending uses it, so that a road stays
    /// open.
    std::optional<Mesh> unfilled_mesh{};
    std::shared_ptr<const Rig> rig{};  ///< Only a model that has a skin or clips has a rig.
    std::shared_ptr<const Anatomy> anatomy = no_anatomy();  ///< This is never null.

    [[nodiscard]] bool has_clips() const { return !clips_of(rig).empty(); }
};

using ModelAssetPtr = std::shared_ptr<const ModelAsset>;

/// This touches nothing shared, so it may run on another thread. Throws FileError.
[[nodiscard]] ModelAssetPtr load_model_asset(const std::string& name, const Assets& assets,
                                             const Progress& progress = {}, const ClipMoment& moment = {});

/// Does the same for several models, on all cores.
[[nodiscard]] std::vector<ModelAssetPtr> load_model_assets(const std::vector<std::string>& names,
                                                           const Assets& assets,
                                                           const Progress& progress = {});

/// Tells the name of a file from that of a built-in model.
[[nodiscard]] inline bool is_own_model(const std::string& name) {
    return fs::path(name).has_extension();
}

}  // namespace kerf
