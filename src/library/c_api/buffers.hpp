// Reads and writes the C interface's strided buffers, whatever type their numbers have. The type is looked at
// once for a whole buffer, so that copying a mesh takes less time than cutting it.
#pragma once

#include <cmath>
#include <cstring>
#include <limits>
#include <string>
#include <vector>

#include "kerf/kerf.h"
#include "kerf/mesh.hpp"

namespace kerf {

/// Calls `use(stored, scale)` with a variable of the type's own kind. A number is stored as itself times
/// `scale`.
template <class Use>
auto with_type(kerf_type type, const Use& use) {
    switch (type) {
        case KERF_FLOAT32: return use(float{}, 1.0);
        case KERF_FLOAT64: return use(double{}, 1.0);
        case KERF_UINT8:
        case KERF_UNORM8: return use(std::uint8_t{}, type == KERF_UNORM8 ? 255.0 : 1.0);
        case KERF_UINT16:
        case KERF_UNORM16: return use(std::uint16_t{}, type == KERF_UNORM16 ? 65535.0 : 1.0);
        case KERF_UINT32: return use(std::uint32_t{}, 1.0);
        case KERF_UINT64: return use(std::uint64_t{}, 1.0);
        case KERF_INT8: return use(std::int8_t{}, 1.0);
        case KERF_INT16: return use(std::int16_t{}, 1.0);
        case KERF_INT32: return use(std::int32_t{}, 1.0);
        case KERF_INT64: return use(std::int64_t{}, 1.0);
        default: throw Error(std::to_string(type) + " is no kerf_type");
    }
}

/// Each item has `width` numbers. `name` says in messages which buffer is at fault.
class InputBuffer {
public:
    InputBuffer(const kerf_input& input, std::size_t width, std::string name);

    [[nodiscard]] std::size_t size() const { return input_.count; }
    /// Throws Error unless there are this many items.
    void require_size(std::size_t count, const char* of_what) const;

    /// These return the numbers of all items in a row.
    [[nodiscard]] std::vector<double> numbers() const;
    /// Throws Error unless each is a whole number from zero to `largest`.
    [[nodiscard]] std::vector<std::uint32_t> whole_numbers(std::uint32_t largest) const;
    /// Returns items of three numbers, less `origin`.
    [[nodiscard]] std::vector<glm::dvec3> points(const glm::dvec3& origin) const;

private:
    kerf_input input_;
    std::size_t width_;
    std::string name_;
};

/// Returns a list of materials. `name` is for messages.
[[nodiscard]] std::vector<std::uint16_t> read_materials(const kerf_input& input, const char* name);

/// Returns the output with its stride filled in. Throws Error unless it has room for `count` items of `width`
/// numbers.
[[nodiscard]] kerf_output checked_output(const kerf_output* output, std::size_t count, std::size_t width);

/// Writes numbers in a row as items of `width`. Throws Error if the output's type cannot hold one.
void write_numbers(std::span<const double> numbers, std::size_t width, const kerf_output* output);

/// Does the same for the glm vector that `get(k)` returns for each item. An output of the vector's own type,
/// which is the usual case, is written directly.
template <class Get>
void write_items(const kerf_output* output, std::size_t count, const Get& get) {
    using Item = decltype(get(0));
    using Number = typename Item::value_type;
    constexpr auto kWidth = static_cast<std::size_t>(Item::length());
    const kerf_output to = checked_output(output, count, kWidth);
    if (count == 0) return;
    if (with_type(to.type, [](auto stored, double scale) {
            return std::is_same_v<decltype(stored), Number> && scale == 1.0;
        })) {
        for (std::size_t k = 0; k < count; ++k) {
            const Item item = get(k);
            std::memcpy(static_cast<char*>(to.data) + k * to.stride, &item, sizeof item);
        }
        return;
    }
    std::vector<double> numbers(count * kWidth);
    for (std::size_t k = 0; k < count; ++k) {
        const Item item = get(k);
        for (std::size_t j = 0; j < kWidth; ++j)
            numbers[k * kWidth + j] = static_cast<double>(item[static_cast<int>(j)]);
    }
    write_numbers(numbers, kWidth, output);
}

}  // namespace kerf
