// Reads OBJ with tinyobjloader. Its polygons are triangulated by Kerf, because it gets some concave ones
// wrong.
#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <sstream>

#include "io/import/model_builder.hpp"
#include "io/import/mtl.hpp"
#include "io/import/obj_text.hpp"
#include "io/import/plain_obj.hpp"
#include "io/import/readers.hpp"
#include "io/import/referenced_files.hpp"
#include "library/geometry/index_map.hpp"
#include "support/unicode.hpp"

namespace kerf {
namespace {

struct ObjFace {
    Index size = 0;
    Index material = 0;  // This is an index into the names.
};

// A corner names a position, a UV and a normal, each counted from one. Zero means that there is none.
using ObjCorner = std::array<int, 3>;

// The file's lists are kept until it ends, since a face may name a vertex that comes after it.
struct ObjLists {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec2> uvs;
    std::vector<glm::vec3> normals;
    std::vector<ObjCorner> corners;
    std::vector<ObjFace> faces;
    std::vector<std::string> material_names;  // Only the materials that a face uses are listed.
    std::map<std::string, Index> material_numbers;
    std::optional<std::string> next_material = kDefaultMaterialName;
    Index material = 0;

    [[nodiscard]] std::array<int, 3> counts() const {
        return {static_cast<int>(positions.size()), static_cast<int>(uvs.size()),
                static_cast<int>(normals.size())};
    }

    void use_next_material() {
        if (!next_material) return;
        material = material_numbers.try_emplace(*next_material, count_of(material_names)).first->second;
        if (material == material_names.size()) material_names.push_back(*next_material);
        check_material_count(material_names.size());
        next_material.reset();
    }

    // A negative index counts back from the latest entry. One that reaches too far stays negative.
    void add_polygon(std::span<const tinyobj::index_t> indices) {
        use_next_material();
        const std::array<int, 3> seen = counts();
        for (const tinyobj::index_t& index : indices) {
            ObjCorner& corner =
                corners.emplace_back(ObjCorner{index.vertex_index, index.texcoord_index, index.normal_index});
            for (std::size_t kind = 0; kind < 3; ++kind) {
                if (corner[kind] < 0 && -corner[kind] <= seen[kind]) corner[kind] += seen[kind] + 1;
            }
        }
        faces.push_back({count_of(indices), material});
    }
};

ObjLists& lists_in(void* context) {
    return *static_cast<ObjLists*>(context);
}

ObjLists parse_obj(std::string text) {
    tinyobj::callback_t on;
    on.vertex_cb = [](void* to, float x, float y, float z, float /*w*/) {
        lists_in(to).positions.emplace_back(x, y, z);
    };
    on.texcoord_cb = [](void* to, float u, float v, float /*w*/) { lists_in(to).uvs.emplace_back(u, v); };
    on.normal_cb = [](void* to, float x, float y, float z) { lists_in(to).normals.emplace_back(x, y, z); };
    on.index_cb = [](void* to, tinyobj::index_t* indices, int count) {
        lists_in(to).add_polygon({indices, static_cast<std::size_t>(count)});
    };
    on.usemtl_cb = [](void* to, const char* name, int /*number*/) {
        if (!name_in(name).empty()) lists_in(to).next_material = name_in(name);
    };
    ObjLists lists;
    std::istringstream stream(std::move(text));
    std::string error;
    if (!tinyobj::LoadObjWithCallback(stream, on, &lists, nullptr, nullptr, &error))
        throw Error(printable(error));
    return lists;
}

// A face keeps its UVs or its normals only if all of its corners have them.
void check_corners(std::span<ObjCorner> corners, const std::array<int, 3>& counts, std::uint32_t line) {
    constexpr std::array kNames{"vertex", "UV", "normal"};
    for (std::size_t kind = 0; kind < 3; ++kind) {
        const bool is_absent =
            kind > 0 && (counts[kind] == 0 ||
                         std::ranges::any_of(corners, [&](const ObjCorner& c) { return c[kind] == 0; }));
        for (ObjCorner& corner : corners) {
            if (is_absent) corner[kind] = 0;
            if (is_absent || (corner[kind] >= 1 && corner[kind] <= counts[kind])) continue;
            throw Error(fmt::format("line {}: {} index {} is out of range: there are {}", line, kNames[kind],
                                    corner[kind], counts[kind]));
        }
    }
}

// Corners that name the same three entries share a vertex.
class ObjVertices {
public:
    ObjVertices(const ObjLists& lists, const ObjSurvey& survey, Mesh& mesh)
        : lists_(&lists), survey_(&survey), mesh_(&mesh), first_use_(lists.positions.size()) {}

