// Makes a model of a PLY file's tables. Colours and UVs may belong to its vertices or to its faces.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/import/model_builder.hpp"
#include "io/import/ply_table.hpp"
#include "io/import/readers.hpp"
#include "io/import/referenced_files.hpp"
#include "support/unicode.hpp"

namespace kerf {
namespace {

// One property of an element, which programs write under any of several names. It may be absent.
class PlyColumn {
public:
    PlyColumn(const PlyElement& element, std::initializer_list<std::string_view> names) {
        for (std::size_t k = 0; k < element.properties.size() && !is_present(); ++k) {
            if (std::ranges::count(names, element.properties[k].name) == 0) continue;
            index_ = k;
            type_ = element.properties[k].type;
        }
    }

    [[nodiscard]] bool is_present() const { return type_.bytes > 0; }
    [[nodiscard]] const PlyType& type() const { return type_; }

    [[nodiscard]] std::span<const double> list(const PlyRow& row) const {
        return is_present() ? row[index_] : std::span<const double>();
    }

    [[nodiscard]] double value(const PlyRow& row, double fallback = 0.0) const {
        return list(row).empty() ? fallback : list(row).front();
    }

private:
    std::size_t index_ = 0;
    PlyType type_;
};

// A double beyond a float's range would be undefined to convert. validate() refuses the infinity.
float narrowed(double value) {
    return std::abs(value) > 1e30 ? std::numeric_limits<float>::infinity() : static_cast<float>(value);
}

template <int Size>
glm::vec<Size, float> vector_in(const PlyRow& row,
                                const std::array<PlyColumn, static_cast<std::size_t>(Size)>& columns) {
    glm::vec<Size, float> vector;
    for (int k = 0; k < Size; ++k) vector[k] = narrowed(columns[static_cast<std::size_t>(k)].value(row));
    return vector;
}

class PlyColors {
public:
    explicit PlyColors(const PlyElement& element)
        : columns_{{{element, {"red", "r", "diffuse_red"}},
                    {element, {"green", "g", "diffuse_green"}},
                    {element, {"blue", "b", "diffuse_blue"}},
                    {element, {"alpha", "diffuse_alpha"}}}} {}

    [[nodiscard]] bool is_present() const { return columns_[0].is_present(); }

    // Reals run to 1 and integers to 255, or to 65535 in 16 bits. Some programs write reals that run to 255.
    [[nodiscard]] glm::u8vec4 in(const PlyRow& row) const {
        const bool is_large = max_component(vector_in<4>(row, columns_)) > 1.5F;
        glm::vec4 color;
        for (int k = 0; k < 4; ++k) {
            const PlyColumn& column = columns_[static_cast<std::size_t>(k)];
            const double full_integer = column.type().bytes == 2 ? 65535.0 : 255.0;
            const double full = column.type().is_real && !is_large ? 1.0 : full_integer;
            color[k] = narrowed(column.value(row, full) / full);
        }
        return to_bytes(zero_unless_finite(color));
    }

private:
    std::array<PlyColumn, 4> columns_;
};

// What a face says about one of its corners, in place of what the vertex says.
struct PlyCorner {
    Index vertex = 0;
    std::optional<glm::vec2> uv{};
    std::optional<glm::u8vec4> color{};
};

// The faces are kept until all tables are read, since they may come before the vertices.
struct PlyFaces {
    std::vector<PlyCorner> corners;
    std::vector<std::pair<Index, std::uint16_t>> sizes_and_textures;
    double triangles = 0.0;

