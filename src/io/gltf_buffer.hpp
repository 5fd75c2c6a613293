// Appends data to the last buffer of a glTF model. Each function returns the index of what it has added.
#pragma once

#include <tiny_gltf.h>

#include <cstdint>
#include <glm/vec2.hpp>
#include <span>

namespace kerf {

template <class Entry>
int add_entry(std::vector<Entry>& list, Entry entry) {
    list.push_back(std::move(entry));
    return static_cast<int>(list.size()) - 1;
}

[[nodiscard]] inline tinygltf::Value value_of(float number) {
    return tinygltf::Value(static_cast<double>(number));
}

[[nodiscard]] inline tinygltf::Value value_of(const glm::vec2& pair) {
    return tinygltf::Value(tinygltf::Value::Array{value_of(pair.x), value_of(pair.y)});
}

/// `target` says whether the view holds vertices or indices, and is zero for anything else.
int add_view(tinygltf::Model& model, std::span<const std::byte> bytes, int target = 0);
/// `type` is one of tinygltf's, such as TINYGLTF_TYPE_VEC3.
int add_accessor(tinygltf::Model& model, std::span<const float> values, int type,
                 int target = TINYGLTF_TARGET_ARRAY_BUFFER);
/// There are four joints for each vertex.
int add_joints_accessor(tinygltf::Model& model, std::span<const std::uint16_t> joints);
int add_index_accessor(tinygltf::Model& model, std::span<const std::uint32_t> indices);

}  // namespace kerf
