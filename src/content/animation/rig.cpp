#include "content/animation/rig.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include "content/materials/model_channels.hpp"
#include "library/geometry/channel_values.hpp"

namespace kerf {
namespace {

void add_morph(const RigPart& part, const MorphTarget& target, float weight, PosedMesh& posed) {
    const std::span<Vertex> vertices = std::span(posed.mesh.vertices).subspan(part.first_vertex);
    for (std::size_t v = 0; v < target.positions.size(); ++v)
        vertices[v].position += weight * target.positions[v];
    for (std::size_t v = 0; v < target.normals.size(); ++v) vertices[v].normal += weight * target.normals[v];
    for (Channel& channel : posed.channels) {
        if (channel.name != kTangentChannel) continue;
        for (std::size_t k = 0; k < 3 * target.tangents.size(); ++k)
            channel.values[4 * (part.first_vertex + k / 3) + k % 3] +=
                weight * target.tangents[k / 3][static_cast<int>(k % 3)];
    }
}

// This is linear blend skinning. Files round their weights, so these are scaled to add up to one.
glm::dmat4 blend_joint_matrices(std::span<const JointWeight> weights, std::span<const glm::dmat4> joints,
                                const glm::dmat4& without_weights) {
    glm::dmat4 sum(0.0);
    double total = 0.0;
    for (const auto& [joint, weight] : weights) {
        if (weight == 0.0F) continue;
        sum += static_cast<double>(weight) * joints[joint];
        total += static_cast<double>(weight);
    }
    return total > 0.0 ? sum / total : without_weights;
}

void place_part(const RigPart& part, const glm::dmat4& node_to_world, std::span<const glm::dmat4> joints,
                PosedMesh& posed) {
    if (part.weights.empty() && part.targets.empty() && node_to_world == glm::dmat4(1.0)) return;
    Index mirrored = 0;
    for (Index v = part.first_vertex; v < part.end_vertex; ++v) {
        const glm::dmat4 matrix = blend_joint_matrices(part.weights_of(v), joints, node_to_world);
        transform(posed.mesh.vertices[v], matrix);
        transform_directions(posed.channels, v, glm::dmat3(matrix));
        mirrored += glm::determinant(glm::dmat3(matrix)) < 0.0 ? 1U : 0U;
    }
    if (2 * mirrored <= part.end_vertex - part.first_vertex) return;
    for (Index t = part.first_triangle; t < part.end_triangle; ++t)
        std::swap(posed.mesh.triangles[t].corners[1], posed.mesh.triangles[t].corners[2]);
}

PosedMesh pose_with(const Rig& rig, std::span<const RigNode> nodes) {
    const std::vector<glm::dmat4> worlds = rig.world_matrices(nodes);
    std::vector<std::vector<glm::dmat4>> skins;
    for (const std::vector<RigJoint>& joints : rig.skins) {
        skins.emplace_back();
        for (const RigJoint& joint : joints) skins.back().push_back(worlds[joint.node] * joint.inverse_bind);
    }
    PosedMesh posed = rig.bind_pose;
    for (const RigPart& part : rig.parts) {
        const std::vector<double>& weights = nodes[part.node].morph_weights;
        for (std::size_t k = 0; k < std::min(weights.size(), part.targets.size()); ++k) {
            if (weights[k] != 0.0) add_morph(part, part.targets[k], static_cast<float>(weights[k]), posed);
        }
        place_part(part, worlds[part.node],
                   part.skin == kNone ? std::span<const glm::dmat4>() : skins[part.skin], posed);
    }
    return posed;
}

}  // namespace

RigNode RigNode::decomposed(const glm::dmat4& matrix) {
    RigNode node{.translation = matrix[3]};
    glm::dmat3 axes(matrix);
    node.scale = {glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])};
    if (glm::determinant(axes) < 0.0) node.scale.x *= -1.0;
    for (int k = 0; k < 3; ++k) axes[k] = node.scale[k] == 0.0 ? glm::dmat3(1.0)[k] : axes[k] / node.scale[k];
    node.rotation = glm::normalize(glm::quat_cast(axes));
    return node;
}

glm::dmat4 RigNode::to_parent() const {
    if (matrix) return *matrix;
    return glm::scale(glm::translate(glm::dmat4(1.0), translation) * glm::mat4_cast(rotation), scale);
}

