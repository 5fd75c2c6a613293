#include "library/solid/face_builder.hpp"

#include "library/geometry/edge_table.hpp"
#include "library/pieces/cap_uvs.hpp"

namespace kerf {
namespace {

// The values of the channels at the points of a cap. Those on its outline are the skin's, and each further
// point gets the mean of two neighbours that lie nearer to the outline.
class CapValues {
public:
    CapValues(std::span<const SurfaceTriangle> triangles, const Channels& channels, Index point_count)
        : triangles_(triangles), values_(empty_like(channels)), slots_(point_count, kNone) {
        triangles_at_ = Buckets(
            point_count, 3 * count_of(triangles), [&](Index k) { return triangles[k / 3].corners[k % 3]; },
            [](Index k) { return k / 3; });
    }

    [[nodiscard]] bool lacks(Index point) const {
        return slots_[point] == kNone && !triangles_at_[point].empty();
    }

    void set(Index point, const Channels& from, Index vertex) {
        append_copy(values_, from, vertex);
        add_slot(point);
    }

    void spread() {
        for (; spread_count_ < points_.size(); ++spread_count_) {
            const Index point = points_[spread_count_];
            for (const Index t : triangles_at_[point]) {
                const std::array<Index, 3>& corners = triangles_[t].corners;
                for (Index k = 0; k < 3; ++k) {
                    if (slots_[corners[k]] != kNone) continue;
                    const Index third = corners[next_corner(k)] + corners[previous_corner(k)] - point;
                    append_blend(values_, values_, slots_[point],
                                 slots_[slots_[third] == kNone ? point : third], 0.5);
                    add_slot(corners[k]);
                }
            }
        }
    }

    void append_to(Channels& channels, Index point) const { append_copy(channels, values_, slots_[point]); }

private:
    void add_slot(Index point) {
        slots_[point] = count_of(points_);
        points_.push_back(point);
    }

