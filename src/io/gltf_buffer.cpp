#include "io/gltf_buffer.hpp"

namespace kerf {
namespace {

template <class Number>
int add_numbers(tinygltf::Model& model, std::span<const Number> numbers, int component_type, int type,
                int target) {
    tinygltf::Accessor accessor;
    accessor.bufferView = add_view(model, std::as_bytes(numbers), target);
    accessor.componentType = component_type;
    accessor.type = type;
    accessor.count = numbers.size() / static_cast<std::size_t>(
                                          tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(type)));
    return add_entry(model.accessors, std::move(accessor));
}

}  // namespace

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

int add_accessor(tinygltf::Model& model, std::span<const float> values, int type, int target) {
    return add_numbers(model, values, TINYGLTF_COMPONENT_TYPE_FLOAT, type, target);
}

int add_joints_accessor(tinygltf::Model& model, std::span<const std::uint16_t> joints) {
    return add_numbers(model, joints, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT, TINYGLTF_TYPE_VEC4,
                       TINYGLTF_TARGET_ARRAY_BUFFER);
}

int add_index_accessor(tinygltf::Model& model, std::span<const std::uint32_t> indices) {
    return add_numbers(model, indices, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT, TINYGLTF_TYPE_SCALAR,
                       TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER);
}

}  // namespace kerf
