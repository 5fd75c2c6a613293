#include "simulation/scene/posed_shape.hpp"

#include "library/geometry/channel_values.hpp"
#include "library/geometry/index_map.hpp"

namespace kerf {
namespace {

// Repair moves a vertex only onto another, so each vertex of a shape lies where one of the file's does.
class SourceFinder {
public:
    explicit SourceFinder(const Mesh& rest)
        : rest_(&rest), latest_(rest.vertices.size()), earlier_(rest.vertices.size()) {
        for (Index v = 0; v < rest.vertices.size(); ++v) {
            const Index before = std::exchange(latest_.insert(position_key(rest.vertices[v].position), v), v);
            earlier_[v] = before == v ? kNone : before;
        }
    }

    [[nodiscard]] bool stay_together(const Mesh& posed, double tolerance) const {
        for (Index v = 0; v < earlier_.size(); ++v) {
            if (earlier_[v] != kNone &&
                glm::distance(posed.vertices[v].position, posed.vertices[earlier_[v]].position) > tolerance)
                return false;
        }
        return true;
    }

    // Returns a vertex of the file at the same position, or kNone. One with the same normal and UVs is
    // preferred.
    [[nodiscard]] Index source_of(const Vertex& vertex) const {
        const Index any = latest_.find(position_key(vertex.position));
        for (Index v = any; v != kNone; v = earlier_[v]) {
            if (has_same_normal(vertex, v) && rest_->vertices[v].uv == vertex.uv) return v;
        }
        return any;
    }

    [[nodiscard]] bool has_same_normal(const Vertex& vertex, Index source) const {
        constexpr float kLeastCosine = 0.9999F;
        return glm::dot(rest_->vertices[source].normal, vertex.normal) > kLeastCosine;
    }

private:
    const Mesh* rest_;
    IndexMap<3> latest_;
    std::vector<Index> earlier_;  // The vertices at one position form a linked list.
};

glm::dmat3 axes_of(const Corners& corners) {
    const glm::dvec3 along = normalize_or(corners[1] - corners[0], glm::dvec3(0.0));
    const glm::dvec3 normal = normalize_or(area_vector(corners), glm::dvec3(0.0));
    return {along, glm::cross(normal, along), normal};
}

// A normal that repair has made is still zero here. It turns as one of its triangles does. Returns false if a
// triangle has shrunk to a point.
bool turn_other_normals(const Mesh& rest, std::span<const glm::vec3> positions,
                        std::span<glm::vec3> normals) {
    for (const Triangle& triangle : rest.triangles) {
        const auto [a, b, c] = triangle.corners;
        if (positions[a] == positions[b] && positions[b] == positions[c]) return false;
        for (const Index v : triangle.corners) {
            if (normals[v] != glm::vec3(0.0F)) continue;
            const glm::dvec3 in_triangle =
                glm::dvec3(rest.vertices[v].normal) * axes_of(corners_of(rest, triangle));
            normals[v] = axes_of({positions[a], positions[b], positions[c]}) * in_triangle;
        }
    }
    return true;
}

}  // namespace

std::optional<Shape> move_into_pose(const Shape& shape, const Mesh& rest, const PosedMesh& posed) {
    const SourceFinder finder(rest);
    if (!std::ranges::equal(rest.triangles, posed.mesh.triangles, {}, &Triangle::corners,
                            &Triangle::corners) ||
        !finder.stay_together(posed.mesh, crack_width_for(bounds_of(posed.mesh))))
        return std::nullopt;
    const std::vector<Vertex>& vertices = shape.mesh().vertices;
    std::vector<Index> sources(vertices.size());
    std::vector<glm::vec3> positions(vertices.size());
    std::vector<glm::vec3> normals(vertices.size());
    for (Index v = 0; v < vertices.size(); ++v) {
        const Index source = sources[v] = finder.source_of(vertices[v]);
        if (source == kNone) return std::nullopt;
        positions[v] = posed.mesh.vertices[source].position;
        if (finder.has_same_normal(vertices[v], source)) normals[v] = posed.mesh.vertices[source].normal;
    }
    if (!turn_other_normals(shape.mesh(), positions, normals)) return std::nullopt;
    // Only directions change with the pose. The shape's own values are kept for the rest, as it knows their
    // seams.
    Channels channels = empty_like(posed.channels);
    append_copies(channels, posed.channels, sources);
    for (std::size_t c = 0; c < shape.channels().size(); ++c) {
        if (!is_direction(channels[c])) channels[c] = shape.channels()[c];
    }
    return shape.with_channels(std::move(channels)).with_positions(positions, normals);
}

}  // namespace kerf
