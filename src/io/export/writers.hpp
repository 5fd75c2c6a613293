// The writers of OBJ, STL and PLY. Each returns the file's bytes, in which every float survives exactly.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>

#include "content/materials/model.hpp"

namespace kerf {

/// The triangles of one material.
struct MaterialGroup {
    const Material* material = nullptr;
    std::string name;  ///< The name is safe to write, and unique in its file.
    std::vector<Index> corners;
    std::string image_file;
};

[[nodiscard]] inline bool is_jpeg(std::string_view bytes) {
    return bytes.starts_with("\xFF\xD8");
}

[[nodiscard]] inline bool has_colors(const Mesh& mesh) {
    return std::ranges::any_of(mesh.vertices,
                               [](const Vertex& vertex) { return vertex.color != Vertex{}.color; });
}

[[nodiscard]] inline std::array<std::uint8_t, 4> bytes_of(const glm::u8vec4& color) {
    return {color.r, color.g, color.b, color.a};
}

[[nodiscard]] std::string write_obj(const Mesh& mesh, std::span<const MaterialGroup> groups,
                                    std::string_view library);
[[nodiscard]] std::string write_mtl(std::span<const MaterialGroup> groups);

[[nodiscard]] std::string write_stl(const Mesh& mesh);
[[nodiscard]] std::string write_ply(const Mesh& mesh);

}  // namespace kerf