    std::span<const SurfaceTriangle> triangles_;
    Buckets triangles_at_;
    Channels values_;
    std::vector<Index> slots_;
    std::vector<Index> points_;  // These have values, in the order of their slots.
    std::size_t spread_count_ = 0;
};

// A cavity has no outline, so it takes the values of the nearest vertex.
Index nearest_vertex(const ShapeData& model, Index shell, const glm::vec3& point) {
    const std::span<const Vertex> vertices = model.shells[shell].vertices.of(model.mesh.vertices);
    const auto distance_of = [&](const Vertex& vertex) { return glm::distance(vertex.position, point); };
    return static_cast<Index>(&*std::ranges::min_element(vertices, {}, distance_of) -
                              model.mesh.vertices.data());
}

// The plane onto which a face of the tool is projected for its UVs.
struct Chart {
    glm::dvec3 normal{0.0};
    Index number = 0;
};

// A flat face gets the UVs that a plane's cap would have there. A curved one is projected along an axis, so
// that neighbours mostly agree.
Chart chart_of(const Mesh& tool, Index face) {
    constexpr Index kFlat = 6;
    const auto [a, b, c] = tool.triangles[face].corners;
    const std::array normals{tool.vertices[a].normal, tool.vertices[b].normal, tool.vertices[c].normal};
    if (normals[0] == normals[1] && normals[1] == normals[2]) return {normals[0], kFlat};
    const glm::vec3 facing = normals[0] + normals[1] + normals[2];
    const int axis = largest_axis(glm::abs(facing));
    return {glm::dmat3(1.0)[axis], static_cast<Index>(facing[axis] < 0.0F ? 3 + axis : axis)};
}

// Makes the newest vertex's tangents follow its u.
void set_cap_tangents(Channels& channels, const CapUvs& uvs, const Chart& chart, const glm::dvec3& normal) {
    const glm::dvec3 across = uvs.tangent();
    const glm::dvec3 tangent =
        normalize_or(across - normal * glm::dot(normal, across), perpendicular(normal));
    const glm::vec4 values(tangent, glm::dot(normal, chart.normal) < 0.0 ? -1.0F : 1.0F);
    for (Channel& channel : channels) {
        if (channel.kind == ChannelKind::Tangent)
            std::ranges::copy(std::array{values.x, values.y, values.z, values.w}, channel.values.end() - 4);
    }
}

// Returns a triangle's area, less a band along its edges that is far wider than rounding.
float wide_area_of(const Corners& corners, double tolerance) {
    constexpr double kBandInTolerances = 64.0;
    const double extent =
        max_component(glm::abs(corners[1] - corners[0]) + glm::abs(corners[2] - corners[0]));
    const double area =
        max_component(glm::abs(area_vector(corners))) - kBandInTolerances * tolerance * extent;
    return static_cast<float>(std::max(area, 0.0) / (tolerance * tolerance));
}

}  // namespace

FaceBuilder::FaceBuilder(const ShapeData& model, Index solid, FlatFaces& faces,
                         std::span<const glm::vec3> points, CutGeometry& geometry)
    : model_(&model),
      solid_(solid),
      faces_(&faces),
      points_(points),
      geometry_(&geometry),
      first_triangle_(count_of(geometry.triangles)),
      skin_vertices_(256),
      blends_(128),
      vertex_at_point_(points.size(), kNone) {}

// A point of the tool that lies on the model's surface can be a rounding step beyond the model's reach.
Index FaceBuilder::add_vertex(Vertex vertex, Index point) {
    vertex.position = glm::clamp(points_[point], -model_->source_info.reach, model_->source_info.reach);
    return geometry_->add_skin_vertex(vertex, solid_);
}

Index FaceBuilder::skin_vertex(Index face, Index point) {
    if (const Index known = skin_vertices_.find({face, point}); known != kNone) return known;
    const VertexBlend blend = faces_->blend_at(face, points_[point]);
    const auto [a, b, c] = blend.vertices;
    const Index vertex = blends_.insert({point, a, b, c}, geometry_->next_vertex());
    if (vertex == geometry_->next_vertex()) {
        vertex_at_point_[point] = add_vertex(faces_->vertex_of(blend), point);
        append_blend(geometry_->channels, model_->channels, blend.vertices, blend.weights);
    }
    return skin_vertices_.insert({face, point}, vertex);
}

void FaceBuilder::add_face(const std::array<Index, 3>& vertices, const std::array<Index, 3>& points,
                           Triangle blank, const Face& face, Index flat_face) {
    const Index number = count_of(geometry_->faces);
    std::array<Index, 3> numbers = points;
    for (Index k = 0; k < 3; ++k) {
        if (geometry_->is_new_vertex(vertices[k])) {
            numbers[k] = count_of(points_) + (*geometry_)[vertices[k]].point;
        } else {
            geometry_->faces_at_vertices.emplace_back(number, vertices[k]);
        }
    }
    geometry_->faces.push_back(face);
    geometry_->add_triangle(vertices, blank.material, blank.flags & ~unsigned{flag::kDiagonals}, number);
    corner_numbers_.push_back(numbers);
    flat_faces_.push_back(flat_face);
}

void FaceBuilder::add_skin(const SurfaceTriangle& triangle, Index region) {
    const auto [a, b, c] = triangle.corners;
    const Triangle& source = model_->mesh.triangles[triangle.face];
    add_face({skin_vertex(triangle.face, a), skin_vertex(triangle.face, b), skin_vertex(triangle.face, c)},
             triangle.corners, source, {region, source.corners[0]}, triangle.face);
}

void FaceBuilder::add_caps(std::span<const SurfaceTriangle> triangles, const Mesh& tool,
                           FlatFaces& tool_faces, const CapOptions& options,
                           const std::array<bool, 2>& is_wanted) {
    std::optional<CapValues> values;
    if (!model_->channels.empty()) {
        values.emplace(triangles, model_->channels, count_of(points_));
        for (Index point = 0; point < points_.size(); ++point) {
            if (vertex_at_point_[point] != kNone && values->lacks(point))
                values->set(point, geometry_->channels,
                            vertex_at_point_[point] - geometry_->first_new_vertex);
        }
        for (Index point = 0; point < points_.size(); ++point) {
            values->spread();
            if (values->lacks(point))
                values->set(point, model_->channels, nearest_vertex(*model_, solid_, points_[point]));
        }
        values->spread();
    }
    // Each vertex is made for each wanted region in turn, the outside's first.
    IndexMap<5> shared(triangles.size());
    const auto first_vertex = [&](Index face, const Chart& chart, Index point) {
        const VertexBlend blend = tool_faces.blend_at(face, points_[point]);
        const auto [a, b, c] = blend.vertices;
        const Index first = shared.insert({point, a, b, c, chart.number}, geometry_->next_vertex());
        if (first != geometry_->next_vertex()) return first;
        const CapUvs uvs(model_->source_info, chart.normal, options.uv_length);
        const glm::vec3 normal = tool_faces.vertex_of(blend).normal;
        for (const Index region : {kOutside, kInside}) {
            if (!is_wanted[region]) continue;
            add_vertex({{}, region == kOutside ? -normal : normal, uvs(points_[point])}, point);
            if (!values) continue;
            values->append_to(geometry_->channels, point);
            set_cap_tangents(geometry_->channels, uvs, chart, geometry_->vertices.back().vertex.normal);
        }
        return first;
    };
    const Triangle blank{{}, options.material, flag::cut_number(geometry_->cut_number)};
    for (const auto& [points, face, source] : triangles) {
        const auto [p, q, r] = points;
        const Chart chart = chart_of(tool, face);
        const auto [a, b, c] = std::array{first_vertex(face, chart, p), first_vertex(face, chart, q),
                                          first_vertex(face, chart, r)};
        Face cap{kOutside, kNone, 0.0F,
                 wide_area_of({points_[p], points_[q], points_[r]}, model_->source_info.tolerance)};
        // The tool's faces get numbers that none of the model's has.
        if (is_wanted[kOutside]) add_face({c, b, a}, {r, q, p}, blank, cap, ~face);
        cap.region = kInside;
        const Index shift = is_wanted[kOutside] ? 1 : 0;
        if (is_wanted[kInside]) add_face({a + shift, b + shift, c + shift}, points, blank, cap, ~face);
    }
}

// Where two parts touch along an edge, each face joins the one across its own wedge of material.
void FaceBuilder::join_round_edge(std::span<const HalfEdge> half_edges) {
    const auto triangle_at = [&](HalfEdge half) -> const CutTriangle& {
        return geometry_->triangles[first_triangle_ + triangle_of(half)];
    };
    const auto join = [&](HalfEdge a, HalfEdge b) {
        geometry_->joined_faces.emplace_back(triangle_at(a).face, triangle_at(b).face);
    };
    if (half_edges.size() == 2 || model_->shells[solid_].kind == ShellKind::Sheet) {
        for (const HalfEdge half : half_edges.subspan(1)) join(half_edges[0], half);
        return;
    }
    const auto number_at = [&](HalfEdge half) { return corner_numbers_[triangle_of(half)][half % 3]; };
    const auto position_at = [&](HalfEdge half) {
        return geometry_->position(model_->mesh, triangle_at(half).triangle.corners[half % 3]);
    };
    const std::vector<FaceAtEdge> faces = sort_round_edge(half_edges, position_at, [&](HalfEdge half) {
        return number_at(half) < number_at(next_half_edge(half));
    });
    pair_brackets(
        faces, [](const FaceAtEdge& face) { return face.opens; },
        [&](const FaceAtEdge& a, const FaceAtEdge& b) { join(a.half, b.half); });
}

void FaceBuilder::join_faces() {
    const std::span<CutTriangle> triangles = std::span(geometry_->triangles).subspan(first_triangle_);
    const Index count = 3 * count_of(triangles);
    IndexMap<3> edges(count / 2 + count / 8);
    std::vector<Index> edge_of;
    append_each(edge_of, count, [&](HalfEdge half) {
        const std::array<Index, 3>& numbers = corner_numbers_[triangle_of(half)];
        const auto [low, high] = std::minmax(numbers[half % 3], numbers[next_corner(half % 3)]);
        return edges.intern({low, high, geometry_->faces[triangles[triangle_of(half)].face].region});
    });
    const Buckets half_edges(edges.size(), count, [&](HalfEdge half) { return edge_of[half]; });
    for (Index e = 0; e < edges.size(); ++e) {
        const std::span<const HalfEdge> halves = half_edges[e];
        if (halves.size() > 1) join_round_edge(halves);
        const std::array<Index, 3>& corners = triangles[triangle_of(halves[0])].triangle.corners;
        const bool is_diagonal =
            halves.size() == 1
                ? faces_->is_diagonal(corners[halves[0] % 3], corners[next_corner(halves[0] % 3)])
                : halves.size() == 2 &&
                      flat_faces_[triangle_of(halves[0])] == flat_faces_[triangle_of(halves[1])];
        for (const HalfEdge half : is_diagonal ? halves : halves.first(0))
            triangles[triangle_of(half)].triangle.flags |= flag::diagonal(half % 3);
    }
}

}  // namespace kerf
