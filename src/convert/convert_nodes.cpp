// Converts the tree of nodes, and hangs the meshes and their skins on it.
#include <assimp/version.h>

#include "convert/convert.hpp"
#include "convert/fbx_bytes.hpp"
#include "support/unicode.hpp"

namespace kerf {
namespace {

// These links move a node's meshes, but not its children.
constexpr std::array kGeometricLinks{"GeometricTranslation", "GeometricRotation", "GeometricScaling"};

glm::dmat4 product_of(std::span<const char* const> names, const SourceNode& node) {
    glm::dmat4 product(1.0);
    for (const char* name : names) {
        if (const auto link = node.links.find(name); link != node.links.end()) product *= link->second;
    }
    return product;
}

// Returns the nodes with parents first.
std::vector<SourceNode> add_tree(const glm::dmat4& root_matrix, Conversion& conversion) {
    std::vector<SourceNode> nodes;
    // Until a node is added, its index is its parent's.
    std::vector<SourceNode> pending{{conversion.scene->mRootNode, -1}};
    while (!pending.empty()) {
        SourceNode node = std::move(pending.back());
        pending.pop_back();
        const aiNode& source = *node.source;
        const std::string_view name = source.mName.C_Str();
        if (const std::size_t tag = name.rfind(kLinkTag);
            tag != std::string_view::npos && conversion.is_fbx) {
            node.links[std::string(name.substr(tag + kLinkTag.size()))] = matrix_of(source.mTransformation);
        } else {
            const glm::dmat4 matrix =
                nodes.empty() ? root_matrix : product_of(kFbxLinks, node) * matrix_of(source.mTransformation);
            if (!std::isfinite(glm::length(matrix * glm::dvec4(1.0))))
                throw Error("a node's matrix is not finite");
            node.index = add_node(
                conversion.gltf,
                {.matrix = matrix, .name = printable(conversion.is_fbx ? without_prefix(name) : name)},
                node.index);
            nodes.push_back(node);
            node.links.clear();
        }
        for (unsigned k = source.mNumChildren; k-- > 0;)
            pending.push_back({source.mChildren[k], node.index, node.links});
    }
    return nodes;
}

// Before Assimp 5.3, a bone's matrix leaves out the geometric links of the mesh's node, which come first.
int add_bones(const aiMesh& mesh, const glm::dmat4& geometric, const std::map<std::string_view, int>& by_name,
              tinygltf::Model& gltf) {
    const bool is_left_out = std::pair(aiGetVersionMajor(), aiGetVersionMinor()) < std::pair(5U, 3U);
    std::vector<RigJoint> joints;
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
        const auto node = by_name.find(bone->mName.C_Str());
        if (node == by_name.end())
            throw Error("there is no node for the bone " + in_quotes(without_prefix(bone->mName.C_Str())));
        joints.push_back({static_cast<Index>(node->second),
                          matrix_of(bone->mOffsetMatrix) * (is_left_out ? geometric : glm::dmat4(1.0))});
    }
    return add_skin(gltf, joints);
}

}  // namespace

std::vector<SourceNode> convert_nodes(const glm::dmat4& root_matrix, Conversion& conversion) {
    const aiScene& scene = *conversion.scene;
    std::vector<SourceNode> nodes = add_tree(root_matrix, conversion);
    std::map<std::string_view, int> by_name;
    for (const SourceNode& node : nodes) by_name.emplace(node.source->mName.C_Str(), node.index);
    std::map<unsigned, int> meshes;
    for (SourceNode& node : nodes) {
        const glm::dmat4 geometric = product_of(kGeometricLinks, node);
        for (const unsigned index : std::span(node.source->mMeshes, node.source->mNumMeshes)) {
            if (index >= scene.mNumMeshes) throw Error("a node names a mesh that is not there");
            const aiMesh& mesh = *scene.mMeshes[index];
            if (!meshes.contains(index)) meshes[index] = convert_mesh(mesh, conversion);
            const auto bind_shape = conversion.bind_shapes.find(node.source->mName.C_Str());
            node.mesh_nodes.push_back(
                mesh.HasBones() && bind_shape != conversion.bind_shapes.end()
                    ? add_node(conversion.gltf, {.matrix = bind_shape->second}, nodes.front().index)
                    : add_node(conversion.gltf, {.matrix = geometric}, node.index));
            conversion.gltf.nodes.back().mesh = meshes[index];
            if (meshes[index] < 0) continue;
            conversion.gltf.nodes.back().name.clear();
            if (mesh.HasBones())
                conversion.gltf.nodes.back().skin = add_bones(mesh, geometric, by_name, conversion.gltf);
        }
    }
    return nodes;
}

}  // namespace kerf
