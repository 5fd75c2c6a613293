// Adds glTF's primitives to a rig, with their attributes, joint weights and morph targets.
#pragma once

#include "content/animation/rig.hpp"
#include "io/import/gltf/accessors.hpp"

namespace kerf {

/// Counts a primitive's triangles without reading its data. Points and lines have none.
[[nodiscard]] std::size_t triangle_count(const tinygltf::Primitive& primitive, const tinygltf::Model& model);

/// `part` gives the node and the skin. What cannot be kept is named in `dropped`.
void add_primitive(const tinygltf::Primitive& primitive, RigPart part, std::uint16_t material,
                   AccessorReader& accessors, Rig& rig, std::set<std::string>& dropped);

}  // namespace kerf
