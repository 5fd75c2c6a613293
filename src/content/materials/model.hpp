// A mesh together with its materials, for the skin and for the caps.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "content/animation/clip.hpp"
#include "content/materials/file_space.hpp"
#include "content/materials/material.hpp"
#include "content/materials/model_channels.hpp"

namespace kerf {

struct Rig;

/// An imported material with this name becomes the cap material, so that an exported piece can be cut again.
inline constexpr const char* kCapName = "kerf_cap";

struct Materials {
    std::vector<Material> skin;
    Material cap{kCapName, to_linear(rgb(0xE2674F))};
    bool is_cap_from_file =
        false;  ///< If set, faces of the file use `cap`, so its reader must not change that.

    [[nodiscard]] const Material& operator[](std::uint16_t id) const {
        return id == kCapMaterial ? cap : skin.at(id);
    }
};

/// Appends the skins of `own` to `all`, and returns the mesh with its materials numbered as they are there.
[[nodiscard]] inline Mesh with_materials_added(Mesh mesh, const Materials& own, Materials& all) {
    if (all.skin.size() + own.skin.size() >= kCapMaterial)
        throw Error("the models have too many materials together");
    for (Triangle& triangle : mesh.triangles) {
        if (triangle.material != kCapMaterial)
            triangle.material += static_cast<std::uint16_t>(all.skin.size());
    }
    all.skin.insert(all.skin.end(), own.skin.begin(), own.skin.end());
    return mesh;
}

struct Model {
    Mesh mesh;
    Materials materials;
    std::vector<std::string> warnings;
    Channels channels{};               ///< model_channels.hpp lists what these may hold.
    std::shared_ptr<const Rig> rig{};  ///< Only a model that has a skin or clips has a rig.
    ClipMoment pose{};                 ///< The mesh is in this pose of its rig.
    FileSpace space{};
};

}  // namespace kerf
