#include "library/c_api/buffers.hpp"

#include "library/c_api/handles.hpp"

namespace kerf {
namespace {

// Returns the buffer with its stride filled in.
template <class Buffer>
Buffer checked(Buffer buffer, std::size_t width, const std::string& name) {
    if (buffer.count == 0) return buffer;
    if (buffer.data == nullptr) throw Error(name + ": the data is null");
    if (buffer.count > 3 * kMaxTriangles) throw Error(name + ": the count is past Kerf's limit");
    const std::size_t bytes =
        width * with_type(buffer.type, [](auto stored, double /*scale*/) { return sizeof stored; });
    if (buffer.stride == 0) buffer.stride = bytes;
    if (buffer.stride < bytes)
        throw Error(name + ": the stride is " + std::to_string(buffer.stride) + " bytes, but an item takes " +
                    std::to_string(bytes));
    return buffer;
}

}  // namespace

InputBuffer::InputBuffer(const kerf_input& input, std::size_t width, std::string name)
    : input_(checked(input, width, name)), width_(width), name_(std::move(name)) {}

void InputBuffer::require_size(std::size_t count, const char* of_what) const {
    if (size() != count)
        throw Error(name_ + ": there are " + std::to_string(size()) + " items for " + std::to_string(count) +
                    " " + of_what);
}

std::vector<double> InputBuffer::numbers() const {
    std::vector<double> all(size() * width_);
    if (all.empty()) return all;
    with_type(input_.type, [&](auto stored, double scale) {
        double* next = all.data();
        for (std::size_t item = 0; item < size(); ++item) {
            const char* first = static_cast<const char*>(input_.data) + item * input_.stride;
            for (std::size_t k = 0; k < width_; ++k) {
                std::memcpy(&stored, first + k * sizeof stored, sizeof stored);
                *next++ = scale == 1.0 ? static_cast<double>(stored) : static_cast<double>(stored) / scale;
            }
        }
    });
    return all;
}

std::vector<std::uint32_t> InputBuffer::whole_numbers(std::uint32_t largest) const {
    const std::vector<double> given = numbers();
    std::vector<std::uint32_t> all(given.size());
    for (std::size_t k = 0; k < all.size(); ++k) {
        all[k] = given[k] >= 0.0 && given[k] <= largest ? static_cast<std::uint32_t>(given[k]) : 0;
        if (all[k] == given[k]) continue;
        throw Error(name_ + ": item " + std::to_string(k / width_) +
                    " has a number that is not a whole one from 0 to " + std::to_string(largest));
    }
    return all;
}

std::vector<glm::dvec3> InputBuffer::points(const glm::dvec3& origin) const {
    const std::vector<double> given = numbers();
    std::vector<glm::dvec3> all(size());
    for (std::size_t k = 0; k < all.size(); ++k)
        all[k] = glm::dvec3(given[3 * k], given[3 * k + 1], given[3 * k + 2]) - origin;
    return all;
}

std::vector<std::uint16_t> read_materials(const kerf_input& input, const char* name) {
    const std::vector<std::uint32_t> numbers = InputBuffer(input, 1, name).whole_numbers(kCapMaterial);
    std::vector<std::uint16_t> materials(numbers.size());
    for (std::size_t k = 0; k < numbers.size(); ++k) materials[k] = static_cast<std::uint16_t>(numbers[k]);
    return materials;
}

kerf_output checked_output(const kerf_output* output, std::size_t count, std::size_t width) {
    const kerf_output to = checked(required(output, "the output"), width, "the output");
    if (to.count < count)
        throw Error("the output has room for " + std::to_string(to.count) + " items, but needs it for " +
                    std::to_string(count));
    return to;
}

void write_numbers(std::span<const double> numbers, std::size_t width, const kerf_output* output) {
    const kerf_output to = checked_output(output, numbers.size() / width, width);
    with_type(to.type, [&](auto stored, double scale) {
        using Limits = std::numeric_limits<decltype(stored)>;
        for (std::size_t item = 0, at = 0; at < numbers.size(); ++item) {
            for (std::size_t k = 0; k < width; ++k, ++at) {
                const double scaled = Limits::is_integer ? std::nearbyint(numbers[at] * scale) : numbers[at];
                if (Limits::is_integer && (scaled < static_cast<double>(Limits::lowest()) ||
                                           scaled >= static_cast<double>(Limits::max()) + 1.0))
                    throw Error("item " + std::to_string(item) + " has the number " +
                                std::to_string(numbers[at]) + ", which the output's type cannot hold");
                stored = static_cast<decltype(stored)>(scaled);
                std::memcpy(static_cast<char*>(to.data) + item * to.stride + k * sizeof stored, &stored,
                            sizeof stored);
            }
        }
    });
}

}  // namespace kerf
