// Solid textures: a colour for every point of space. shaders/solid_texture.glsl holds the formulas.
#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <span>
#include <string>
#include <vector>

namespace kerf {

enum class Pattern { Fill, Mottle, Spokes, Specks, Seeds, Scales, Cells, Dots };

[[nodiscard]] constexpr auto names_of(Pattern /*unused*/) {
    return std::array{"fill", "mottle", "spokes", "specks", "seeds", "scales", "cells", "dots"};
}

/// Whether the pattern needs a layer's `count`, which says how often it repeats round the fruit's axis.
[[nodiscard]] constexpr bool repeats_round_axis(Pattern pattern) {
    return pattern == Pattern::Spokes || pattern == Pattern::Seeds || pattern == Pattern::Scales;
}

/// An sRGB colour, which files write as "#rrggbb".
struct Color {
    glm::vec3 srgb{1.0F};

    bool operator==(const Color&) const = default;
};

/// An interval with soft ends: from x to y, fading over the width z. By default it covers everything.
struct Range : glm::vec3 {
    Range() : glm::vec3(-1e6F, 1e6F, 0.0F) {}
};

/// One layer of colour, applied through a mask. docs/fruit.md describes the fields. Lengths are in
/// millimetres.
struct TextureLayer {
    Pattern pattern = Pattern::Fill;
    Color color{};
    float opacity = 1.0F;
    float bump = 0.0F;
    float raise = 0.0F;
    float wet = 1.0F;
    Range depth{};
    Range radius{};
    Range height{};
    float oval = 0.0F;
    glm::vec2 lobes{0.0F};
    glm::vec2 ragged{0.0F, 1.0F};
    float count = 0.0F;
    glm::vec3 size{1.0F};
    glm::vec2 level{0.0F, 1.0F};
    float spacing = 10.0F;
    float ring = 10.0F;
    float jitter = 0.0F;
    float share = 1.0F;
    float seed = 0.0F;
    float growth = 0.0F;

    [[nodiscard]] bool is_everywhere() const {
        return depth == Range() && radius == Range() && height == Range();
    }
    bool operator==(const TextureLayer&) const = default;
};

/// Keeps only the fields that place the sites of cells and dots.
[[nodiscard]] inline TextureLayer site_grid_of(const TextureLayer& layer) {
    return {.oval = layer.oval,
            .count = layer.count,
            .size = layer.size,
            .ring = layer.ring,
            .jitter = layer.jitter,
            .seed = layer.seed,
            .growth = layer.growth};
}

/// Calls `visit(name, member)` for each field of a layer, adding the least and the most that a number may be.
/// Recipe files and the shader's own struct are both made from this one list.
void for_each_field(auto& layer, const auto& visit) {
    visit("pattern", layer.pattern);
    visit("color", layer.color);
    visit("opacity", layer.opacity, 0, 1);
    visit("bump", layer.bump, -10, 10);
    visit("raise", layer.raise, -1000, 1000);
    visit("wet", layer.wet, 0, 1);
    visit("depth", layer.depth);
    visit("radius", layer.radius);
    visit("height", layer.height);
    visit("oval", layer.oval, 0, 100);
    visit("lobes", layer.lobes, -1000, 1000);
    visit("ragged", layer.ragged, 0.01, 1000);
    visit("count", layer.count, repeats_round_axis(layer.pattern) ? 1 : 0, 2000);
    visit("size", layer.size, 0.01, 1e4);
    visit("level", layer.level, 0, 10);
    visit("spacing", layer.spacing, 0.01, 1e4);
    visit("ring", layer.ring, 0, 1e4);
    visit("jitter", layer.jitter, 0, 1);
    visit("share", layer.share, 0, 1);
    visit("seed", layer.seed, 0, 1000);
    visit("growth", layer.growth, 0, 200);
}

inline constexpr std::size_t kMaxLayers = 32;

struct SolidTexture {
    std::vector<TextureLayer> layers;
    float bend = 0.0F;            ///< The fruit's axis is bent to this radius, unless it is zero.
    glm::vec2 warp{0.0F, 10.0F};  ///< These are the height and the width of noise that distorts all layers.
};

struct SolidSample {
    glm::vec3 srgb{1.0F};
    float bump = 0.0F;   ///< This relief, from -1 to 1, shows only in the shading.
    float raise = 0.0F;  ///< This relief displaces the mesh.
};

/// `depth` is the distance under the skin, and `blur` the width of a pixel.
[[nodiscard]] SolidSample sample_solid(const SolidTexture& texture, const glm::vec3& point, float depth,
                                       float blur);

/// Returns GLSL that defines `vec4 sample_solid(vec3 point, float depth, float blur, out float wet)`, with
/// the bump in w. It must follow shaders/solid_texture.glsl in a shader.
[[nodiscard]] std::string solid_texture_glsl(const SolidTexture& texture);

/// Returns the GLSL declarations of TextureLayer and the patterns, which must precede that file.
[[nodiscard]] std::string texture_layer_glsl();

/// Returns smooth noise from 0 to 1, with features about one unit apart.
[[nodiscard]] float smooth_noise(const glm::vec3& point);

/// Returns three random numbers from 0 to 1 for a cell of a grid, which are the same on every device.
[[nodiscard]] glm::vec3 hash_of(const glm::vec3& cell, float seed);

}  // namespace kerf
