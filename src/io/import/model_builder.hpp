// What all readers share: the limits on a model's size, adding faces and materials, and what is left out.
#pragma once

#include <set>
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

/// Gives the model one warning that names all that its reader has left out, if there is any such thing.
void warn_of_dropped(const std::set<std::string>& dropped, Model& model);

/// Chooses the model's origin, and gives each vertex its position relative to that.
/// `position_of(v)` returns where vertex v lies in the file.
template <class PositionOf>
void place_vertices(const PositionOf& position_of, Model& model) {
    std::vector<Vertex>& vertices = model.mesh.vertices;
    BoxOf<glm::dvec3> bounds;
    for (std::size_t v = 0; v < vertices.size(); ++v) bounds.add(position_of(v));
    model.space.origin = origin_for(bounds);
    for (std::size_t v = 0; v < vertices.size(); ++v)
        vertices[v].position = narrowed(position_of(v) - model.space.origin);
}

/// Exporters write NaN for the normal of an empty face. It becomes zero, so that repair supplies a new one.
template <class Vec>
[[nodiscard]] Vec zero_unless_finite(const Vec& vector) {
    return glm::any(glm::isnan(vector)) || glm::any(glm::isinf(vector)) ? Vec(0) : vector;
}

}  // namespace kerf
