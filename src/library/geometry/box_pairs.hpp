// Finds the overlapping pairs between two lists of boxes. It halves the longer list again and again, as the
// building of a BVH does, but only where the other list has something too.
#pragma once

#include <algorithm>
#include <span>

#include "library/geometry/mesh_utils.hpp"

namespace kerf {

struct NumberedBox {
    Box box;
    Index id = 0;
};

/// Moves the items that overlap `box` to the front, and returns them.
[[nodiscard]] inline std::span<NumberedBox> gather_overlapping(std::span<NumberedBox> items, const Box& box) {
    std::size_t count = 0;
    for (NumberedBox& item : items) {
        const bool overlaps = item.box.overlaps(box);
        std::swap(item, items[count]);
        count += overlaps ? 1U : 0U;
    }
    return items.first(count);
}

[[nodiscard]] inline Box bounds_of(std::span<const NumberedBox> items) {
    Box bounds;
    for (const NumberedBox& item : items) bounds.add(item.box);
    return bounds;
}

/// Divides the items at the middle of their bounds, or by their count if one side would get almost none.
[[nodiscard]] inline std::array<std::span<NumberedBox>, 2> halve(std::span<NumberedBox> items,
                                                                 const Box& bounds) {
    constexpr std::size_t kMostUneven = 16;
    const int axis = largest_axis(bounds.size());
    const auto place_of = [axis](const NumberedBox& item) {
        return item.box.low[axis] + item.box.high[axis];
    };
    const float middle = bounds.low[axis] + bounds.high[axis];
    std::size_t count = 0;
    for (NumberedBox& item : items) {
        const bool is_low = place_of(item) < middle;
        std::swap(item, items[count]);
        count += is_low ? 1U : 0U;
    }
    if (std::min(count, items.size() - count) * kMostUneven < items.size()) {
        count = items.size() / 2;
        std::ranges::nth_element(items, items.begin() + std::ssize(items) / 2, {}, place_of);
    }
    return {items.first(count), items.subspan(count)};
}

/// Calls `visit(id of a first, id of a second)` once for each pair that overlaps. It reorders both lists.
template <class Visit>
void for_each_overlapping_pair(std::span<NumberedBox> first, std::span<NumberedBox> second,
                               const Visit& visit) {
    constexpr std::size_t kFew = 12;
    if (first.empty()) return;
    const Box first_bounds = bounds_of(first);
    second = gather_overlapping(second, first_bounds);
    if (second.empty()) return;
    const Box second_bounds = bounds_of(second);
    first = gather_overlapping(first, second_bounds);
    if (std::min(first.size(), second.size()) <= kFew) {
        for (const NumberedBox& a : first) {
            for (const NumberedBox& b : second) {
                if (a.box.overlaps(b.box)) visit(a.id, b.id);
            }
        }
    } else if (max_component(first_bounds.size()) > max_component(second_bounds.size())) {
        for (const std::span<NumberedBox> half : halve(first, first_bounds))
            for_each_overlapping_pair(half, second, visit);
    } else {
        for (const std::span<NumberedBox> half : halve(second, second_bounds))
            for_each_overlapping_pair(first, half, visit);
    }
}

}  // namespace kerf
