// Writes binary STL, which holds only positions.
#include <fmt/format.h>

#include "io/export/writers.hpp"
#include "support/bytes.hpp"

namespace kerf {

std::string write_stl(const Model& model) {
    const Mesh& mesh = model.mesh;
    std::string bytes = fmt::format("{:80}", "Kerf");
    append_bytes(bytes, count_of(mesh.triangles));
    for (const Triangle& triangle : mesh.triangles) {
        append_bytes(bytes,
                     glm::vec3(normalize_or(area_vector(corners_of(mesh, triangle)), glm::dvec3(0.0))));
        for (const glm::dvec3& corner : corners_of(mesh, triangle))
            append_bytes(bytes, glm::vec3(corner + model.space.origin));
        append_bytes(bytes, std::uint16_t{0});
    }
    return bytes;
}

}  // namespace kerf
