// Checks what was read from a board's file, so that a damaged one cannot send an index out of range later.
// Each function throws Error. None refuses anything that Kerf itself can save.
#pragma once

#include "simulation/scene/scene.hpp"

namespace kerf {

void check_body_count(std::size_t count);
void check_saved(const Rig& rig);
void check_saved(const ModelAsset& asset);
/// The board's models and rigs must have been checked.
void check_saved(const Board& board);

}  // namespace kerf
