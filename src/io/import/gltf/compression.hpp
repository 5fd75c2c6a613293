// Undoes glTF's two kinds of compression, so that the rest of the reader sees only plain accessors.
#pragma once

#include "io/import/gltf/document.hpp"

namespace kerf {

/// The second has the same fields as the first, but also allows a newer format and a filter for colours.
inline constexpr std::array kMeshoptExtensions{"EXT_meshopt_compression", "KHR_meshopt_compression"};

/// Points each buffer view that meshopt has packed at a new buffer with its plain bytes.
void decode_meshopt_views(tinygltf::Model& model);

/// If the primitive has KHR_draco_mesh_compression, points it at new accessors with its plain values.
void decode_draco(tinygltf::Primitive& primitive, tinygltf::Model& model);

}  // namespace kerf
