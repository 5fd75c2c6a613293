#include "library/geometry/mesh_utils.hpp"

#include <cmath>
#include <glm/gtc/color_space.hpp>
#include <glm/matrix.hpp>
#include <map>
#include <string>

namespace kerf {

Mesh make_mesh(std::span<const glm::vec3> positions, std::span<const std::uint32_t> indices,
               std::span<const glm::vec3> normals, std::span<const glm::vec2> uvs) {
    if (indices.size() % 3 != 0) throw Error("the number of indices is not a multiple of three");
    if (!normals.empty() && normals.size() != positions.size()) throw Error("not one normal per position");
    if (!uvs.empty() && uvs.size() != positions.size()) throw Error("not one UV per position");
    Mesh mesh;
    mesh.vertices.resize(positions.size());
    for (std::size_t v = 0; v < positions.size(); ++v) {
        mesh.vertices[v].position = positions[v];
        if (!normals.empty()) mesh.vertices[v].normal = normals[v];
        if (!uvs.empty()) mesh.vertices[v].uv = uvs[v];
    }
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        mesh.triangles.push_back({{indices[i], indices[i + 1], indices[i + 2]}});
    }
    validate(mesh);
    return mesh;
}

std::vector<std::uint32_t> index_array(const Mesh& mesh) {
    std::vector<std::uint32_t> indices;
    indices.reserve(3 * mesh.triangles.size());
    for (const Triangle& triangle : mesh.triangles) {
        indices.insert(indices.end(), triangle.corners.begin(), triangle.corners.end());
    }
    return indices;
}

std::vector<Submesh> submeshes(const Mesh& mesh) {
    std::map<std::uint16_t, std::vector<Index>> by_material;
    std::vector<Index>* indices = nullptr;
    for (std::size_t t = 0; t < mesh.triangles.size(); ++t) {
        const Triangle& triangle = mesh.triangles[t];
        if (t == 0 || triangle.material != mesh.triangles[t - 1].material)
            indices = &by_material[triangle.material];
        indices->insert(indices->end(), triangle.corners.begin(), triangle.corners.end());
    }
    std::vector<Submesh> result;
    result.reserve(by_material.size());
    for (auto& [material, list] : by_material) result.push_back({material, std::move(list)});
    return result;
}

glm::dvec3 perpendicular(const glm::dvec3& direction) {
    // A cross product with y loses its digits for a direction that is close to y.
    constexpr double kNearlyVertical = 0.9;
    const glm::dvec3 other =
        std::abs(direction.y) < kNearlyVertical ? glm::dvec3(0, 1, 0) : glm::dvec3(0, 0, -1);
    return glm::normalize(glm::cross(other, direction));
}

glm::dvec3 barycentric(const Corners& corners, const glm::dvec3& point) {
    const glm::dvec3 facing = area_vector(corners);
    if (facing == glm::dvec3(0.0)) return {1.0, 0.0, 0.0};
    const auto weight = [&](Index k) {
        return glm::dot(area_vector({point, corners[next_corner(k)], corners[previous_corner(k)]}), facing);
    };
    return glm::dvec3(weight(0), weight(1), weight(2)) / glm::dot(facing, facing);
}

// Light adds up in linear colour, so half way from black to white is 0.74 in sRGB. Alpha is linear already.
glm::u8vec4 blend_colors(const glm::u8vec4& a, const glm::u8vec4& b, float t) {
    const auto linear = [](const glm::u8vec4& color) {
        return glm::convertSRGBToLinear(glm::vec4(color) / 255.0F);
    };
    return glm::convertLinearToSRGB(glm::mix(linear(a), linear(b), t), 2.4F) * 255.0F + 0.5F;
}

Box bounds_of(const Mesh& mesh) {
    Box box;
    for (const Vertex& vertex : mesh.vertices) box.add(vertex.position);
    return box;
}

Box bounds_of(const Mesh& mesh, std::span<const Triangle> triangles) {
    Box box;
    for (const Triangle& triangle : triangles) box.add(bounds_of(mesh, triangle));
    return box;
}

double tolerance_for(const Box& bounds) {
    // Rounding three coordinates moves a point by at most 0.87 float steps along any direction, so two steps
    // are safe.
    return 2.0 * static_cast<double>(std::numeric_limits<float>::epsilon() * bounds.max_abs_coordinate());
}

double crack_width_for(const Box& bounds) {
    // Six digits in a text file leave gaps of up to this fraction of the model's diagonal.
    constexpr double kCrackFraction = 2e-6;
    return std::max(2.0 * tolerance_for(bounds), kCrackFraction * glm::length(glm::dvec3(bounds.size())));
}

void append(Mesh& mesh, const Mesh& more) {
    const Index offset = count_of(mesh.vertices);
    mesh.vertices.insert(mesh.vertices.end(), more.vertices.begin(), more.vertices.end());
    mesh.triangles.insert(mesh.triangles.end(), more.triangles.begin(), more.triangles.end());
    for (Triangle& triangle : std::span(mesh.triangles).last(more.triangles.size())) {
        for (Index& corner : triangle.corners) corner += offset;
    }
}

void transform(Vertex& vertex, const glm::dmat4& matrix) {
    const glm::dmat3 linear(matrix);
    // The cofactors are the inverse transpose up to a factor, and exist even where the inverse does not.
    const glm::dmat3 cofactors(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                               glm::cross(linear[0], linear[1]));
    const double sign = glm::dot(linear[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    vertex.position = matrix * glm::dvec4(vertex.position, 1.0);
    vertex.normal = normalize_or(cofactors * glm::dvec3(vertex.normal), glm::dvec3(0.0)) * sign;
}

void transform(Mesh& mesh, const glm::dmat4& matrix) {
    for (Vertex& vertex : mesh.vertices) transform(vertex, matrix);
    if (glm::determinant(glm::dmat3(matrix)) >= 0.0) return;
    for (Triangle& triangle : mesh.triangles) {
        std::swap(triangle.corners[1], triangle.corners[2]);
        triangle.flags &= flag::kSheet;
    }
}

void add_flat_triangle(Mesh& mesh, const Corners& corners) {
    const Index first = count_of(mesh.vertices);
    const glm::dvec3 normal = normalize_or(area_vector(corners), glm::dvec3(0, 1, 0));
    for (const glm::dvec3& corner : corners) mesh.vertices.push_back({corner, normal});
    mesh.triangles.push_back({{first, first + 1, first + 2}});
}

}  // namespace kerf
