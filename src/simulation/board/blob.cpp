#include "simulation/board/blob.hpp"

#include <fmt/format.h>

namespace kerf {

void require_in_board(bool holds, std::string_view fault) {
    if (!holds) throw Error("the board is not valid: " + std::string(fault));
}

// All first bytes of the items come first, then all second bytes, and each is stored as its difference from
// the one before. Neighbouring vertices and pixels are alike, so that leaves mostly small numbers to
// compress.
Json ArrayWriter::add(std::string_view type, std::span<const std::byte> items, std::size_t item_size) {
    const std::size_t start = bytes_.size();
    bytes_.resize(start + items.size());
    char* next = bytes_.data() + start;
    for (std::size_t k = 0; k < item_size; ++k) {
        std::uint8_t before = 0;
        for (std::size_t at = k; at < items.size(); at += item_size) {
            const auto value = static_cast<std::uint8_t>(items[at]);
            *next++ = static_cast<char>(value - std::exchange(before, value));
        }
    }
    return Json::array({type, start, items.size() / item_size});
}

std::string ArrayWriter::finish(const Json& json) const {
    return on_one_line(json) + '\n' + bytes_;
}

ArrayReader::ArrayReader(std::string blob) : blob_(std::move(blob)), arrays_start_(blob_.find('\n') + 1) {
    require_in_board(arrays_start_ > 0 && arrays_start_ <= kMaxBlobJsonBytes, "a part of it has no fields");
    unclaimed_ = blob_.size() - arrays_start_;
    json_ = parse_json(blob_.substr(0, arrays_start_));
}

// Each byte can be claimed only once, so many references to the same bytes cannot take more memory than they
// do.
std::size_t ArrayReader::claim(const Json& reference, std::string_view type, std::size_t item_size) {
    require_in_board(reference.is_array() && reference.size() == 3 && reference[0] == type &&
                         reference[1].is_number_unsigned() && reference[2].is_number_unsigned(),
                     fmt::format("an array of {} is missing", type));
    const auto start = reference[1].get<std::uint64_t>();
    const auto count = reference[2].get<std::uint64_t>();
    const std::size_t size = blob_.size() - arrays_start_;
    require_in_board(start <= size && count <= std::min<std::uint64_t>(size - start, unclaimed_) / item_size,
                     "an array is longer than the file");
    unclaimed_ -= static_cast<std::size_t>(count) * item_size;
    return static_cast<std::size_t>(count);
}

void ArrayReader::copy(const Json& reference, std::span<std::byte> items, std::size_t item_size) const {
    const char* next = blob_.data() + arrays_start_ + reference[1].get<std::size_t>();
    for (std::size_t k = 0; k < item_size; ++k) {
        std::uint8_t value = 0;
        for (std::size_t at = k; at < items.size(); at += item_size) {
            value = static_cast<std::uint8_t>(value + static_cast<std::uint8_t>(*next++));
            items[at] = std::byte{value};
        }
    }
}

}  // namespace kerf
