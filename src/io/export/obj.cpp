// Writes Wavefront OBJ, and the MTL file that holds its materials.
#include <fmt/format.h>

#include <bit>

#include "io/export/writers.hpp"
#include "library/geometry/index_map.hpp"

namespace kerf {

std::string write_obj(const Model& model, std::span<const MaterialGroup> groups, std::string_view library) {
    const Mesh& mesh = model.mesh;
    std::string text = fmt::format("mtllib {}\n", library);
    const auto out = std::back_inserter(text);
    // Positions are shared, so that other programs see a closed mesh too.
    const bool colored = has_colors(mesh);
    IndexMap<4> numbers;
    std::vector<Index> position_of;
    for (const auto& [position, normal, uv, color] : mesh.vertices) {
        const auto [x, y, z] = position_key(position);
        const Index known = numbers.size();
        position_of.push_back(numbers.intern({x, y, z, std::bit_cast<std::uint32_t>(bytes_of(color))}));
        if (position_of.back() < known) continue;
        // Nine digits tell any float from its neighbours, and seventeen any double.
        const glm::dvec3 point = glm::dvec3(position) + model.space.origin;
        fmt::format_to(out, "v {0:.{3}g} {1:.{3}g} {2:.{3}g}", point.x, point.y, point.z,
                       model.space.is_shifted() ? 17 : 9);
        if (colored)
            fmt::format_to(out, " {:.4g} {:.4g} {:.4g}", color.r / 255.0, color.g / 255.0, color.b / 255.0);
        text += '\n';
    }
    for (const Vertex& vertex : mesh.vertices) fmt::format_to(out, "vt {} {}\n", vertex.uv.x, vertex.uv.y);
    for (const Vertex& v : mesh.vertices)
        fmt::format_to(out, "vn {} {} {}\n", v.normal.x, v.normal.y, v.normal.z);
    for (const MaterialGroup& group : groups) {
        fmt::format_to(out, "usemtl {}", group.name);
        for (std::size_t k = 0; k < group.corners.size(); ++k) {
            const Index corner = group.corners[k];
            fmt::format_to(out, "{0} {1}/{2}/{2}", k % 3 == 0 ? "\nf" : "", position_of[corner] + 1,
                           corner + 1);
        }
        text += '\n';
    }
    return text;
}

std::string write_mtl(std::span<const MaterialGroup> groups) {
    std::string text;
    for (const MaterialGroup& group : groups) {
        const glm::vec3 color = group.material->color;
        text += fmt::format("newmtl {}\nKd {} {} {}\n", group.name, color.r, color.g, color.b);
        if (group.material->alpha_mode == AlphaMode::Blend)
            text += fmt::format("d {}\n", group.material->opacity);
        if (group.image_file.empty()) continue;
        text += fmt::format("map_Kd {}\n", group.image_file);
        if (group.material->alpha_mode != AlphaMode::Opaque)
            text += fmt::format("map_d {}\n", group.image_file);
    }
    return text;
}

}  // namespace kerf
