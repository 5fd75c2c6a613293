// Makes a model of an OBJ file's lists. They are all read first, since a face may name a vertex that comes
// after it.
#include <fmt/format.h>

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

// Returns one list of the whole file, and frees its parts in the chunks.
template <class T>
std::vector<T> take_joined(std::span<ObjChunk> chunks, std::vector<T> ObjChunk::*list) {
    std::size_t size = 0;
    for (const ObjChunk& chunk : chunks) size += (chunk.*list).size();
    std::vector<T> joined;
    joined.reserve(size);
    for (ObjChunk& chunk : chunks) append_range<T>(joined, std::exchange(chunk.*list, {}));
    return joined;
}

// Returns a colour for each position, or none at all. Some programs write colours that run to 255, and not
// to 1.
std::vector<glm::vec3> take_obj_colors(std::span<ObjChunk> chunks) {
    if (std::ranges::all_of(chunks, [](const ObjChunk& chunk) { return chunk.colors.empty(); })) return {};
    for (ObjChunk& chunk : chunks) chunk.colors.resize(chunk.positions.size(), glm::vec3(-1.0F));
    std::vector<glm::vec3> colors = take_joined(chunks, &ObjChunk::colors);
    const bool is_bytes =
        std::ranges::any_of(colors, [](const glm::vec3& c) { return max_component(c) > 1.5F; });
    for (glm::vec3& color : colors)
        color = color.r < 0.0F ? glm::vec3(1.0F) : color / (is_bytes ? 255.0F : 1.0F);
    return colors;
}

// A face keeps its UVs or its normals only if all of its corners have them.
void check_indices(ObjChunk& chunk, std::size_t kind, std::size_t count) {
    if (kind > 0 && count == 0) chunk.corners[kind].clear();
    const auto is_wrong = [count](int index) { return static_cast<Index>(index - 1) >= count; };
    if (std::ranges::count_if(chunk.corners[kind], is_wrong) == 0) return;
    Index first = 0;
    for (const auto& [end, line] : chunk.faces) {
        const std::span<int> indices =
            std::span(chunk.corners[kind]).first(end).subspan(std::exchange(first, end));
        const auto wrong = std::ranges::find_if(indices, is_wrong);
        if (wrong == indices.end()) continue;
        if (kind == 0 || std::ranges::count(indices, 0) == 0) {
            throw Error(fmt::format("line {}: {} index {} is out of range: there are {}",
                                    chunk.first_line + line, kObjIndexNames[kind], *wrong, count));
        }
        std::ranges::fill(indices, 0);
    }
}

// These are a corner's indices of a position, a UV and a normal.
using ObjCorner = std::array<Index, 3>;

// Corners that name the same three entries share a vertex. Returns the vertices, and puts each corner's
// vertex in the place of its position's index.
std::vector<ObjCorner> number_vertices(std::span<ObjChunk> chunks, std::size_t position_count) {
    std::vector<ObjCorner> vertices;
    vertices.reserve(position_count + position_count / 4);
    std::vector<Index> first_uses(position_count, kNone);
    IndexMap<3> other_uses;
    for (ObjChunk& chunk : chunks) {
        auto& [positions, uvs, normals] = chunk.corners;
        for (std::size_t k = 0; k < positions.size(); ++k) {
            const ObjCorner corner{static_cast<Index>(positions[k]),
                                   static_cast<Index>(uvs.empty() ? 0 : uvs[k]),
                                   static_cast<Index>(normals.empty() ? 0 : normals[k])};
            // Most positions always come with the same UV and normal, which spares the hash table.
            const Index next = count_of(vertices);
            Index vertex = first_uses[corner[0] - 1] = std::min(first_uses[corner[0] - 1], next);
            if (vertex < next && (vertices[vertex][1] != corner[1] || vertices[vertex][2] != corner[2]))
                vertex = other_uses.insert(corner, next);
            if (vertex == next) vertices.push_back(corner);
            positions[k] = static_cast<int>(vertex);
        }
    }
    return vertices;
}

