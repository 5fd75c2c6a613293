// Synthesises the sound of each event in a scene.
#pragma once

#include <vector>
#include "simulation/scene/scene_events.hpp"

namespace kerf {

inline constexpr int kSampleRate = 44'100;

/// `speed` is the blade's, in heights of the picture a second. A fast blade hisses higher, louder and more
/// briefly.
[[nodiscard]] std::vector<float> sound_of(const SceneEvent& event, double speed);

}  // namespace kerf
