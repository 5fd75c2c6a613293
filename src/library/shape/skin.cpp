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

void forget_diagonals(Mesh& mesh) {
    for (Triangle& triangle : mesh.triangles) triangle.flags &= static_cast<std::uint16_t>(~flag::kDiagonals);
}

// The vertices of a seam all follow one of them, so the surface stays closed.
void move_vertices(std::span<const glm::vec3> positions, ShapeData& shape) {
    for (Index v = 0; v < positions.size(); ++v) shape.mesh.vertices[v].position = positions[shape.welds[v]];
    validate_vertices(shape.mesh);
    forget_diagonals(shape.mesh);  // Faces that were flat need not be so any more.
    fit_blocks(shape);
    Box reached = bounds_of(shape.mesh);
    reached.add(shape.source_info.bounds);
    shape.source_info.tolerance = tolerance_for(reached);
    shape.source_info.reach = reached.max_abs_coordinate();
}

// The blended matrix of one vertex.
struct SkinMatrix {
    SkinMatrix() = default;
    explicit SkinMatrix(const glm::dmat4& blended) : linear(blended), offset(blended[3]) {
        // A joint that is scaled to nothing, or two that are twisted half a turn apart, flatten space. That
        // cannot be undone.
        constexpr double kLeastRelativeVolume = 1e-4;
        const double longest =
            std::sqrt(std::max({glm::dot(linear[0], linear[0]), glm::dot(linear[1], linear[1]),
                                glm::dot(linear[2], linear[2])}));
        is_invertible =
            std::abs(glm::determinant(linear)) > kLeastRelativeVolume * longest * longest * longest;
        if (is_invertible) inverse = glm::inverse(linear);
    }

    [[nodiscard]] glm::vec3 apply(const glm::vec3& point) const {
        return linear * glm::dvec3(point) + offset;
    }

    // Turns a vertex's normal, directions and tangents by the matrix, or by its inverse.
    void turn(Index vertex, bool backward, bool has_directions, ShapeData& shape) const {
        if (!is_invertible) return;
        glm::vec3& normal = shape.mesh.vertices[vertex].normal;
        normal = glm::normalize(glm::dvec3(normal) * (backward ? linear : inverse));
        if (has_directions) transform_directions(shape.channels, vertex, backward ? inverse : linear);
    }

    glm::dmat3 linear{1.0};
    glm::dvec3 offset{0.0};
    glm::dmat3 inverse{1.0};
    bool is_invertible = true;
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

    // Neighbouring vertices often have the same weights, and then share the matrix.
    [[nodiscard]] const SkinMatrix& at(Index vertex) {
        const std::span<const float> values = values_at(*joints_, vertex);
        if (!std::ranges::equal(values, std::exchange(latest_values_, values)))
            latest_ = blend(values, vertex);
        return latest_;
    }

private:
    [[nodiscard]] SkinMatrix blend(std::span<const float> values, Index vertex) const {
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

    std::span<const float> latest_values_;
    SkinMatrix latest_;
    const Channel* joints_ = nullptr;
    std::span<const glm::mat4> matrices_;
};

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
    refresh_contacts(moved);
    return std::move(moved).finish();
}

Shape Shape::with_channels(Channels channels) const {
    validate(channels, mesh().vertices.size());
    ShapeData changed = ShapeData::of(*this);
    changed.channels = std::move(channels);
    // A diagonal promises that all values are linear across its face, which the new ones need not be.
    forget_diagonals(changed.mesh);
    return std::move(changed).finish();
}

Shape pose(const Shape& shape, std::span<const glm::mat4> joint_matrices) {
    const ShapeData& bind = ShapeData::of(shape);
    Skin skin(bind.channels, joint_matrices);
    ShapeData posed = bind;
    const bool has_directions = std::ranges::any_of(bind.channels, is_direction);
    std::vector<glm::vec3> positions(bind.mesh.vertices.size());
    Channel bind_positions{kBindPositions, ChannelKind::Linear, 3, std::vector<float>(3 * positions.size())};
    for (Index v = 0; v < positions.size(); ++v) {
        const glm::vec3& position = bind.mesh.vertices[v].position;
        std::ranges::copy(std::array{position.x, position.y, position.z},
                          &bind_positions.values[3 * std::size_t{v}]);
        const SkinMatrix& blended = skin.at(v);
        positions[v] = blended.apply(position);
        blended.turn(v, false, has_directions, posed);
    }
    move_vertices(positions, posed);
    refresh_contacts(posed);
    posed.channels.push_back(std::move(bind_positions));
    return std::move(posed).finish();
}

Shape unpose(const Shape& shape, std::span<const glm::mat4> joint_matrices) {
    const ShapeData& posed = ShapeData::of(shape);
    if (posed.channels.empty() || posed.channels.back().name != kBindPositions ||
        posed.channels.back().width != 3)
        throw Error("the shape does not come from pose(), so it has no bind positions");
    Skin skin(posed.channels, joint_matrices);
    ShapeData bind = posed;
    bind.channels.pop_back();
    const bool has_directions = std::ranges::any_of(bind.channels, is_direction);
    std::vector<glm::vec3> positions(posed.mesh.vertices.size());
    for (Index v = 0; v < positions.size(); ++v) {
        // A cut has blended the bind position, but skinning a blend differs from blending skinned positions.
        // The inverse matrix takes that error back. It is exactly zero for the model's own vertices.
        const std::span<const float> values = values_at(posed.channels.back(), v);
        positions[v] = {values[0], values[1], values[2]};
        const SkinMatrix& blended = skin.at(v);
        const glm::dvec3 error = posed.mesh.vertices[v].position - blended.apply(positions[v]);
        if (error != glm::dvec3(0.0) && blended.is_invertible)
            positions[v] = glm::dvec3(positions[v]) + blended.inverse * error;
        blended.turn(v, true, has_directions, bind);
    }
    move_vertices(positions, bind);
    return std::move(bind).finish();
}

}  // namespace kerf
