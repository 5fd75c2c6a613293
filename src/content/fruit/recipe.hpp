// What a fruit is made from. docs/fruit.md describes the fields. Lengths are in millimetres.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "content/fruit/leaves.hpp"
#include "content/materials/solid_texture.hpp"
#include "content/materials/strands.hpp"

namespace kerf {

/// Seeds that are solids of their own: a stone, a ring of pips, or arils that fill the fruit.
struct SeedRecipe {
    std::vector<glm::vec2> outline;  ///< Arils have a `spacing` in its place.
    std::vector<glm::vec2> chamber;
    int count = 1;
    float ring = 0.0F;
    float flatness = 0.0F;
    float spacing = 0.0F;
    std::vector<TextureLayer> skin;
    float gloss = 0.4F;
    float relief = 0.3F;
    float translucency = 0.0F;
};

struct PeelRecipe {
    float depth = 0.0F;  ///< Zero stands for a thin skin.
    bool strips = false;
    bool segments = false;
};

struct Recipe {
    float density = 1000.0F;  ///< This is in kilograms per cubic metre.
    /// The points (radius, height) run from the bottom up. An outline that does not start on the axis makes a
    /// ring.
    std::vector<glm::vec2> outline;
    std::vector<glm::vec2> cavity;
    std::vector<TextureLayer> lining;
    glm::ivec2 detail{48, 32};  ///< These count the vertices round the axis and along the outline.
    glm::vec2 ridges{0.0F};     ///< These are their number, and their height as a fraction of the radius.
    glm::vec2 lumps{0.0F, 30.0F};
    glm::vec2 lopsided{0.0F, 60.0F};
    float bend = 0.0F;
    /// The fruit is put down turned by these degrees about x, y and z, of which y is applied last.
    glm::vec3 rest_rotation{0.0F};
    float gloss = 0.4F;
    float fuzz = 0.0F;
    float relief = 0.3F;
    float wetness = 0.8F;
    float translucency = 0.4F;
    float browning = 0.0F;
    float fracture = 0.0F;
    std::optional<Color> juice;
    std::vector<TextureLayer> skin;
    std::vector<TextureLayer> flesh;
    glm::vec2 warp{0.0F, 10.0F};
    std::vector<Leaves> leaves;
    std::vector<Strands> strands;
    std::optional<SeedRecipe> seeds;
    PeelRecipe peel;
    float water = 0.0F;
    float softness = 1.0F;

    [[nodiscard]] bool has_bracts() const {
        return !leaves.empty() &&
               std::ranges::all_of(leaves, [](const Leaves& kind) { return kind.hug > 0.0F; });
    }
};

}  // namespace kerf
