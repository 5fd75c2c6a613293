#include "io/export/glb_skeleton.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include "library/geometry/channel_values.hpp"
#include "library/geometry/index_map.hpp"

namespace kerf {
namespace {

// A part that is scaled to nothing cannot be taken back, and stays where it is.
glm::dmat4 inverse_if_any(const glm::dmat4& matrix) {
    const glm::dmat4 inverse = glm::inverse(matrix);
    return glm::length(inverse * glm::dvec4(1.0)) < 1e15 ? inverse : glm::dmat4(1.0);
}

// Each skin and each rigid part has a bind pose in coordinates of its own. This returns Rig::all_joints()
// with matrices that bind them all where they lie at rest, so that the pieces look right without their skin
// too.
std::vector<RigJoint> joints_bound_at_rest(const Rig& rig, const glm::dmat4& placement) {
    const std::vector<glm::dmat4> at_rest = rig.world_matrices(rig.nodes);
    std::vector<RigJoint> joints = rig.all_joints();
    std::span<RigJoint> rest = joints;
    for (std::size_t skin = 0; !rest.empty(); ++skin) {
        const std::size_t count = skin < rig.skins.size() ? rig.skins[skin].size() : 1;
        const glm::dmat4 to_own = inverse_if_any(placement * at_rest[rest[0].node] * rest[0].inverse_bind);
        for (RigJoint& joint : rest.first(count)) joint.inverse_bind *= to_own;
        rest = rest.subspan(count);
    }
    return joints;
}

std::vector<bool> find_followed_joints(std::span<const ExportedModel> pieces, std::size_t joint_count) {
    std::vector<bool> is_followed(joint_count);
    for (const ExportedModel& piece : pieces) {
        const std::vector<float>& values = find_channel(piece.model.channels, kJointsChannel)->values;
        for (std::size_t at = 0; at < values.size(); ++at) {
            if (at % 8 < 4 && values[at + 4] > 0.0F)
                is_followed.at(static_cast<std::size_t>(values[at])) = true;
        }
    }
    return is_followed;
}

// Returns the model's node for each of the rig's. Those that are wanted are written, and all their ancestors.
std::vector<int> add_posed_nodes(const Rig& rig, std::span<const RigNode> posed, std::vector<bool> is_wanted,
                                 int root, tinygltf::Model& model) {
    for (std::size_t n = posed.size(); n-- > 0;) {
        if (is_wanted[n] && posed[n].parent != kNone) is_wanted[posed[n].parent] = true;
    }
    std::vector<bool> is_animated(posed.size());
    for (const Clip& clip : rig.clips) {
        for (const KeyframeCurve& curve : clip.curves) is_animated[curve.node] = true;
    }
    std::vector<int> nodes(posed.size(), -1);
    for (std::size_t n = 0; n < posed.size(); ++n) {
        if (!is_wanted[n]) continue;
        // glTF animates no node that has a matrix.
        RigNode node = posed[n].matrix && is_animated[n] ? RigNode::decomposed(*posed[n].matrix) : posed[n];
        node.name = posed[n].name;
        node.morph_weights.clear();
        nodes[n] = add_node(model, node, posed[n].parent == kNone ? root : nodes[posed[n].parent]);
    }
    return nodes;
}

bool are_alike(const glm::dmat4& a, const glm::dmat4& b) {
    constexpr double kSlack = 1e-5;
    double size = 0.0;
    double difference = 0.0;
    for (int k = 0; k < 4; ++k) {
        size += glm::length(glm::dvec3(a[k]));
        difference += glm::distance(a[k], b[k]);
    }
    return difference <= kSlack * size;
}

// Returns a vertex's four joints and weights as glTF wants them: each joint once, the strongest first, and
// weights that add up to one.
std::array<JointWeight, 4> renumbered(std::span<const float> values, std::span<const Index> numbers) {
    std::array<JointWeight, 4> weights{};
    const float total = values[4] + values[5] + values[6] + values[7];
    if (total <= 0.0F) return {{{0, 1.0F}}};
    for (std::size_t k = 0; k < 4; ++k) {
        if (values[4 + k] == 0.0F) continue;
        const Index joint = numbers[static_cast<std::size_t>(values[k])];
        JointWeight& slot = *std::ranges::find_if(
            weights, [&](const JointWeight& each) { return each.joint == joint || each.weight == 0.0F; });
        slot = {joint, slot.weight + values[4 + k] / total};
    }
    std::ranges::stable_sort(weights, std::ranges::greater(), &JointWeight::weight);
    return weights;
}

bool are_alike(const std::array<JointWeight, 4>& a, const std::array<JointWeight, 4>& b) {
    constexpr float kLeastShared = 0.999F;
    float shared = 0.0F;
    for (const JointWeight& mine : a) {
        for (const JointWeight& other : b)
            shared += mine.joint == other.joint ? std::min(mine.weight, other.weight) : 0.0F;
    }
    return shared > kLeastShared;
}

}  // namespace

bool has_skin(const Model& model) {
    const Channel* joints = find_channel(model.channels, kJointsChannel);
    return model.rig && joints != nullptr && joints->kind == ChannelKind::Joints;
}

GltfSkeleton::GltfSkeleton(std::span<const ExportedModel> pieces, bool is_whole, tinygltf::Model& model) {
    const auto& [first, placement, name] = pieces.front();
    const Rig& rig = *first.rig;
    const std::vector<RigJoint> joints = joints_bound_at_rest(rig, placement);
    std::vector<bool> is_listed = find_followed_joints(pieces, joints.size());
    if (is_whole) std::fill_n(is_listed.begin(), joints.size() - rig.nodes.size(), true);
    std::vector<bool> is_wanted(rig.nodes.size());
    for (std::size_t n = 0; n < rig.nodes.size(); ++n) is_wanted[n] = is_whole && !rig.nodes[n].name.empty();
    for (std::size_t j = 0; j < joints.size(); ++j)
        is_wanted[joints[j].node] = is_wanted[joints[j].node] || is_listed[j];

    const std::vector<RigNode> posed =
        first.pose.clip.empty() ? rig.nodes
                                : rig.nodes_at(find_clip(rig.clips, first.pose.clip), first.pose.time);
    const glm::dmat4 to_file =
        glm::translate(glm::dmat4(1.0), first.space.origin) * glm::translate(placement, -rig.origin);
    const int root =
        add_node(model, {.matrix = to_file, .name = is_whole ? "skeleton" : name + " skeleton"}, -1);
    nodes_ = add_posed_nodes(rig, posed, std::move(is_wanted), root, model);

    // A skin lists a node only once. So one that is bound in a second way gets a child, which stands in for
    // it.
    const std::vector<glm::dmat4> worlds = rig.world_matrices(posed);
    std::vector<RigJoint> listed;
    std::map<Index, Index> number_of_node;
    numbers_.resize(joints.size());
    for (std::size_t j = 0; j < joints.size(); ++j) {
        if (!is_listed[j]) continue;
        const auto& [node, inverse_bind] = joints[j];
        const auto [known, is_new] = number_of_node.try_emplace(node, count_of(listed));
        numbers_[j] = is_new || are_alike(listed[known->second].inverse_bind, inverse_bind)
                          ? known->second
                          : count_of(listed);
        if (numbers_[j] < listed.size()) continue;
        listed.push_back(
            {static_cast<Index>(is_new ? nodes_[node] : add_node(model, {}, nodes_[node])), inverse_bind});
        matrices_.push_back(placement * worlds[node] * inverse_bind);
    }
    if (listed.empty()) throw Error("a piece of a character follows no joint");
    skin_ = add_skin(model, listed);
}

// Skinning a blend of two vertices differs from blending the two skinned ones. So each vertex is taken back
// by the inverse of its own matrix, and lands exactly on the cut when it is posed again.
Model GltfSkeleton::unposed(Model piece) const {
    Channel& channel = *std::ranges::find(piece.channels, kJointsChannel, &Channel::name);
    std::vector<std::array<JointWeight, 4>> weights;
    weights.reserve(piece.mesh.vertices.size());
    IndexMap<3> first_at_point;
    for (Index v = 0; v < piece.mesh.vertices.size(); ++v) {
        // The two sides of a seam blend their weights in another order. Rounding must not pull them apart.
        const Index first = first_at_point.insert(position_key(piece.mesh.vertices[v].position), v);
        weights.push_back(renumbered(values_at(channel, v), numbers_));
        if (are_alike(weights[first], weights[v])) weights[v] = weights[first];
        glm::dmat4 matrix(0.0);
        for (std::size_t k = 0; const auto& [joint, weight] : weights[v]) {
            matrix += static_cast<double>(weight) * matrices_[joint];
            channel.values[8 * std::size_t{v} + k] = static_cast<float>(joint);
            channel.values[8 * std::size_t{v} + 4 + k++] = weight;
        }
        const glm::dmat4 inverse = inverse_if_any(glm::dmat4x3(matrix));
        transform(piece.mesh.vertices[v], inverse);
        transform_directions(piece.channels, v, inverse);
    }
    return piece;
}

// The nodes are written in the pieces' pose. So each clip must itself put back to rest whatever that pose has
// moved, and the clip does not.
void GltfClipWriter::add(const Model& piece, const GltfSkeleton& skeleton) {
    const Rig& rig = *piece.rig;
    const Clip none;
    const Clip& posing = piece.pose.clip.empty() ? none : find_clip(rig.clips, piece.pose.clip);
    if (std::ranges::any_of(rig.parts, [](const RigPart& part) { return !part.targets.empty(); }))
        dropped_->insert("morph targets");
    for (const Clip& clip : rig.clips) {
        std::set<std::pair<Index, NodeProperty>> moved;
        for (const KeyframeCurve& curve : clip.curves) {
            if (moved.emplace(curve.node, curve.property).second)
                add_curve(clip, curve, skeleton.node_for(curve.node));
        }
        for (const auto& [node, property, blend, times, values] : posing.curves) {
            if (!moved.emplace(node, property).second) continue;
            const std::vector<double> at_rest = rig.nodes[node].get(property);
            add_curve(clip, {node, property, KeyBlend::Step, {0.0F}, {at_rest.begin(), at_rest.end()}},
                      skeleton.node_for(node));
        }
    }
}

void GltfClipWriter::add_curve(const Clip& clip, const KeyframeCurve& curve, int node) {
    if (node < 0 || curve.property == NodeProperty::MorphWeights) return;
    const auto [written, is_new_clip] = written_.try_emplace(&clip, WrittenClip{model_->animations.size()});
    if (is_new_clip) model_->animations.emplace_back().name = clip.name;
    tinygltf::Animation& animation = model_->animations[written->second.animation];
    const auto [sampler, is_new] = written->second.samplers.try_emplace({curve.node, curve.property});
    if (is_new) sampler->second = add_sampler(*model_, curve, animation);
    add_channel(sampler->second, node, curve.property, animation);
}

}  // namespace kerf
