// What all readers share: the limits on a model's size, and adding faces and materials.
#pragma once

#include <span>

#include "content/materials/model.hpp"

namespace kerf {

/// This names the material of faces for which the file gives none.
inline constexpr const char* kDefaultMaterialName = "DefaultMaterial";

/// These throw Error past the limit. Readers call them on a file's counts, before they spend memory on it.
void check_triangle_count(double count);
void check_material_count(std::size_t count);

/// Adds a polygon as triangles, which is right for a concave one too. Throws Error if a corner is no vertex.
void add_face(std::span<const Index> corners, std::uint16_t material, Mesh& mesh);

/// Returns the material's number, which is kCapMaterial for the caps of a piece that Kerf has exported.
std::uint16_t add_material(Material material, Materials& materials);

/// Exporters write NaN for the normal of an empty face. It becomes zero, so that repair supplies a new one.
template <class Vec>
[[nodiscard]] Vec zero_unless_finite(const Vec& vector) {
    return glm::any(glm::isnan(vector)) || glm::any(glm::isinf(vector)) ? Vec(0) : vector;
}

}  // namespace kerf
