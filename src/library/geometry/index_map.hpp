// A hash table from small keys to indices, with open addressing in one flat array.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "library/geometry/mesh_utils.hpp"

namespace kerf {

/// A key is a fixed number of 32-bit words. Nothing is ever removed.
template <std::size_t Words>
class IndexMap {
public:
    using Key = std::array<std::uint32_t, Words>;

    explicit IndexMap(std::size_t expected = 0)
        : slots_(std::bit_ceil(2 * expected + 8)), shift_(shift_for(slots_.size())) {}

    /// Returns the key's value. A new key gets `value`, which must not be kNone.
    Index& insert(const Key& key, Index value) {
        if (2 * size_ >= slots_.size()) [[unlikely]]
            grow();
        Slot& slot = slots_[slot_of(key)];
        if (slot.value == kNone) {
            slot = {key, value};
            ++size_;
        }
        return slot.value;
    }

    /// Returns the key's number. Distinct keys are numbered from zero, in the order in which they arrive.
    Index intern(const Key& key) { return insert(key, size_); }

    /// Returns the key's value, or kNone if the key is not there.
    [[nodiscard]] Index find(const Key& key) const { return slots_[slot_of(key)].value; }
    [[nodiscard]] Index size() const { return size_; }

    /// Use the result's high bits, because only those depend on every bit of the key.
    [[nodiscard]] static std::uint64_t hash(const Key& key) {
        constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
        std::uint64_t product = 0;
        for (const std::uint32_t word : key) product = (std::rotl(product, 32) ^ word) * kGoldenRatio;
        return product;
    }

private:
    struct Slot {
        Key key{};
        Index value = kNone;
    };

    static bool same(const Key& a, const Key& b) {
        std::uint32_t difference = 0;
        for (std::size_t k = 0; k < Words; ++k) difference |= a[k] ^ b[k];
        return difference == 0;
    }

    [[nodiscard]] std::size_t slot_of(const Key& key) const {
        auto position = static_cast<std::size_t>(hash(key) >> shift_);
        while (slots_[position].value != kNone && !same(slots_[position].key, key)) {
            position = (position + 1) & (slots_.size() - 1);
        }
        return position;
    }

    static int shift_for(std::uint64_t slots) { return std::countl_zero(slots) + 1; }

    [[gnu::noinline]] void grow() {
        --shift_;
        std::vector<Slot> old(2 * slots_.size());
        old.swap(slots_);
        for (const Slot& slot : old) {
            if (slot.value != kNone) slots_[slot_of(slot.key)] = slot;
        }
    }

    std::vector<Slot> slots_;
    int shift_;
    Index size_ = 0;
};

/// Equal numbers give equal bits here, because adding zero turns -0 into +0.
[[nodiscard]] inline std::uint32_t bits_of(float value) {
    return std::bit_cast<std::uint32_t>(value + 0.0F);
}

[[nodiscard]] inline IndexMap<3>::Key position_key(const glm::vec3& vector) {
    return {bits_of(vector.x), bits_of(vector.y), bits_of(vector.z)};
}

}  // namespace kerf