    void finish_face(std::size_t size, std::uint16_t texture) {
        check_triangle_count(triangles += std::max(1.0, static_cast<double>(size) - 2.0));
        sizes_and_textures.emplace_back(size, texture);
    }
};

std::vector<Vertex> read_ply_vertices(PlyReader& reader, const PlyElement& element) {
    check_triangle_count(static_cast<double>(element.count) / 3.0);
    const std::array<PlyColumn, 3> position{{{element, {"x"}}, {element, {"y"}}, {element, {"z"}}}};
    const std::array<PlyColumn, 3> normal{{{element, {"nx"}}, {element, {"ny"}}, {element, {"nz"}}}};
    const std::array<PlyColumn, 2> uv{{{element, {"s", "u", "tx", "texture_u", "texture_s"}},
                                       {element, {"t", "v", "ty", "texture_v", "texture_t"}}}};
    const PlyColors colors(element);
    if (!position[0].is_present() || !position[1].is_present())
        throw Error("the vertices have no 'x' and 'y'");
    std::vector<Vertex> vertices(element.count);
    PlyRow row;
    for (Vertex& vertex : vertices) {
        reader.read_row(element, row);
        vertex = {vector_in<3>(row, position), zero_unless_finite(vector_in<3>(row, normal)),
                  zero_unless_finite(vector_in<2>(row, uv))};
        if (colors.is_present()) vertex.color = colors.in(row);
    }
    return vertices;
}

Index checked_vertex(double index, std::size_t count) {
    if (index >= 0.0 && index < static_cast<double>(count)) return static_cast<Index>(index);
    throw Error(fmt::format("vertex index {} is out of range: there are {}", index, count));
}

void read_ply_faces(PlyReader& reader, const PlyElement& element, std::size_t vertices, PlyFaces& faces) {
    check_triangle_count(static_cast<double>(element.count));
    const PlyColumn indices(element, {"vertex_indices", "vertex_index"});
    const PlyColumn uvs(element, {"texcoord"});
    const PlyColumn texture(element, {"texnumber"});
    const PlyColors colors(element);
    PlyRow row;
    for (std::size_t face = 0; face < element.count; ++face) {
        reader.read_row(element, row);
        const std::size_t size = indices.list(row).size();
        const bool has_texture = texture.value(row) > 0.0 &&
                                 texture.value(row) < static_cast<double>(reader.texture_files().size());
        faces.finish_face(size, static_cast<std::uint16_t>(has_texture ? texture.value(row) : 0.0));
        for (std::size_t k = 0; k < size; ++k) {
            PlyCorner& corner =
                faces.corners.emplace_back(PlyCorner{checked_vertex(indices.list(row)[k], vertices)});
            if (uvs.list(row).size() >= 2 * size)
                corner.uv = zero_unless_finite(
                    glm::vec2(narrowed(uvs.list(row)[2 * k]), narrowed(uvs.list(row)[2 * k + 1])));
            if (colors.is_present()) corner.color = colors.in(row);
        }
    }
}

// In a strip, every second triangle is listed backward, and -1 starts a new strip.
void read_ply_strips(PlyReader& reader, const PlyElement& element, std::size_t vertices, PlyFaces& faces) {
    const PlyColumn indices(element, {"vertex_indices", "vertex_index"});
    PlyRow row;
    for (std::size_t strip = 0; strip < element.count; ++strip) {
        reader.read_row(element, row);
        const std::span<const double> list = indices.list(row);
        for (std::size_t k = 0, length = 0; k < list.size(); ++k) {
            length = list[k] < 0.0 ? 0 : length + 1;
            if (length < 3) continue;
            faces.finish_face(3, 0);
            for (const std::size_t at : {k - 1 - length % 2, k - 2 + length % 2, k})
                faces.corners.push_back({checked_vertex(list[at], vertices)});
        }
    }
}

void add_ply_faces(const PlyFaces& faces, Mesh& mesh) {
    auto corner = faces.corners.begin();
    std::vector<Index> polygon;
    for (const auto& [size, texture] : faces.sizes_and_textures) {
        for (polygon.clear(); polygon.size() < size; ++corner) {
            polygon.push_back(corner->vertex);
            if (!corner->uv && !corner->color) continue;
            const Vertex shared = mesh.vertices[corner->vertex];
            polygon.back() = count_of(mesh.vertices);
            mesh.vertices.push_back({shared.position, shared.normal, corner->uv.value_or(shared.uv),
                                     corner->color.value_or(shared.color)});
        }
        add_face(polygon, texture, mesh);
    }
}

// Each texture that the header names becomes a material.
void add_ply_materials(std::span<const std::string> files, const fs::path& file, Model& model) {
    TextureLoader textures(file, model.warnings);
    for (const std::string& name : files) {
        model.materials.skin.push_back({files.size() == 1 ? kDefaultMaterialName : printable(name),
                                        glm::vec3(1.0F),
                                        {textures.from_file(name)}});
    }
    if (!files.empty()) return;
    const bool has_uvs =
        std::ranges::any_of(model.mesh.vertices, [](const Vertex& v) { return v.uv != glm::vec2(0.0F); });
    model.materials.skin.push_back(
        {kDefaultMaterialName, glm::vec3(1.0F), {has_uvs ? textures.named_after_model() : nullptr}});
}

}  // namespace

Model read_ply(std::string bytes, const fs::path& file) {
    bytes = decode_text(std::move(bytes));
    PlyReader reader(bytes);
    check_material_count(reader.texture_files().size());
    const auto vertices = std::ranges::find(reader.elements(), "vertex", &PlyElement::name);
    if (vertices == reader.elements().end()) throw Error("the model has no vertices");
    Model model;
    PlyFaces faces;
    PlyRow ignored;
    for (const PlyElement& element : reader.elements()) {
        if (&element == &*vertices) {
            model.mesh.vertices = read_ply_vertices(reader, element);
        } else if (element.name == "face") {
            read_ply_faces(reader, element, vertices->count, faces);
        } else if (element.name == "tristrips") {
            read_ply_strips(reader, element, vertices->count, faces);
        } else {
            for (std::size_t k = 0; k < element.count; ++k) reader.read_row(element, ignored);
        }
    }
    if (faces.corners.empty()) throw Error("the model has vertices but no faces");
    validate(model.mesh);
    add_ply_faces(faces, model.mesh);
    add_ply_materials(reader.texture_files(), file, model);
    return model;
}

}  // namespace kerf
