#include "io/import/gltf/accessors.hpp"

#include <cstring>

#include "io/import/model_builder.hpp"

namespace kerf {
namespace {

std::size_t width_of(const tinygltf::Accessor& accessor) {
    return static_cast<std::size_t>(
        std::max(1, tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type))));
}

// Where the elements of an accessor lie, or those of its sparse part.
struct ElementLayout {
    int view = 0;
    std::size_t offset = 0;
    std::size_t count = 0;
    std::size_t width = 1;
    int component_type = 0;
    bool is_normalized = false;
};

template <class Stored, class Number>
std::vector<Number> read_elements_as(const tinygltf::Model& model, const ElementLayout& layout) {
    const std::span<const unsigned char> bytes = view_bytes(model, layout.view);
    const std::size_t size = layout.width * sizeof(Stored);
    const std::size_t stride =
        std::max(size, entry(model.bufferViews, layout.view, "buffer view").byteStride);
    if (layout.count > 0 &&
        (layout.offset > bytes.size() || (layout.count - 1) * stride + size > bytes.size() - layout.offset))
        throw Error(fmt::format("an accessor promises {} elements but its buffer holds fewer", layout.count));
    std::vector<Number> numbers(layout.count * layout.width);
    for (std::size_t k = 0; k < numbers.size(); ++k) {
        Stored stored{};
        std::memcpy(&stored,
                    &bytes[layout.offset + k / layout.width * stride + k % layout.width * sizeof stored],
                    sizeof stored);
        numbers[k] = static_cast<Number>(+stored);
    }
    if constexpr (std::is_integral_v<Stored> && std::is_floating_point_v<Number>) {
        if (!layout.is_normalized) return numbers;
        for (Number& number : numbers)
            number = std::max(number / static_cast<float>(std::numeric_limits<Stored>::max()), -1.0F);
    }
    return numbers;
}

template <class Number>
std::vector<Number> read_elements(const tinygltf::Model& model, const ElementLayout& layout) {
    switch (layout.component_type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE: return read_elements_as<std::int8_t, Number>(model, layout);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
            return read_elements_as<std::uint8_t, Number>(model, layout);
        case TINYGLTF_COMPONENT_TYPE_SHORT: return read_elements_as<std::int16_t, Number>(model, layout);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
            return read_elements_as<std::uint16_t, Number>(model, layout);
        case TINYGLTF_COMPONENT_TYPE_INT:
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
            return read_elements_as<std::uint32_t, Number>(model, layout);
        default: break;
    }
    if constexpr (std::is_floating_point_v<Number>) {
        if (layout.component_type == TINYGLTF_COMPONENT_TYPE_FLOAT)
            return read_elements_as<float, Number>(model, layout);
    }
    throw Error(fmt::format("an accessor cannot have the component type {}", layout.component_type));
}

// A sparse accessor lists the elements that differ from its buffer view, or from zero.
template <class Number>
void apply_sparse(const tinygltf::Model& model, const tinygltf::Accessor& accessor,
                  std::vector<Number>& numbers) {
    const auto& sparse = accessor.sparse;
    const auto count = static_cast<std::size_t>(std::max(0, sparse.count));
    const std::size_t width = width_of(accessor);
    const std::vector<Index> places = read_elements<Index>(
        model, {sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset), count, 1,
                sparse.indices.componentType});
    const std::vector<Number> values = read_elements<Number>(
        model, {sparse.values.bufferView, static_cast<std::size_t>(sparse.values.byteOffset), count, width,
                accessor.componentType, accessor.normalized});
    for (std::size_t k = 0; k < count; ++k) {
        if (places[k] >= accessor.count) throw Error("a sparse accessor names an element that is not there");
        std::copy_n(&values[k * width], width, &numbers[places[k] * width]);
    }
}

}  // namespace

glm::vec4 AccessorValues::at(std::size_t element, glm::vec4 fallback) const {
    if (element >= count())
        throw Error(fmt::format("vertex index {} is out of range: there are {}", element, count()));
    for (std::size_t k = 0; k < std::min<std::size_t>(width, 4); ++k)
        fallback[static_cast<int>(k)] = numbers[element * width + k];
    return fallback;
}

template <class Number>
std::vector<Number> AccessorReader::read(const tinygltf::Accessor& accessor) {
    // Accessors may overlap, or have no buffer at all, so the file's size does not limit their sum.
    constexpr std::size_t kMaxNumbers = 50 * kMaxTriangles;
    check_triangle_count(static_cast<double>(accessor.count) / 3.0);
    const std::size_t width = width_of(accessor);
    if ((numbers_read_ += accessor.count * width) > kMaxNumbers)
        throw Error(fmt::format("the model is past the limit of {} numbers", kMaxNumbers));
    std::vector<Number> numbers =
        accessor.bufferView < 0
            ? std::vector<Number>(accessor.count * width)
            : read_elements<Number>(*model_, {accessor.bufferView, accessor.byteOffset, accessor.count, width,
                                              accessor.componentType, accessor.normalized});
    if (accessor.sparse.isSparse) apply_sparse(*model_, accessor, numbers);
    return numbers;
}

const AccessorValues& AccessorReader::values(int accessor) {
    if (const auto found = read_.find(accessor); found != read_.end()) return found->second;
    const tinygltf::Accessor& source = entry(model_->accessors, accessor, "accessor");
    return read_[accessor] = {read<float>(source), width_of(source)};
}

std::vector<Index> AccessorReader::indices(int accessor) {
    return read<Index>(entry(model_->accessors, accessor, "accessor"));
}

}  // namespace kerf
