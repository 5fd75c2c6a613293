// A mesh together with its materials, for the skin and for the caps.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "content/materials/material.hpp"
#include "content/materials/model_channels.hpp"

namespace kerf {

struct Rig;

/// An imported material with this name becomes the cap material, so that an exported piece can be cut again.
inline constexpr const char* kCapName = "kerf_cap";

struct Materials {
    std::vector<Material> skin;
    Material cap{kCapName, to_linear(rgb(0xE2674F))};

    [[nodiscard]] const Material& operator[](std::uint16_t id) const {
        return id == kCapMaterial ? cap : skin.at(id);
    }
};

struct Model {
    Mesh mesh;
    Materials materials;
    std::vector<std::string> warnings;
    Channels channels{};               ///< model_channels.hpp lists what these may hold.
    std::shared_ptr<const Rig> rig{};  ///< Only a model that has clips has a rig.
};

}  // namespace kerf
