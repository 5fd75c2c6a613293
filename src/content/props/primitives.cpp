#include "content/props/primitives.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <numbers>
#include "library/polygon/triangulate.hpp"
#include "library/repair/repair.hpp"

namespace kerf {

Mesh prism(std::span<const glm::vec2> section, float from, float to, std::uint16_t material) {
    const Index count = count_of(section);
    std::vector<glm::vec3> corners;
    for (const float z : {from, to}) {
        for (const glm::vec2& point : section) corners.emplace_back(point, z);
    }
    Mesh mesh = make_mesh(corners, {});
    for (const auto& [p, loop] : triangulate_polygon(std::span(corners).first(count))) {
        mesh.triangles.push_back({{p[2], p[1], p[0]}, material});
        mesh.triangles.push_back({{count + p[0], count + p[1], count + p[2]}, material});
    }
    for (Index k = 0; k < count; ++k) {
        const Index next = (k + 1) % count;
        mesh.triangles.push_back({{k, next, count + next}, material});
        mesh.triangles.push_back({{k, count + next, count + k}, material});
    }
    return mesh;
}

Mesh block(const Box& box, std::uint16_t material) {
    const std::array<glm::vec2, 4> section{
        {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}}};
    return prism(section, box.low.z, box.high.z, material);
}

Mesh revolved(std::span<const glm::vec2> profile, Index sides, std::uint16_t material) {
    std::vector<glm::vec3> corners;
    for (const glm::vec2& point : profile) {
        for (Index k = 0; k < sides; ++k) {
            const float angle =
                2.0F * std::numbers::pi_v<float> * static_cast<float>(k) / static_cast<float>(sides);
            corners.emplace_back(point.x * std::cos(angle) + 0.0F, point.y, 0.0F - point.x * std::sin(angle));
        }
    }
    Mesh mesh = make_mesh(corners, {});
    for (Index row = 0; row + 1 < profile.size(); ++row) {
        for (Index k = 0; k < sides; ++k) {
            const Index here = row * sides + k;
            const Index next = row * sides + (k + 1) % sides;
            if (profile[row].x > 0.0F) mesh.triangles.push_back({{here, next, next + sides}, material});
            if (profile[row + 1].x > 0.0F)
                mesh.triangles.push_back({{here, next + sides, here + sides}, material});
        }
    }
    return mesh;
}

std::vector<glm::vec2> rounded_rectangle(const glm::vec2& half, float radius) {
    constexpr int kPerCorner = 8;
    std::vector<glm::vec2> outline;
    for (int corner = 0; corner < 4; ++corner) {
        const glm::vec2 centre = (half - radius) * glm::vec2(corner % 3 == 0 ? 1 : -1, corner < 2 ? 1 : -1);
        for (int k = 0; k <= kPerCorner; ++k) {
            const float angle =
                glm::radians(90.0F * (static_cast<float>(corner) + static_cast<float>(k) / kPerCorner));
            outline.push_back(centre + radius * glm::vec2(std::cos(angle), std::sin(angle)));
        }
    }
    return outline;
}

Mesh rounded_slab(const Box& box, float radius, std::uint16_t material) {
    const std::vector<glm::vec2> outline =
        rounded_rectangle(glm::vec2(box.size().x, box.size().z) / 2.0F, radius);
    return placed(prism(outline, box.low.y, box.high.y, material), glm::dvec3(0.0), -90.0);
}

Mesh placed(Mesh mesh, const glm::dvec3& position, double degrees, const glm::dvec3& axis) {
    transform(mesh, glm::rotate(glm::translate(glm::dmat4(1.0), position), glm::radians(degrees), axis));
    return mesh;
}

Model model_in_metres(Mesh mesh, std::vector<Material> materials) {
    for (Vertex& vertex : mesh.vertices) vertex.position *= 0.001F;
    Model model{std::move(mesh), {std::move(materials)}, {}};
    supply_attributes(model.mesh, model.channels);
    return model;
}

Material paint(const char* name, unsigned color, float gloss) {
    return {name, to_linear(rgb(color)), {}, gloss};
}

Material metal(const char* name, unsigned color, float roughness) {
    Material material{name, to_linear(rgb(color))};
    material.pbr = {.metallic = 1.0F, .roughness = roughness};
    return material;
}

}  // namespace kerf
