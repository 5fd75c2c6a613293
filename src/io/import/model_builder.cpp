#include "io/import/model_builder.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "library/polygon/triangulate.hpp"

namespace kerf {
namespace {

constexpr const char* kEarlierCapName = "kerf_earlier_cap";

// Returns the median of each component, in linear colour. So the flesh counts, and not the rind or the seeds.
// Black is the empty room between the caps of a baked picture.
glm::vec3 typical_color(const Image& image) {
    std::vector<glm::u8vec4> pixels = image.pixels;
    std::erase_if(pixels, [](const glm::u8vec4& pixel) { return glm::u8vec3(pixel) == glm::u8vec3(0); });
    glm::vec3 color(0.0F);
    for (int k = 0; k < 3 && !pixels.empty(); ++k) {
        const auto middle = pixels.begin() + std::ssize(pixels) / 2;
        std::ranges::nth_element(pixels, middle, {}, [k](const glm::u8vec4& pixel) { return pixel[k]; });
        color[k] = static_cast<float>((*middle)[k]) / 255.0F;
    }
    return to_linear(color);
}

}  // namespace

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
    if (material.name == kCapName && !material.texture.image &&
        !std::exchange(materials.is_cap_from_file, true)) {
        materials.cap = std::move(material);
        return kCapMaterial;
    }
    // A cap with a picture shows that cut only. It becomes a part of the skin, and lends later caps its
    // colour.
    if (material.name == kCapName) {
        if (!materials.is_cap_from_file)
            materials.cap.color = material.color * typical_color(*material.texture.image);
        material.name = kEarlierCapName;
    }
    check_material_count(materials.skin.size() + 1);
    materials.skin.push_back(std::move(material));
    return static_cast<std::uint16_t>(materials.skin.size() - 1);
}

void warn_of_dropped(const std::set<std::string>& dropped, Model& model) {
    if (!dropped.empty())
        model.warnings.push_back(fmt::format("Kerf leaves out {}", fmt::join(dropped, "; ")));
}

}  // namespace kerf
