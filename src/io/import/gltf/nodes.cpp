#include "io/import/gltf/nodes.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <utility>
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace kerf {
namespace {

std::optional<NodeProperty> property_at(std::string_view path) {
    using enum NodeProperty;
    for (const NodeProperty property : {Translation, Rotation, Scale, MorphWeights}) {
        if (path == path_of(property)) return property;
    }
    return std::nullopt;
}

std::vector<int> find_parents(const tinygltf::Model& model) {
    std::vector<int> parents(model.nodes.size(), -1);
    for (std::size_t n = 0; n < model.nodes.size(); ++n) {
        for (const int child : model.nodes[n].children) {
            if (std::exchange(entry(parents, child, "node"), static_cast<int>(n)) >= 0)
                throw Error("a node has two parents");
        }
    }
    return parents;
}

// Lists the nodes with all their descendants, each once and after its parent.
std::vector<int> with_descendants(const tinygltf::Model& model, std::span<const int> roots) {
    std::vector<int> list;
    std::vector<char> is_listed(model.nodes.size());
    const auto add = [&](int node) {
        if (std::exchange(entry(is_listed, node, "node"), 1) == 0) list.push_back(node);
    };
    std::ranges::for_each(roots, add);
    for (std::size_t next = 0; next < list.size();)
        std::ranges::for_each(entry(model.nodes, list[next++], "node").children, add);
    return list;
}

std::vector<int> parents_first(const tinygltf::Model& model) {
    const std::vector<int> parents = find_parents(model);
    std::vector<int> roots;
    for (std::size_t n = 0; n < parents.size(); ++n) {
        if (parents[n] < 0) roots.push_back(static_cast<int>(n));
    }
    std::vector<int> order = with_descendants(model, roots);
    if (order.size() < parents.size()) throw Error("nodes form a cycle");
    return order;
}

RigNode rig_node_of(const tinygltf::Node& source, const tinygltf::Model& model) {
    RigNode node{.name = printable(source.name)};
    if (!source.translation.empty()) node.set(NodeProperty::Translation, source.translation);
    if (!source.rotation.empty()) node.set(NodeProperty::Rotation, source.rotation);
    if (!source.scale.empty()) node.set(NodeProperty::Scale, source.scale);
    if (!source.matrix.empty() && source.matrix.size() != 16) throw Error("a node's matrix needs 16 numbers");
    if (!source.matrix.empty()) node.matrix = glm::make_mat4(source.matrix.data());
    const bool inherits_weights = source.weights.empty() && source.mesh >= 0;
    node.morph_weights = inherits_weights ? entry(model.meshes, source.mesh, "mesh").weights : source.weights;
    return node;
}

// Without bind matrices, each is the identity.
std::vector<RigJoint> read_skin(const tinygltf::Skin& skin, std::span<const Index> rig_nodes,
                                AccessorReader& accessors) {
    std::vector<RigJoint> joints;
    for (const int node : skin.joints) joints.push_back({entry(rig_nodes, node, "node")});
    if (skin.inverseBindMatrices < 0) return joints;
    const AccessorValues& matrices = accessors.values(skin.inverseBindMatrices);
    if (matrices.width != 16 || matrices.count() < joints.size())
        throw Error("a skin has fewer bind matrices than joints");
    for (std::size_t k = 0; k < joints.size(); ++k)
        joints[k].inverse_bind = glm::make_mat4(&matrices.numbers[16 * k]);
    return joints;
}

const tinygltf::Value& instance_attributes(const tinygltf::Node& node) {
    return field(extension(node.extensions, "EXT_mesh_gpu_instancing"), "attributes");
}

KeyframeCurve read_curve(const tinygltf::AnimationSampler& sampler, Index node, NodeProperty property,
                         AccessorReader& accessors) {
    KeyframeCurve curve{node, property, KeyBlend::Linear, accessors.values(sampler.input).numbers,
                        accessors.values(sampler.output).numbers};
    if (sampler.interpolation == "STEP") curve.blend = KeyBlend::Step;
    if (sampler.interpolation == "CUBICSPLINE") curve.blend = KeyBlend::CubicSpline;
    const std::size_t groups = curve.times.size() * (curve.blend == KeyBlend::CubicSpline ? 3 : 1);
    const auto is_finite = [](float number) { return std::isfinite(number); };
    if (groups == 0 || !std::ranges::all_of(curve.times, is_finite) || !std::ranges::is_sorted(curve.times))
        throw Error("its times are missing or out of order");
    const std::size_t fixed_width = property == NodeProperty::Rotation ? 4 : 3;
    const std::size_t width =
        property == NodeProperty::MorphWeights ? curve.values.size() / groups : fixed_width;
    if (curve.values.size() != groups * width || !std::ranges::all_of(curve.values, is_finite))
        throw Error("its values do not fit its times");
    return curve;
}

std::vector<KeyframeCurve> read_curves(const tinygltf::Animation& animation, std::span<const Index> rig_nodes,
                                       AccessorReader& accessors, std::set<std::string>& dropped) {
    std::vector<KeyframeCurve> curves;
    for (const tinygltf::AnimationChannel& channel : animation.channels) {
        const std::optional<NodeProperty> property = property_at(channel.target_path);
        if (!property || channel.target_node < 0) {
            dropped.insert("the animation of anything but nodes");
            continue;
        }
        curves.push_back(read_curve(entry(animation.samplers, channel.sampler, "sampler"),
                                    entry(rig_nodes, channel.target_node, "node"), *property, accessors));
    }
    return curves;
}

}  // namespace

std::vector<Index> read_nodes(const tinygltf::Model& model, AccessorReader& accessors, Rig& rig) {
    const std::vector<int> parents = find_parents(model);
    std::vector<Index> rig_nodes(model.nodes.size());
    for (const int node : parents_first(model)) {
        entry(rig_nodes, node, "node") = count_of(rig.nodes);
        const int parent = entry(parents, node, "node");
        rig.nodes.push_back(rig_node_of(entry(model.nodes, node, "node"), model));
        if (parent >= 0) rig.nodes.back().parent = entry(rig_nodes, parent, "node");
    }
    for (const tinygltf::Skin& skin : model.skins) rig.skins.push_back(read_skin(skin, rig_nodes, accessors));
    return rig_nodes;
}

std::vector<int> shown_nodes(const tinygltf::Model& model) {
    if (model.scenes.empty()) return parents_first(model);
    return with_descendants(model, entry(model.scenes, std::max(model.defaultScene, 0), "scene").nodes);
}

std::size_t instance_count(const tinygltf::Node& node, const tinygltf::Model& model) {
    const auto& attributes = instance_attributes(node).Get<tinygltf::Value::Object>();
    std::size_t count = attributes.empty() ? 1 : 0;
    for (const auto& [name, accessor] : attributes)
        count = std::max(count, entry(model.accessors, integer_or(accessor, -1), "accessor").count);
    return count;
}

std::vector<RigNode> instance_nodes(const tinygltf::Node& node, Index parent, AccessorReader& accessors) {
    std::vector<RigNode> instances;
    for (const auto& [name, accessor] : instance_attributes(node).Get<tinygltf::Value::Object>()) {
        const AccessorValues& values = accessors.values(integer_or(accessor, -1));
        instances.resize(std::max(instances.size(), values.count()), {parent});
        const std::optional<NodeProperty> property = property_at(lower_case(name));
        for (std::size_t k = 0; k < values.count() && property; ++k) {
            const std::span<const float> value =
                std::span(values.numbers).subspan(k * values.width, values.width);
            instances[k].set(*property, std::vector<double>(value.begin(), value.end()));
        }
    }
    return instances;
}

std::vector<Clip> read_clips(GltfDocument& document, std::span<const Index> rig_nodes,
                             AccessorReader& accessors) {
    std::vector<Clip> clips;
    std::set<std::string> names;
    for (const tinygltf::Animation& animation : document.model.animations) {
        std::string name =
            animation.name.empty() ? fmt::format("clip {}", names.size() + 1) : printable(animation.name);
        while (!names.insert(name).second) name += fmt::format(" {}", names.size() + 1);
        // A damaged clip does not keep the model from opening.
        try {
            Clip clip{name, read_curves(animation, rig_nodes, accessors, document.dropped)};
            if (!clip.curves.empty()) clips.push_back(std::move(clip));
        } catch (const Error& error) {
            document.dropped.insert(fmt::format("the clip {} ({})", in_quotes(name), error.what()));
        }
    }
    return clips;
}

}  // namespace kerf
