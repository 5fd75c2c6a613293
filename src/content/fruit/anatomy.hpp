// What a fruit has besides skin and flesh, and how it behaves under the tools. Lengths are in the model's
// units.
#pragma once

#include "content/fruit/recipe.hpp"
#include "content/materials/model.hpp"

namespace kerf {

/// The faces of a fruit's cavity have this material.
inline constexpr std::uint16_t kCavityMaterial = 1;

/// A stone, a pip or an aril, in its place in the uncut fruit.
struct Seed {
    Mesh mesh;
    std::optional<Mesh> chamber{};  ///< Without a chamber, the seed fills its hollow.

    [[nodiscard]] const Mesh& hollow() const { return chamber ? *chamber : mesh; }
};

struct Anatomy {
    std::vector<Seed> seeds;
    bool are_seeds_eaten = false;
    float skin_depth = 0.0F;  ///< Zero stands for a thin skin.
    bool peels_in_strips = false;
    /// A peeled fruit falls apart at these angles round its axis, which ascend.
    std::vector<float> membranes;
    float water = 0.0F;  ///< The cavity is filled to this fraction of its height.
    Box cavity{glm::vec3(-1.0F), glm::vec3(1.0F)};
    float softness = 0.0F;
    bool has_bracts = false;  ///< The leaves are soft, and bear no weight.
};

/// `materials` are those that make_fruit() gave, and the seeds' is added to them. Throws Error if seeds
/// overlap or reach out of the fruit.
[[nodiscard]] Anatomy make_anatomy(const Recipe& recipe, Materials& materials);

}  // namespace kerf
