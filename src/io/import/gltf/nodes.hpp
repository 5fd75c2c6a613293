// Converts glTF's nodes, skins and animations into those of a rig.
#pragma once

#include "content/animation/rig.hpp"
#include "io/import/gltf/accessors.hpp"

namespace kerf {

/// Sets the rig's nodes and skins, and returns the rig's node for each of the file's. They differ, because in
/// a rig parents come first.
[[nodiscard]] std::vector<Index> read_nodes(const tinygltf::Model& model, AccessorReader& accessors,
                                            Rig& rig);

/// Returns the file's nodes that its default scene shows.
[[nodiscard]] std::vector<int> shown_nodes(const tinygltf::Model& model);

/// Returns one node for each instance that EXT_mesh_gpu_instancing gives, as children of `parent`.
[[nodiscard]] std::vector<RigNode> instance_nodes(const tinygltf::Node& node, Index parent,
                                                  AccessorReader& accessors);
/// A node without that extension has one instance.
[[nodiscard]] std::size_t instance_count(const tinygltf::Node& node, const tinygltf::Model& model);

/// Every clip gets a name of its own.
[[nodiscard]] std::vector<Clip> read_clips(GltfDocument& document, std::span<const Index> rig_nodes,
                                           AccessorReader& accessors);

}  // namespace kerf
