// Moves a shape's vertices without repairing it again: to given positions, or by linear blend skinning.
#include "kerf/skin.hpp"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <string>

#include "library/geometry/channel_values.hpp"
#include "library/shape/contacts.hpp"

namespace kerf {
namespace {

constexpr const char* kBindPositions = "bind position";

void require_one_per_vertex(std::size_t count, const char* what, const Mesh& mesh) {
    if (count == mesh.vertices.size()) return;
    throw Error("there are " + std::to_string(count) + " " + what + " for " +
                std::to_string(mesh.vertices.size()) + " vertices");
}

// The vertices of a seam all follow one of them, so the surface stays closed.
void move_vertices(std::span<const glm::vec3> positions, ShapeData& shape) {
    for (Index v = 0; v < positions.size(); ++v) shape.mesh.vertices[v].position = positions[shape.welds[v]];
    validate_vertices(shape.mesh);
    // Faces that were flat need not be so any more.
    for (Triangle& triangle : shape.mesh.triangles)
        triangle.flags &= static_cast<std::uint16_t>(~flag::kDiagonals);
    fit_blocks(shape);
    Box reached = bounds_of(shape.mesh);
    reached.add(shape.source_info.bounds);
    shape.source_info.tolerance = tolerance_for(reached);
    shape.source_info.reach = reached.max_abs_coordinate();
}

// The blended matrix of one vertex.
struct SkinMatrix {
    glm::dmat4 matrix{1.0};

    [[nodiscard]] glm::vec3 apply(const glm::vec3& point) const { return matrix * glm::dvec4(point, 1.0); }

    // A joint that is scaled to nothing, or two that are twisted half a turn apart, flatten space. That
    // cannot be undone.
    [[nodiscard]] bool is_invertible() const {
        constexpr double kLeastRelativeVolume = 1e-4;
        const glm::dmat3 linear(matrix);
        const double longest =
            std::max({glm::length(linear[0]), glm::length(linear[1]), glm::length(linear[2])});
        return std::abs(glm::determinant(linear)) > kLeastRelativeVolume * longest * longest * longest;
    }
};

class Skin {
public:
    Skin(const Channels& channels, std::span<const glm::mat4> matrices) : matrices_(matrices) {
        const auto found = std::ranges::find(channels, ChannelKind::Joints, &Channel::kind);
        if (found == channels.end()) throw Error("the shape has no channel of joints and weights");
        joints_ = &*found;
        for (std::size_t joint = 0; joint < matrices.size(); ++joint) {
            const glm::dmat4 matrix = matrices[joint];
            if (!std::isfinite(glm::length(matrix * glm::dvec4(1.0))))
                throw Error("the matrix of joint " + std::to_string(joint) + " is not finite");
        }
    }

    [[nodiscard]] SkinMatrix at(Index vertex) const {
        const std::span<const float> values = values_at(*joints_, vertex);
        glm::dmat4 sum(0.0);
        double total = 0.0;
        for (std::size_t k = 0; k < 4; ++k) {
            const auto joint = static_cast<std::size_t>(values[k]);
            const auto weight = static_cast<double>(values[4 + k]);
            if (weight == 0.0) continue;
            if (joint >= matrices_.size())
                throw Error("vertex " + std::to_string(vertex) + ": joint " + std::to_string(joint) +
                            " is out of range for " + std::to_string(matrices_.size()) + " matrices");
            sum += weight * glm::dmat4(matrices_[joint]);
            total += weight;
        }
        return total > 0.0 ? SkinMatrix{sum * (1.0 / total)} : SkinMatrix();
    }

private:
    const Channel* joints_ = nullptr;
    std::span<const glm::mat4> matrices_;
};

// Turns each normal, direction and tangent by its vertex's matrix, or by the inverse.
void turn_directions(const Skin& skin, bool backward, ShapeData& shape) {
    for (Index v = 0; v < shape.mesh.vertices.size(); ++v) {
        const SkinMatrix blended = skin.at(v);
        if (!blended.is_invertible()) continue;
        const glm::dmat3 forward(blended.matrix);
        const glm::dmat3 inverse = glm::inverse(forward);
        glm::vec3& normal = shape.mesh.vertices[v].normal;
        normal = glm::normalize(glm::dvec3(normal) * (backward ? forward : inverse));
        transform_directions(shape.channels, v, backward ? inverse : forward);
    }
}

}  // namespace

Shape Shape::with_positions(std::span<const glm::vec3> positions, std::span<const glm::vec3> normals) const {
    require_one_per_vertex(positions.size(), "positions", mesh());
    if (!normals.empty()) require_one_per_vertex(normals.size(), "normals", mesh());
    ShapeData moved = ShapeData::of(*this);
    for (std::size_t v = 0; v < normals.size(); ++v) {
        glm::vec3& normal = moved.mesh.vertices[v].normal;
        if (normals[v] != glm::vec3(0.0F)) normal = glm::normalize(glm::dvec3(normals[v]));
    }
    move_vertices(positions, moved);
    return std::move(moved).finish();
}

Shape pose(const Shape& shape, std::span<const glm::mat4> joint_matrices) {
    const ShapeData& bind = ShapeData::of(shape);
    const Skin skin(bind.channels, joint_matrices);
    Channel bind_positions{kBindPositions, ChannelKind::Linear, 3, {}};
    std::vector<glm::vec3> positions;
    for (const Vertex& vertex : bind.mesh.vertices) {
        positions.push_back(skin.at(count_of(positions)).apply(vertex.position));
        bind_positions.values.insert(bind_positions.values.end(),
                                     {vertex.position.x, vertex.position.y, vertex.position.z});
    }
    ShapeData posed = bind;
    move_vertices(positions, posed);
    refresh_contacts(posed);
    turn_directions(skin, false, posed);
    posed.channels.push_back(std::move(bind_positions));
    return std::move(posed).finish();
}

Shape unpose(const Shape& shape, std::span<const glm::mat4> joint_matrices) {
    const ShapeData& posed = ShapeData::of(shape);
    if (posed.channels.empty() || posed.channels.back().name != kBindPositions ||
        posed.channels.back().width != 3)
        throw Error("the shape does not come from pose(), so it has no bind positions");
    const Skin skin(posed.channels, joint_matrices);
    std::vector<glm::vec3> positions;
    for (Index v = 0; v < posed.mesh.vertices.size(); ++v) {
        // A cut has blended the bind position, but skinning a blend differs from blending skinned positions.
        // The inverse matrix takes that error back. It is exactly zero for the model's own vertices.
        const std::span<const float> values = values_at(posed.channels.back(), v);
        glm::vec3& position = positions.emplace_back(values[0], values[1], values[2]);
        const SkinMatrix blended = skin.at(v);
        const glm::dvec3 error = posed.mesh.vertices[v].position - blended.apply(position);
        if (error != glm::dvec3(0.0) && blended.is_invertible())
            position = glm::dvec3(position) + glm::inverse(glm::dmat3(blended.matrix)) * error;
    }
    ShapeData bind = posed;
    move_vertices(positions, bind);
    turn_directions(skin, true, bind);
    bind.channels.pop_back();
    return std::move(bind).finish();
}

}  // namespace kerf
