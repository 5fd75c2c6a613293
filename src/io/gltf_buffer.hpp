// Appends data to the last buffer of a glTF model. Each function returns the index of what it has added.
#pragma once

#include <tiny_gltf.h>

#include <cstdint>
#include <span>

namespace kerf {

template <class Entry>
int add_entry(std::vector<Entry>& list, Entry entry) {
    list.push_back(std::move(entry));
    return static_cast<int>(list.size()) - 1;
}

/// `target` says whether the view holds vertices or indices, and is zero for anything else.
int add_view(tinygltf::Model& model, std::span<const std::byte> bytes, int target = 0);
/// `type` is one of tinygltf's, such as TINYGLTF_TYPE_VEC3.
int add_accessor(tinygltf::Model& model, std::span<const float> values, int type);
int add_index_accessor(tinygltf::Model& model, std::span<const std::uint32_t> indices);

}  // namespace kerf
