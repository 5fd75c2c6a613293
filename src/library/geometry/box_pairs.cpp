// The search halves the larger list again and again, as the building of a BVH does, but only where the other
// list has something too.
#include "library/geometry/box_pairs.hpp"

#include <cstring>

namespace kerf {
namespace {

// A box on a grid of 15 bits. It holds its distances from the grid's low sides and from its high sides. Two
// boxes are apart if one's distance from a low side and the other's from the opposite side add up to more
// than the grid, which sets the sum's sixteenth bit. So one addition of 64 bits tests three axes at once.
struct PackedBox {
    static constexpr int kGrid = 0x7FFF;

    std::array<std::int16_t, 8> gaps{kGrid, kGrid, kGrid, 0, kGrid, kGrid, kGrid, 0};

    void add(const PackedBox& other) {
        for (std::size_t k = 0; k < gaps.size(); ++k) gaps[k] = std::min(gaps[k], other.gaps[k]);
    }

    [[nodiscard]] bool overlaps(const PackedBox& other) const {
        constexpr std::uint64_t kSixteenthBits = 0x8000'8000'8000'8000;
        return (((word(0) + other.word(1)) | (word(1) + other.word(0))) & kSixteenthBits) == 0;
    }

    [[nodiscard]] glm::ivec3 size() const {
        return kGrid - glm::ivec3(gaps[0] + gaps[4], gaps[1] + gaps[5], gaps[2] + gaps[6]);
    }
    [[nodiscard]] int place(std::size_t axis) const { return gaps[axis] - gaps[4 + axis]; }

    [[nodiscard]] std::uint64_t word(std::size_t half) const {
        std::uint64_t bits = 0;
        std::memcpy(&bits, &gaps[4 * half], sizeof bits);
        return bits;
    }
};

struct PackedItem {
    PackedBox box;
    Index id = 0;
};

Box bounds_of(std::span<const NumberedBox> items) {
    Box bounds;
    for (const NumberedBox& item : items) bounds.add(item.box);
    return bounds;
}

// Rounding never swaps two coordinates, so boxes that overlap still do so on the grid.
std::vector<PackedItem> pack(std::span<const NumberedBox> items, const Box& grid) {
    constexpr auto kGrid = static_cast<float>(PackedBox::kGrid);
    const glm::vec3 scale = kGrid / glm::max(grid.size(), 1e-30F);
    std::vector<PackedItem> packed;
    packed.reserve(items.size());
    for (const auto& [box, id] : items) {
        if (!box.overlaps(grid)) continue;
        const glm::ivec3 low = glm::min((glm::max(box.low, grid.low) - grid.low) * scale, kGrid);
        const glm::ivec3 high = glm::min((glm::min(box.high, grid.high) - grid.low) * scale, kGrid);
        PackedItem& item = packed.emplace_back();
        item.id = id;
        for (std::size_t k = 0; k < 3; ++k) {
            item.box.gaps[k] = static_cast<std::int16_t>(low[static_cast<int>(k)]);
            item.box.gaps[4 + k] = static_cast<std::int16_t>(PackedBox::kGrid - high[static_cast<int>(k)]);
        }
    }
    return packed;
}

// Moves the items that pass a test to the front, and counts them. A branch could not be predicted here.
template <class Test>
std::size_t move_to_front(std::span<PackedItem> items, const Test& test) {
    std::size_t count = 0;
    for (PackedItem& item : items) {
        const bool passes = test(item.box);
        std::swap(item, items[count]);
        count += passes ? 1U : 0U;
    }
    return count;
}

struct BoxGroup {
    explicit BoxGroup(std::span<PackedItem> members) : items(members) {
        for (const PackedItem& item : items) bounds.add(item.box);
    }

    [[nodiscard]] BoxGroup within(const PackedBox& box) const {
        return BoxGroup(
            items.first(move_to_front(items, [box](const PackedBox& own) { return own.overlaps(box); })));
    }

    // Divides the items at the middle of their bounds, or by their count if one side would get almost none.
    [[nodiscard]] std::array<BoxGroup, 2> halves() const {
        constexpr std::size_t kMostUneven = 16;
        const auto axis = static_cast<std::size_t>(largest_axis(bounds.size()));
        std::size_t count = move_to_front(items, [axis, middle = bounds.place(axis)](const PackedBox& own) {
            return own.place(axis) < middle;
        });
        if (std::min(count, items.size() - count) * kMostUneven < items.size()) {
            count = items.size() / 2;
            std::ranges::nth_element(items, items.begin() + std::ssize(items) / 2, {},
                                     [axis](const PackedItem& item) { return item.box.place(axis); });
        }
        return {BoxGroup(items.first(count)), BoxGroup(items.subspan(count))};
    }

    std::span<PackedItem> items;
    PackedBox bounds;
};

using IdPairs = std::vector<std::pair<Index, Index>>;

void test_each_pair(const BoxGroup& first, const BoxGroup& second, IdPairs& pairs) {
    std::size_t count = pairs.size();
    for (const auto [box, id] : first.items) {
        if (!box.overlaps(second.bounds)) continue;
        pairs.resize(std::max(pairs.size(), count + second.items.size()));
        for (const PackedItem& other : second.items) {
            pairs[count] = {id, other.id};
            count += box.overlaps(other.box) ? 1U : 0U;
        }
    }
    pairs.resize(count);
}

void search_pairs(const BoxGroup& first, const BoxGroup& second, IdPairs& pairs) {
    constexpr std::size_t kFew = 24;
    if (std::min(first.items.size(), second.items.size()) <= kFew)
        return test_each_pair(first, second, pairs);
    if (max_component(first.bounds.size()) > max_component(second.bounds.size())) {
        for (const BoxGroup& half : first.halves()) search_pairs(half, second.within(half.bounds), pairs);
    } else {
        for (const BoxGroup& half : second.halves()) search_pairs(first.within(half.bounds), half, pairs);
    }
}

}  // namespace

IdPairs find_overlapping_pairs(std::span<const NumberedBox> first, std::span<const NumberedBox> second) {
    const std::array bounds{bounds_of(first), bounds_of(second)};
    if (!bounds[0].overlaps(bounds[1])) return {};
    const Box grid{glm::max(bounds[0].low, bounds[1].low), glm::min(bounds[0].high, bounds[1].high)};
    std::array packed{pack(first, grid), pack(second, grid)};
    IdPairs pairs;
    pairs.reserve(2 * (first.size() + second.size()));
    search_pairs(BoxGroup(packed[0]), BoxGroup(packed[1]), pairs);
    return pairs;
}

}  // namespace kerf
