#include "io/import/model_builder.hpp"

#include <fmt/format.h>

#include "library/polygon/triangulate.hpp"

namespace kerf {

void check_triangle_count(double count) {
    if (count > static_cast<double>(kMaxTriangles))
        throw Error(fmt::format("the model is past the limit of {} triangles", kMaxTriangles));
}

void check_material_count(std::size_t count) {
    if (count >= kCapMaterial)
        throw Error(fmt::format("the model is past the limit of {} materials", kCapMaterial - 1));
}

void add_face(std::span<const Index> corners, std::uint16_t material, Mesh& mesh) {
    if (std::ranges::any_of(corners, [&](Index corner) { return corner >= mesh.vertices.size(); }))
        throw Error("a face has a vertex index that is out of range");
    if (corners.size() == 3) mesh.triangles.push_back({{corners[0], corners[1], corners[2]}, material});
    if (corners.size() <= 3) return;
    std::vector<glm::vec3> polygon;
    polygon.reserve(corners.size());
    for (const Index corner : corners) polygon.push_back(mesh.vertices[corner].position);
    for (const auto& [p, loop] : triangulate_polygon(polygon))
        mesh.triangles.push_back({{corners[p[0]], corners[p[1]], corners[p[2]]}, material});
}

std::uint16_t add_material(Material material, Materials& materials) {
    // A cap with a picture of its own shows that cut only, so later caps cannot share it.
    if (material.name == kCapName && !material.texture.image) {
        materials.cap = std::move(material);
        return kCapMaterial;
    }
    check_material_count(materials.skin.size() + 1);
    materials.skin.push_back(std::move(material));
    return static_cast<std::uint16_t>(materials.skin.size() - 1);
}

}  // namespace kerf
