// Chooses what the window plays when a model with clips arrives.
#pragma once

#include "simulation/commands/command.hpp"

namespace kerf {

/// Returns the command that starts the model walking, or else idling, or else playing its first clip. The
/// model must have clips.
[[nodiscard]] command::Play first_play_for(const ModelAsset& asset);

/// Returns the newest uncut body that has clips, which is the one that the panel lists them for, or null.
[[nodiscard]] const Body* newest_character(const Scene& scene);

}  // namespace kerf
