// What runs along the track, and how.
#pragma once

#include <string>

#include "kerf/bend.hpp"
#include "simulation/scene/model_asset.hpp"

namespace kerf {

/// A gate stands over the track, and cuts what the train's wagons carry through it.
enum class Gate {
    None,
    Slicer,  ///< It chops across the track, at equal steps.
    Blade,   ///< It halves along the track.
    Dicer,   ///< It cuts along the track with a grid, and chops too.
};

[[nodiscard]] constexpr auto names_of(Gate /*unused*/) {
    return std::array{"none", "slicer", "blade", "dicer"};
}

struct RailSettings {
    bool visible = true;
    std::string model = "rail";
    glm::dvec2 offset{0.0};
    double scale = 1.0;
    Axis forward = Axis::PlusZ;
    Axis up = Axis::PlusY;
    Fit fit = Fit::None;
    bool playing = false;
    double speed = 0.25;   ///< This is in metres a second.
    double spacing = 0.0;  ///< This is the gap between tiles.
    bool railway = false;  ///< If set, the mesh runs on rails that are laid along the whole track.
    Copies copies = Copies::Bent;
    int count = 0;
    std::string start{};  ///< These two name the models of the end pieces, or are empty.
    std::string end{};
    SweepProfile
        profile{};  ///< If there is one, it is swept along the track, and the model gives only its colour.
    Gate gate = Gate::None;
    double gate_t = 0.5;
    double gate_pitch = 0.012;  ///< The gate's cuts are this many metres apart.

    bool operator==(const RailSettings&) const = default;
};

/// The models that the settings name. The end pieces may be null.
struct RailModels {
    ModelAssetPtr mesh;
    ModelAssetPtr start{};
    ModelAssetPtr end{};

    bool operator==(const RailModels&) const = default;
};

}  // namespace kerf