// Gives the model its vertices, and tells whether the file has UVs.
bool add_obj_vertices(std::span<ObjChunk> chunks, Model& model) {
    const std::vector<glm::vec3> colors = take_obj_colors(chunks);
    const std::vector<glm::dvec3> positions = take_joined(chunks, &ObjChunk::positions);
    const std::vector<glm::vec2> uvs = take_joined(chunks, &ObjChunk::uvs);
    const std::vector<glm::vec3> normals = take_joined(chunks, &ObjChunk::normals);
    for (ObjChunk& chunk : chunks) {
        for (std::size_t kind = 0; const std::size_t count : {positions.size(), uvs.size(), normals.size()})
            check_indices(chunk, kind++, count);
    }
    const std::vector<ObjCorner> corners = number_vertices(chunks, positions.size());
    model.mesh.vertices.reserve(corners.size());
    for (const auto& [position, uv, normal] : corners) {
        Vertex& vertex = model.mesh.vertices.emplace_back();
        if (uv > 0) vertex.uv = uvs[uv - 1];
        if (normal > 0) vertex.normal = normals[normal - 1];
        if (!colors.empty()) vertex.color = to_bytes({colors[position - 1], 1.0F});
    }
    place_vertices([&](std::size_t v) { return positions[corners[v][0] - 1]; }, model);
    return !uvs.empty();
}

// Calls `use(name)` in front of each face at which a material starts, and `take(vertices)` for each face.
template <class Use, class Take>
void for_each_polygon(std::span<const ObjChunk> chunks, const Use& use, const Take& take) {
    std::string_view waiting = kDefaultMaterialName;
    for (const ObjChunk& chunk : chunks) {
        // The indices are no longer negative, and a signed number may be read as its unsigned type.
        const auto* corners = reinterpret_cast<const Index*>(chunk.corners[0].data());
        auto change = chunk.materials.begin();
        Index first = 0;
        for (Index face = 0; face <= chunk.faces.size(); ++face) {
            for (; change != chunk.materials.end() && change->first == face; ++change)
                waiting = change->second;
            if (face == chunk.faces.size()) break;
            if (!waiting.empty()) use(std::exchange(waiting, {}));
            const Index end = chunk.faces[face].end;
            take(std::span(corners + std::exchange(first, end), corners + end));
        }
    }
}

}  // namespace

Model read_obj(std::string bytes, const fs::path& file) {
    std::vector<ObjChunk> chunks = parse_obj(decode_text(std::move(bytes)));
    Model model;
    const bool has_uvs = add_obj_vertices(chunks, model);
    std::set<std::string> dropped;
    std::size_t triangles = 0;
    for (ObjChunk& chunk : chunks) {
        dropped.merge(chunk.dropped);
        triangles += chunk.corners[0].size() - 2 * chunk.faces.size();
    }
    model.mesh.triangles.reserve(triangles);
    MtlMaterials materials(take_joined<std::string>(chunks, &ObjChunk::libraries), file, model);
    std::uint16_t material = 0;
    for_each_polygon(
        chunks, [&](std::string_view name) { material = materials.number_of(std::string(name), dropped); },
        [&](std::span<const Index> polygon) { add_face(polygon, material, model.mesh); });

    if (std::vector<Material>& skin = model.materials.skin;
        has_uvs && skin.size() == 1 && skin[0].name == kDefaultMaterialName && !skin[0].texture.image)
        skin[0].texture.image = TextureLoader(file, model.warnings).named_after_model();
    warn_of_dropped(dropped, model);
    return model;
}

Mesh read_plain_obj(std::string bytes) {
    std::vector<ObjChunk> chunks = parse_obj(decode_text(std::move(bytes)));
    Model model;
    add_obj_vertices(chunks, model);
    for (Vertex& vertex : model.mesh.vertices)
        vertex.position = glm::dvec3(vertex.position) + model.space.origin;
    for_each_polygon(
        chunks, [](std::string_view /*name*/) {},
        [&](std::span<const Index> polygon) {
            for (std::size_t k = 2; k < polygon.size(); ++k)
                model.mesh.triangles.push_back({{polygon[0], polygon[k - 1], polygon[k]}});
        });
    return std::move(model.mesh);
}

}  // namespace kerf
