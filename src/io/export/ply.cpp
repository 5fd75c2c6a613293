// Writes binary PLY, with normals, UVs and colours but no materials.
#include <fmt/format.h>

#include "io/export/writers.hpp"
#include "support/bytes.hpp"

namespace kerf {

std::string write_ply(const Model& model) {
    const Mesh& mesh = model.mesh;
    const bool needs_doubles = model.space.is_shifted();
    const bool colored = has_colors(mesh);
    std::string bytes =
        fmt::format("ply\nformat binary_little_endian 1.0\nelement vertex {}\n", mesh.vertices.size());
    for (const char* name : {"x", "y", "z"})
        bytes += fmt::format("property {} {}\n", needs_doubles ? "double" : "float", name);
    for (const char* name : {"nx", "ny", "nz", "s", "t"}) bytes += fmt::format("property float {}\n", name);
    for (const char* name : {"red", "green", "blue", "alpha"})
        bytes += colored ? fmt::format("property uchar {}\n", name) : "";
    bytes += fmt::format("element face {}\nproperty list uchar uint vertex_indices\nend_header\n",
                         mesh.triangles.size());
    for (const Vertex& vertex : mesh.vertices) {
        needs_doubles ? append_bytes(bytes, glm::dvec3(vertex.position) + model.space.origin)
                      : append_bytes(bytes, vertex.position);
        append_bytes(bytes, vertex.normal);
        append_bytes(bytes, vertex.uv);
        if (colored) append_bytes(bytes, bytes_of(vertex.color));
    }
    for (const Triangle& triangle : mesh.triangles) {
        append_bytes(bytes, std::uint8_t{3});
        append_bytes(bytes, triangle.corners);
    }
    return bytes;
}

}  // namespace kerf
