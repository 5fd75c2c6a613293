// Adds the nodes, skins and curves of a rig to a glTF model that is being written.
#pragma once

#include "content/animation/rig.hpp"
#include "io/gltf_buffer.hpp"

namespace kerf {

/// Returns the node's index. `parent` is a node of the model, or negative for a root of its scene.
int add_node(tinygltf::Model& model, const RigNode& node, int parent);

/// The joints name nodes of the model. Returns the skin's index.
int add_skin(tinygltf::Model& model, std::span<const RigJoint> joints);

/// Adds the curve's keys, and returns the sampler's index in the animation.
int add_sampler(tinygltf::Model& model, const KeyframeCurve& curve, tinygltf::Animation& animation);
void add_channel(int sampler, int node, NodeProperty property, tinygltf::Animation& animation);

/// Returns a model with one empty scene and one empty buffer.
[[nodiscard]] tinygltf::Model empty_gltf();
/// Throws Error if the model is too large.
[[nodiscard]] std::string glb_bytes(tinygltf::Model model);

}  // namespace kerf
