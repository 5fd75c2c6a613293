#include "io/gltf_buffer.hpp"

namespace kerf {

int add_view(tinygltf::Model& model, std::span<const std::byte> bytes, int target) {
    std::vector<unsigned char>& data = model.buffers.back().data;
    tinygltf::BufferView view;
    view.buffer = static_cast<int>(model.buffers.size()) - 1;
    view.byteOffset = data.size();
    view.byteLength = bytes.size();
    view.target = target;
    const auto* first = reinterpret_cast<const unsigned char*>(bytes.data());
    data.insert(data.end(), first, first + bytes.size());
    data.resize((data.size() + 3) / 4 * 4);  // The next view must start at a multiple of four.
    return add_entry(model.bufferViews, std::move(view));
}

int add_accessor(tinygltf::Model& model, std::span<const float> values, int type) {
    tinygltf::Accessor accessor;
    accessor.bufferView = add_view(model, std::as_bytes(values), TINYGLTF_TARGET_ARRAY_BUFFER);
    accessor.componentType = TINYGLTF_COMPONENT_TYPE_FLOAT;
    accessor.type = type;
    accessor.count = values.size() / static_cast<std::size_t>(
                                         tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(type)));
    return add_entry(model.accessors, std::move(accessor));
}

int add_index_accessor(tinygltf::Model& model, std::span<const std::uint32_t> indices) {
    tinygltf::Accessor accessor;
    accessor.bufferView = add_view(model, std::as_bytes(indices), TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER);
    accessor.componentType = TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
    accessor.type = TINYGLTF_TYPE_SCALAR;
    accessor.count = indices.size();
    return add_entry(model.accessors, std::move(accessor));
}

}  // namespace kerf
