#include "library/repair/attributes.hpp"

#include <algorithm>
#include <bitset>
#include <cmath>

#include "library/geometry/channel_values.hpp"
#include "library/geometry/index_map.hpp"

namespace kerf {
namespace {

constexpr float kUnitLengthSlack = 1e-6F;
constexpr float kCreaseCosine = 0.75F;  // This is about 41 degrees, so that a chamfer of 45 stays sharp.

bool lacks_normals(const Mesh& mesh, const Triangle& triangle) {
    return std::ranges::any_of(triangle.corners,
                               [&](Index v) { return mesh.vertices[v].normal == glm::vec3(0.0F); });
}

// Groups the corners round each point into fans, across every edge for which `joins(triangle, neighbour)`
// holds.
template <class Holds>
SetLabels fans_of(const std::vector<HalfEdge>& twins, const Holds& joins) {
    DisjointSets sets(twins.size());
    for (HalfEdge half = 0; half < twins.size(); ++half) {
        if (twins[half] != kNone && joins(triangle_of(half), triangle_of(twins[half]))) {
            sets.join(half, next_half_edge(twins[half]));
        }
    }
    return std::move(sets).labels();
}

class CornerVertexBuilder {
public:
    CornerVertexBuilder(const Mesh& mesh, const std::vector<HalfEdge>& twins) : mesh_(&mesh) {
        face_normals_.reserve(mesh.triangles.size());
        for (const Triangle& triangle : mesh.triangles) {
            const Corners corners = corners_of(mesh, triangle);
            face_normals_.emplace_back(normalize_or(area_vector(corners), glm::dvec3(0, 1, 0)));
            for (const glm::dvec3& corner : corners) bounds_.add(corner);
        }
        if (std::ranges::any_of(mesh.triangles, [&](const Triangle& t) { return lacks_normals(mesh, t); })) {
            smooth_normals(twins);
        }
    }

    [[nodiscard]] Vertex operator()(HalfEdge corner) const {
        const Index t = triangle_of(corner);
        const Triangle& triangle = mesh_->triangles[t];
        Vertex vertex = vertex_at(*mesh_, corner);
        if (vertex.normal == glm::vec3(0.0F)) vertex.normal = smooth_[groups_.of[corner]];
        if ((triangle.flags & flag::kFlipped) != 0 && glm::dot(vertex.normal, face_normals_[t]) < 0.0F)
            vertex.normal *= -1.0F;
        // A normal that already has unit length is left alone, so that it keeps its exact bits.
        if (std::abs(glm::length(vertex.normal) - 1.0F) > kUnitLengthSlack)
            vertex.normal = normalize_or(vertex.normal, face_normals_[t]);
        if ((triangle.flags & flag::kNeedsUvs) != 0) vertex.uv = box_uv(vertex.position, face_normals_[t]);
        return vertex;
    }

private:
    // Each face is weighted by its angle at the vertex, so that the result does not depend on how faces were
    // split into triangles. See Thürmer and Wüthrich, "Computing Vertex Normals from Polygonal Facets", 1998.
    void smooth_normals(const std::vector<HalfEdge>& twins) {
        groups_ = fans_of(twins, [&](Index a, Index b) {
            return glm::dot(face_normals_[a], face_normals_[b]) > kCreaseCosine;
        });
        smooth_.assign(groups_.count, glm::vec3(0.0F));
        for (Index t = 0; t < face_normals_.size(); ++t) {
            const auto [a, b, c] = corners_of(*mesh_, mesh_->triangles[t]);
            const Corners edges{glm::normalize(b - a), glm::normalize(c - b), glm::normalize(a - c)};
            for (Index k = 0; k < 3; ++k) {
                const auto cosine = static_cast<float>(-glm::dot(edges[k], edges[previous_corner(k)]));
                smooth_[groups_.of[3 * t + k]] +=
                    std::acos(std::clamp(cosine, -1.0F, 1.0F)) * face_normals_[t];
            }
        }
    }

