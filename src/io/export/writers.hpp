// The writers of each format. Each returns the file's bytes, in which every float survives exactly.
#pragma once

#include <algorithm>
#include <functional>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "content/materials/model.hpp"

namespace kerf {

/// A model on its way into a file.
struct ExportedModel {
    Model model;
    /// The exporter moves the mesh by this, once its caps are baked. A writer gets the mesh that has been
    /// moved.
    glm::dmat4 placement{1.0};
    std::string name{};
};

/// Returns an image as a PNG or a JPEG. The second argument says whether the alpha is needed.
using ImageEncoder = std::function<std::string_view(const std::shared_ptr<const Image>&, bool)>;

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

[[nodiscard]] std::string write_obj(const Model& model, std::span<const MaterialGroup> groups,
                                    std::string_view library);
[[nodiscard]] std::string write_mtl(std::span<const MaterialGroup> groups);

/// STL has only floats, so a model that is far from the origin is rounded.
[[nodiscard]] std::string write_stl(const Model& model);
[[nodiscard]] std::string write_ply(const Model& model);

/// Each model becomes an object. They must all have the same unit.
[[nodiscard]] std::string write_3mf(std::span<const ExportedModel> objects, const ImageEncoder& encode);
/// Each model becomes a node, and must be in metres. What cannot be written is named in `dropped`.
[[nodiscard]] std::string write_glb(std::span<const ExportedModel> nodes, const ImageEncoder& encode,
                                    std::set<std::string>& dropped);

}  // namespace kerf