    [[nodiscard]] Index at(const ObjCorner& corner) {
        const auto [position, uv, normal] = std::bit_cast<std::array<Index, 3>>(corner);
        // Most positions always come with the same UV and normal, which spares the hash table.
        FirstUse& first = first_use_[position - 1];
        const Index next = count_of(mesh_->vertices);
        if (first.vertex == kNone) first = {next, uv, normal};
        const Index found = first.uv == uv && first.normal == normal
                                ? first.vertex
                                : others_.insert({position, uv, normal}, next);
        if (found < next) return found;
        Vertex& vertex = mesh_->vertices.emplace_back(Vertex{lists_->positions[position - 1]});
        if (uv > 0) vertex.uv = zero_unless_finite(lists_->uvs[uv - 1]);
        if (normal > 0) vertex.normal = zero_unless_finite(lists_->normals[normal - 1]);
        if (!survey_->colors.empty()) vertex.color = to_bytes({survey_->colors.at(position - 1), 1.0F});
        return found;
    }

private:
    struct FirstUse {
        Index vertex = kNone;
        Index uv = 0;
        Index normal = 0;
    };

    const ObjLists* lists_;
    const ObjSurvey* survey_;
    Mesh* mesh_;
    std::vector<FirstUse> first_use_;
    IndexMap<3> others_;
};

// Adds the vertices to the mesh, and calls `take` with the corners and the material of each face.
template <class Take>
void for_each_polygon(ObjLists& lists, const ObjSurvey& survey, Mesh& mesh, const Take& take) {
    ObjVertices vertices(lists, survey, mesh);
    mesh.vertices.reserve(lists.positions.size());
    mesh.triangles.reserve(lists.faces.size());
    std::span<ObjCorner> rest = lists.corners;
    std::vector<Index> polygon;
    for (std::size_t f = 0; f < lists.faces.size(); ++f) {
        const std::span<ObjCorner> corners = rest.first(lists.faces[f].size);
        rest = rest.subspan(corners.size());
        check_corners(corners, lists.counts(), survey.face_lines.at(f));
        polygon.clear();
        for (const ObjCorner& corner : corners) polygon.push_back(vertices.at(corner));
        take(polygon, lists.faces[f].material);
    }
}

}  // namespace

Model read_obj(std::string bytes, const fs::path& file) {
    std::string text = decode_text(std::move(bytes));
    const ObjSurvey survey = tidy_obj(text);
    ObjLists lists = parse_obj(std::move(text));
    Model model;
    const std::vector<std::uint16_t> materials =
        add_mtl_materials(lists.material_names, survey.libraries, file, model);
    if (lists.material_names == std::vector<std::string>{kDefaultMaterialName} && !lists.uvs.empty() &&
        !model.materials.skin[0].texture.image)
        model.materials.skin[0].texture.image = TextureLoader(file, model.warnings).named_after_model();

    for_each_polygon(lists, survey, model.mesh, [&](const std::vector<Index>& polygon, Index material) {
        add_face(polygon, materials[material], model.mesh);
    });
    return model;
}

Mesh read_plain_obj(std::string bytes) {
    std::string text = decode_text(std::move(bytes));
    const ObjSurvey survey = tidy_obj(text);
    ObjLists lists = parse_obj(std::move(text));
    Mesh mesh;
    for_each_polygon(lists, survey, mesh, [&](const std::vector<Index>& polygon, Index /*material*/) {
        for (std::size_t k = 2; k < polygon.size(); ++k)
            mesh.triangles.push_back({{polygon[0], polygon[k - 1], polygon[k]}});
    });
    return mesh;
}

}  // namespace kerf
