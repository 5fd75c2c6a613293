// The simple solids that props are built from. prepare() supplies their normals and UVs.
#pragma once

#include <span>

#include "content/materials/model.hpp"
#include "library/geometry/mesh_utils.hpp"

namespace kerf {

/// Extrudes a counter-clockwise section in x and y along z.
[[nodiscard]] Mesh prism(std::span<const glm::vec2> section, float from, float to,
                         std::uint16_t material = 0);

[[nodiscard]] Mesh block(const Box& box, std::uint16_t material = 0);

/// Turns points (radius, height) about the y axis. They run from the axis at the bottom to the axis at the
/// top.
[[nodiscard]] Mesh revolved(std::span<const glm::vec2> profile, Index sides, std::uint16_t material = 0);

/// Returns the corners of a rectangle round the origin, counter-clockwise.
[[nodiscard]] std::vector<glm::vec2> rounded_rectangle(const glm::vec2& half, float radius);

/// Returns a slab that fills the box, with its upright edges rounded. The box must be centred on the y axis.
[[nodiscard]] Mesh rounded_slab(const Box& box, float radius, std::uint16_t material = 0);

/// Returns the mesh turned by `degrees` about `axis`, and then moved.
[[nodiscard]] Mesh placed(Mesh mesh, const glm::dvec3& position, double degrees = 0.0,
                          const glm::dvec3& axis = {1, 0, 0});

/// Turns a mesh that is built in millimetres into a model in metres, with normals and UVs.
[[nodiscard]] Model model_in_metres(Mesh mesh, std::vector<Material> materials);

/// These colours are 0xRRGGBB.
[[nodiscard]] Material paint(const char* name, unsigned color, float gloss);
[[nodiscard]] Material metal(const char* name, unsigned color, float roughness);

}  // namespace kerf