    [[nodiscard]] glm::vec2 box_uv(const glm::vec3& position, const glm::vec3& facing) const {
        const glm::vec3 place = (position - bounds_.low) / max_component(bounds_.size());
        const int axis = largest_axis(glm::abs(facing));
        return {axis == 0 ? place.z : place.x, axis == 1 ? place.z : place.y};
    }

    const Mesh* mesh_;
    std::vector<glm::vec3> face_normals_;
    Box bounds_;
    SetLabels groups_;
    std::vector<glm::vec3> smooth_;
};

bool same_attributes(const Vertex& a, const Vertex& b) {
    return a.normal == b.normal && a.uv == b.uv && a.color == b.color;
}

}  // namespace

void find_missing_attributes(RepairMesh& repair, bool make_uvs) {
    Mesh& mesh = repair.edit_attributes();
    std::bitset<kCapMaterial + 1> has_uvs;
    if (!make_uvs) has_uvs.set();
    for (const Triangle& triangle : mesh.triangles) {
        for (const Index v : triangle.corners) {
            if (mesh.vertices[v].uv != glm::vec2(0.0F)) has_uvs.set(triangle.material);
        }
    }
    for (Triangle& triangle : mesh.triangles) {
        if (!has_uvs[triangle.material]) triangle.flags |= flag::kNeedsUvs;
        if ((triangle.flags & flag::kPatch) != 0) continue;
        if (!has_uvs[triangle.material]) ++repair.repairs().supplied_uvs;
        if (lacks_normals(mesh, triangle)) ++repair.repairs().supplied_normals;
    }
}

ShapeData make_vertices(const Mesh& mesh, const Channels& channels, const std::vector<HalfEdge>& twins) {
    const CornerVertexBuilder make_corner(mesh, twins);
    // Solids that touch at a point each have their own fan there, so their vertices are not linked.
    const SetLabels fans = fans_of(twins, [](Index, Index) { return true; });
    std::vector<Index> first_of(fans.count, kNone);
    IndexMap<8> others;
    const std::vector<Index> value_numbers = number_equal_values(channels);
    std::vector<Index> first_values(channels.empty() ? 0 : fans.count);
    ShapeData data;
    data.channels = empty_like(channels);
    std::vector<Vertex>& vertices = data.mesh.vertices;
    const auto vertex_for = [&](HalfEdge corner) {
        const Vertex v = make_corner(corner);
        const Index source = mesh.triangles[triangle_of(corner)].corners[corner % 3];
        const Index values = channels.empty() ? 0 : value_numbers[source];
        Index& first = first_of[fans.of[corner]];
        if (first == kNone && !channels.empty()) first_values[fans.of[corner]] = values;
        if (first == kNone) first = count_of(vertices);
        const bool same_values = channels.empty() || first_values[fans.of[corner]] == values;
        Index found = first;
        if (first < vertices.size() && !(same_values && same_attributes(v, vertices[first]))) {
            const auto [x, y, z] = position_key(v.normal);
            const auto color =
                std::bit_cast<std::uint32_t>(std::array{v.color.r, v.color.g, v.color.b, v.color.a});
            found = others.insert({first, x, y, z, bits_of(v.uv.x), bits_of(v.uv.y), color, values},
                                  count_of(vertices));
        }
        if (found == vertices.size()) {
            vertices.push_back(v);
            data.welds.push_back(first);
            append_copy(data.channels, channels, source);
            if (glm::dot(v.normal, mesh.vertices[source].normal) < 0.0F)
                flip_tangent_signs(data.channels, found);
        }
        return found;
    };
    data.mesh.triangles = mesh.triangles;
    for (Index t = 0; t < mesh.triangles.size(); ++t) {
        data.mesh.triangles[t].corners = {vertex_for(3 * t), vertex_for(3 * t + 1), vertex_for(3 * t + 2)};
        data.mesh.triangles[t].flags &= flag::kSheet;
    }
    return data;
}

}  // namespace kerf
