// The converter is a program of its own, which makes a GLB of whatever Assimp reads; io/import/converter.hpp
// says why. This header lists its steps.
#pragma once

#include <assimp/scene.h>

#include <glm/gtc/type_ptr.hpp>
#include <map>
#include <set>

#include "io/gltf_rig.hpp"
#include "support/files.hpp"

namespace kerf {

/// Returns the GLB's bytes. Throws Error with the cause.
[[nodiscard]] std::string convert_to_glb(const fs::path& file);

/// Assimp's scene, and the glTF model that is being made of it.
struct Conversion {
    const aiScene* scene = nullptr;
    bool is_fbx = false;
    tinygltf::Model gltf = empty_gltf();
    std::set<std::string> dropped{};
    /// For each COLLADA node with a skinned mesh, this places the vertices that follow no joint. The key is
    /// its id.
    std::map<std::string, glm::dmat4> bind_shapes{};
};

/// One of the scene's nodes. Assimp splits an FBX node into a chain, with a link for each of its pivots,
/// offsets and rotations. Here the chain is one node again.
struct SourceNode {
    const aiNode* source = nullptr;
    int index = 0;                              ///< This is its node in the glTF model.
    std::map<std::string, glm::dmat4> links{};  ///< Each has Assimp's name, such as PreRotation.
    std::vector<int> mesh_nodes{};              ///< Each mesh of the node is shown by a child of its own.
};

/// An FBX node's matrix is the product of these links.
inline constexpr std::array kFbxLinks{
    "Translation",  "RotationOffset", "RotationPivot",        "PreRotation",
    "Rotation",     "PostRotation",   "RotationPivotInverse", "ScalingOffset",
    "ScalingPivot", "Scaling",        "ScalingPivotInverse"};
/// Assimp puts this between the name of a node and that of one of its links.
inline constexpr std::string_view kLinkTag = "_$AssimpFbx$_";

/// Adds every node with its meshes and skins. `root_matrix` takes the place of the root's own.
[[nodiscard]] std::vector<SourceNode> convert_nodes(const glm::dmat4& root_matrix, Conversion& conversion);
/// Returns the index of the new mesh, or -1 if it has no faces. The vertices' joints count the mesh's bones.
[[nodiscard]] int convert_mesh(const aiMesh& source, Conversion& conversion);
/// The materials keep their numbers.
void convert_materials(Conversion& conversion);
void convert_clips(std::span<const SourceNode> nodes, Conversion& conversion);

/// Assimp's matrices are stored row by row.
[[nodiscard]] inline glm::dmat4 matrix_of(const aiMatrix4x4& matrix) {
    return glm::transpose(glm::make_mat4(matrix[0]));
}

[[nodiscard]] inline glm::vec3 vector_of(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

}  // namespace kerf
