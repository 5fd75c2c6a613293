// Samples a solid texture at many points at once, which is several times as fast as one by one.
#pragma once

#include <span>
#include <vector>

#include "content/materials/solid_texture.hpp"

namespace kerf {

/// A point of a solid texture, with its distance under the skin.
struct SolidPoint {
    glm::vec3 at{0.0F};
    float depth = 0.0F;
};

/// Returns what sample_solid() gives for each point. It is fastest if the points follow a line, as a row of
/// pixels does.
[[nodiscard]] std::vector<SolidSample> sample_solid(const SolidTexture& texture,
                                                    std::span<const SolidPoint> points, float blur);

/// Returns what smooth_noise() gives for each point.
[[nodiscard]] std::vector<float> smooth_noise(std::span<const glm::vec3> points);

}  // namespace kerf