void RigNode::set(NodeProperty property, std::span<const double> value) {
    if (property == NodeProperty::MorphWeights) return morph_weights.assign(value.begin(), value.end());
    if (value.size() != (property == NodeProperty::Rotation ? 4U : 3U))
        throw Error("a node's translation or scale needs three numbers, and its rotation four");
    if (property == NodeProperty::Rotation) {
        rotation = glm::normalize(glm::dquat(value[3], value[0], value[1], value[2]));
    } else {
        (property == NodeProperty::Scale ? scale : translation) = {value[0], value[1], value[2]};
    }
    matrix.reset();
}

std::vector<double> RigNode::get(NodeProperty property) const {
    if (property == NodeProperty::MorphWeights) return morph_weights;
    if (property == NodeProperty::Rotation) return {rotation.x, rotation.y, rotation.z, rotation.w};
    const glm::dvec3& vector = property == NodeProperty::Scale ? scale : translation;
    return {vector.x, vector.y, vector.z};
}

std::vector<RigNode> Rig::nodes_at(const Clip& clip, double time) const {
    std::vector<RigNode> moved = nodes;
    for (const KeyframeCurve& curve : clip.curves) moved[curve.node].set(curve.property, curve.at(time));
    return moved;
}

std::vector<glm::dmat4> Rig::world_matrices(std::span<const RigNode> posed_nodes) const {
    const glm::dmat4 to_model = glm::translate(glm::dmat4(1.0), -origin);
    std::vector<glm::dmat4> matrices;
    matrices.reserve(posed_nodes.size());
    for (const RigNode& node : posed_nodes)
        matrices.push_back((node.parent == kNone ? to_model : matrices[node.parent]) * node.to_parent());
    return matrices;
}

PosedMesh Rig::rest_pose() const {
    return pose_with(*this, nodes);
}

PosedMesh Rig::pose_at(const Clip& clip, double time) const {
    return pose_with(*this, nodes_at(clip, time));
}

std::vector<Index> Rig::leading_nodes() const {
    std::vector<Index> leaders(bind_pose.mesh.vertices.size());
    for (const RigPart& part : parts) {
        for (Index v = part.first_vertex; v < part.end_vertex; ++v) {
            const std::span<const JointWeight> weights = part.weights_of(v);
            leaders[v] =
                weights.empty()
                    ? part.node
                    : skins[part.skin][std::ranges::max(weights, {}, &JointWeight::weight).joint].node;
        }
    }
    return leaders;
}

std::vector<RigJoint> Rig::all_joints() const {
    std::vector<RigJoint> joints;
    for (const std::vector<RigJoint>& skin : skins) joints.insert(joints.end(), skin.begin(), skin.end());
    for (Index node = 0; node < nodes.size(); ++node) joints.push_back({node});
    return joints;
}

void Rig::add_joints_channel() {
    std::vector<Index> first_joints{0};
    for (const std::vector<RigJoint>& skin : skins)
        first_joints.push_back(first_joints.back() + count_of(skin));
    if (first_joints.back() + nodes.size() > std::numeric_limits<std::uint16_t>::max()) return;
    Channel& channel = bind_pose.channels.emplace_back(Channel{
        kJointsChannel, ChannelKind::Joints, 8, std::vector<float>(8 * bind_pose.mesh.vertices.size())});
    for (const RigPart& part : parts) {
        for (Index v = part.first_vertex; v < part.end_vertex; ++v) {
            std::array<JointWeight, 4> strongest{};
            std::ranges::partial_sort_copy(part.weights_of(v), strongest, std::ranges::greater(),
                                           &JointWeight::weight, &JointWeight::weight);
            const bool is_rigid = strongest[0].weight == 0.0F;
            if (is_rigid) strongest[0] = {part.node, 1.0F};
            const Index first = is_rigid ? first_joints.back() : first_joints[part.skin];
            const float total =
                strongest[0].weight + strongest[1].weight + strongest[2].weight + strongest[3].weight;
            for (std::size_t k = 0; k < 4 && strongest[k].weight > 0.0F; ++k) {
                channel.values[8 * std::size_t{v} + k] = static_cast<float>(first + strongest[k].joint);
                channel.values[8 * std::size_t{v} + 4 + k] = strongest[k].weight / total;
            }
        }
    }
}

}  // namespace kerf
