// Hairs and sprinkles that stand on a skin. They are drawn, but are no part of the solid that is cut.
#pragma once

#include <vector>
#include "content/materials/solid_texture.hpp"
#include "kerf/mesh.hpp"

namespace kerf {

enum class StrandShape { Hair, Rod };

[[nodiscard]] constexpr auto names_of(StrandShape /*unused*/) {
    return std::array{"hair", "rod"};
}

inline constexpr int kMaxStrandGrid = 400;

/// docs/fruit.md describes the fields. Lengths are in millimetres, and the model's are in metres.
struct Strands {
    StrandShape shape = StrandShape::Hair;
    std::vector<Color> colors{};
    float spacing = 3.0F;
    float length = 2.0F;
    float width = 0.2F;
    float lift = 45.0F;
    float scatter = 1.0F;
    Range height{};
    /// The roots lie on this grid over the skin's UVs, which is fine enough where the skin is stretched most.
    glm::ivec2 grid{1};
};

/// Returns the strands on the triangles of one material, in random order, so that the first few are spread
/// evenly. A strand depends only on its root's UV, so it stays where it was when the mesh is cut.
[[nodiscard]] Mesh grow_strands(const Mesh& mesh, std::uint16_t material, std::span<const Strands> kinds);

}  // namespace kerf
