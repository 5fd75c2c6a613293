// Opens a model by what the user calls it: a built-in name, a recipe or a model file.
#pragma once

#include <optional>

#include "content/fruit/recipe.hpp"
#include "io/assets.hpp"
#include "io/import/import_model.hpp"
#include "kerf/shape.hpp"

namespace kerf {

struct OpenedModel {
    Model model;                   ///< The mesh has not been repaired.
    std::optional<Recipe> recipe;  ///< Only a fruit has a recipe.
    bool generated = false;        ///< Kerf made the model itself, so it is in metres.
};

/// Throws FileError.
[[nodiscard]] OpenedModel open_model(const std::string& name, const Assets& assets,
                                     const Progress& progress = {});

inline constexpr double kLongestClipSeconds = 1e6;

/// Replaces the model's mesh by that pose. Throws FileError, which lists the clips, if there is no such clip.
void take_pose(const std::string& name, const ClipMoment& moment, Model& model);

struct PreparedModel {
    Shape shape;
    Materials materials;
    std::vector<std::string> repairs;  ///< Each phrase describes one kind of repair.
    std::vector<std::string> warnings;
    std::shared_ptr<const Rig> rig;
    ClipMoment pose;
    FileSpace space;
    bool was_clean = false;  ///< Repair found the mesh closed and manifold as it was.
};

/// Repairs the model, moving its data out of `opened`. Throws FileError.
[[nodiscard]] PreparedModel prepare_model(const std::string& name, OpenedModel&& opened);

}  // namespace kerf
