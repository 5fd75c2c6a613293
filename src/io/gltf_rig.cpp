#include "io/gltf_rig.hpp"

#include <glm/gtc/type_ptr.hpp>
#include <sstream>

#include "support/files.hpp"

namespace kerf {

int add_node(tinygltf::Model& model, const RigNode& node, int parent) {
    tinygltf::Node to;
    to.name = node.name;
    to.weights = node.morph_weights;
    if (!node.matrix) {
        if (node.translation != RigNode().translation) to.translation = node.get(NodeProperty::Translation);
        if (node.rotation != RigNode().rotation) to.rotation = node.get(NodeProperty::Rotation);
        if (node.scale != RigNode().scale) to.scale = node.get(NodeProperty::Scale);
    } else if (*node.matrix != glm::dmat4(1.0)) {
        to.matrix.assign(glm::value_ptr(*node.matrix), glm::value_ptr(*node.matrix) + 16);
    }
    // tinygltf writes a node without any field as null, which is no valid node.
    if (to.name.empty()) to.name = "node " + std::to_string(model.nodes.size());
    const int index = add_entry(model.nodes, std::move(to));
    (parent < 0 ? model.scenes[0].nodes : model.nodes[static_cast<std::size_t>(parent)].children)
        .push_back(index);
    return index;
}

int add_skin(tinygltf::Model& model, std::span<const RigJoint> joints) {
    tinygltf::Skin skin;
    std::vector<float> matrices;
    for (const auto& [node, inverse_bind] : joints) {
        skin.joints.push_back(static_cast<int>(node));
        // glTF demands that the last row is exactly that of the identity.
        const glm::mat4 matrix{glm::mat4x3(inverse_bind)};
        matrices.insert(matrices.end(), glm::value_ptr(matrix), glm::value_ptr(matrix) + 16);
    }
    skin.inverseBindMatrices = add_accessor(model, matrices, TINYGLTF_TYPE_MAT4, 0);
    return add_entry(model.skins, std::move(skin));
}

int add_sampler(tinygltf::Model& model, const KeyframeCurve& curve, tinygltf::Animation& animation) {
    tinygltf::AnimationSampler sampler;
    sampler.interpolation =
        std::array{"STEP", "LINEAR", "CUBICSPLINE"}.at(static_cast<std::size_t>(curve.blend));
    sampler.input = add_accessor(model, curve.times, TINYGLTF_TYPE_SCALAR, 0);
    model.accessors.back().minValues = {static_cast<double>(curve.times.front())};
    model.accessors.back().maxValues = {static_cast<double>(curve.times.back())};
    const int type = curve.property == NodeProperty::MorphWeights ? TINYGLTF_TYPE_SCALAR
                     : curve.property == NodeProperty::Rotation   ? TINYGLTF_TYPE_VEC4
                                                                  : TINYGLTF_TYPE_VEC3;
    sampler.output = add_accessor(model, curve.values, type, 0);
    return add_entry(animation.samplers, std::move(sampler));
}

void add_channel(int sampler, int node, NodeProperty property, tinygltf::Animation& animation) {
    tinygltf::AnimationChannel& channel = animation.channels.emplace_back();
    channel.sampler = sampler;
    channel.target_node = node;
    channel.target_path = path_of(property);
}

tinygltf::Model empty_gltf() {
    tinygltf::Model model;
    model.asset.generator = "Kerf";
    model.buffers.emplace_back();
    model.defaultScene = add_entry(model.scenes, {});
    return model;
}

std::string glb_bytes(tinygltf::Model model) {
    if (model.buffers[0].data.size() > kMaxFileBytes) throw Error("the model is too large for one GLB file");
    tinygltf::TinyGLTF writer;
    writer.SetImageWriter(nullptr, nullptr);  // The images are encoded already, or only named.
    std::ostringstream stream;
    if (!writer.WriteGltfSceneToStream(&model, stream, false, true))
        throw Error("the GLB could not be encoded");
    return std::move(stream).str();
}

}  // namespace kerf
