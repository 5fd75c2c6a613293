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

// An element, and the names of its properties that nothing has asked for.
struct PlyTable {
    explicit PlyTable(const PlyElement& of) : element(&of) {
        for (const PlyProperty& property : of.properties) unread.insert(property.name);
    }

    const PlyElement* element;
    std::set<std::string> unread;
};

// One property of an element, which programs write under any of several names. It may be absent.
class PlyColumn {
public:
    PlyColumn(PlyTable& table, std::initializer_list<std::string_view> names) {
        const PlyElement& element = *table.element;
        for (std::size_t k = 0; k < element.properties.size() && !is_present(); ++k) {
            if (std::ranges::count(names, element.properties[k].name) == 0) continue;
            index_ = k;
            type_ = element.properties[k].type;
            table.unread.erase(element.properties[k].name);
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

template <int Size>
glm::vec<Size, float> vector_in(const PlyRow& row,
                                const std::array<PlyColumn, static_cast<std::size_t>(Size)>& columns) {
    glm::vec<Size, float> vector;
    for (int k = 0; k < Size; ++k) vector[k] = narrowed(columns[static_cast<std::size_t>(k)].value(row));
    return vector;
}

class PlyColors {
public:
    explicit PlyColors(PlyTable& table)
        : columns_{{{table, {"red", "r", "diffuse_red"}},
                    {table, {"green", "g", "diffuse_green"}},
                    {table, {"blue", "b", "diffuse_blue"}},
                    {table, {"alpha", "diffuse_alpha"}}}} {}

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

// The positions are kept apart, in doubles, until the model's origin is known.
struct PlyVertices {
    std::vector<Vertex> attributes;
    std::vector<glm::dvec3> positions;
};

PlyVertices read_ply_vertices(PlyReader& reader, PlyTable& table) {
    const PlyElement& element = *table.element;
    check_triangle_count(static_cast<double>(element.count) / 3.0);
    const std::array<PlyColumn, 3> position{{{table, {"x"}}, {table, {"y"}}, {table, {"z"}}}};
    const std::array<PlyColumn, 3> normal{{{table, {"nx"}}, {table, {"ny"}}, {table, {"nz"}}}};
    const std::array<PlyColumn, 2> uv{{{table, {"s", "u", "tx", "texture_u", "texture_s"}},
                                       {table, {"t", "v", "ty", "texture_v", "texture_t"}}}};
    const PlyColors colors(table);
    if (!position[0].is_present() || !position[1].is_present())
        throw Error("the vertices have no 'x' and 'y'");
    PlyVertices vertices{std::vector<Vertex>(element.count), {}};
    vertices.positions.reserve(element.count);
    PlyRow row;
    for (Vertex& vertex : vertices.attributes) {
        reader.read_row(element, row);
        vertices.positions.emplace_back(position[0].value(row), position[1].value(row),
                                        position[2].value(row));
        vertex = {
            {}, zero_unless_finite(vector_in<3>(row, normal)), zero_unless_finite(vector_in<2>(row, uv))};
        if (colors.is_present()) vertex.color = colors.in(row);
    }
    return vertices;
}

Index checked_vertex(double index, std::size_t count) {
    if (index >= 0.0 && index < static_cast<double>(count)) return static_cast<Index>(index);
    throw Error(fmt::format("vertex index {} is out of range: there are {}", index, count));
}

void read_ply_faces(PlyReader& reader, PlyTable& table, std::size_t vertices, PlyFaces& faces) {
    const PlyElement& element = *table.element;
    check_triangle_count(static_cast<double>(element.count));
    const PlyColumn indices(table, {"vertex_indices", "vertex_index"});
    const PlyColumn uvs(table, {"texcoord"});
    const PlyColumn texture(table, {"texnumber"});
    const PlyColors colors(table);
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
void read_ply_strips(PlyReader& reader, PlyTable& table, std::size_t vertices, PlyFaces& faces) {
    const PlyElement& element = *table.element;
    const PlyColumn indices(table, {"vertex_indices", "vertex_index"});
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

// A scanner writes zeros for the points that it missed, so only the vertices of faces decide the origin.
void add_ply_vertices(PlyVertices vertices, const PlyFaces& faces, Model& model) {
    std::vector<bool> is_used(vertices.positions.size());
    for (const PlyCorner& corner : faces.corners) is_used[corner.vertex] = true;
    model.mesh.vertices = std::move(vertices.attributes);
    place_vertices(
        [&](std::size_t v) { return vertices.positions[is_used[v] ? v : faces.corners[0].vertex]; }, model);
}

void report_unread(const PlyTable& table, std::set<std::string>& dropped) {
    const PlyElement& element = *table.element;
    if (element.count == 0 || table.unread.empty()) return;
    std::string names;
    for (const std::string& name : table.unread) names += (names.empty() ? "" : ", ") + in_quotes(name);
    dropped.insert(table.unread.size() == element.properties.size()
                       ? "the element " + in_quotes(element.name)
                       : fmt::format("{} of each {}", names, element.name));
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
    PlyVertices points;
    PlyRow ignored;
    std::set<std::string> dropped;
    for (const PlyElement& element : reader.elements()) {
        PlyTable table(element);
        if (&element == &*vertices) {
            points = read_ply_vertices(reader, table);
        } else if (element.name == "face") {
            read_ply_faces(reader, table, vertices->count, faces);
        } else if (element.name == "tristrips") {
            read_ply_strips(reader, table, vertices->count, faces);
        } else {
            for (std::size_t k = 0; k < element.count; ++k) reader.read_row(element, ignored);
        }
        report_unread(table, dropped);
    }
    if (faces.corners.empty()) throw Error("the model has vertices but no faces");
    add_ply_vertices(std::move(points), faces, model);
    validate(model.mesh);
    add_ply_faces(faces, model.mesh);
    add_ply_materials(reader.texture_files(), file, model);
    warn_of_dropped(dropped, model);
    return model;
}

}  // namespace kerf
