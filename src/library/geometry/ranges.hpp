// Ranges of an array, and ways to fill arrays and to group their items.
#pragma once

#include <iterator>
#include <numeric>
#include <span>
#include <vector>

#include "library/geometry/mesh_utils.hpp"

namespace kerf {

/// The indices from `begin` up to, but not including, `end`.
struct IndexRange {
    Index begin = 0;
    Index end = 0;

    [[nodiscard]] Index size() const { return end - begin; }
    [[nodiscard]] bool contains(Index index) const { return index - begin < size(); }
    [[nodiscard]] IndexRange moved_to(Index new_begin) const { return {new_begin, new_begin + size()}; }
    template <class T>
    [[nodiscard]] std::span<const T> of(const std::vector<T>& items) const {
        return std::span(items).subspan(begin, size());
    }
};

/// A range whose items all have the same label.
template <class Label>
struct Run : IndexRange {
    Label label{};
};

/// Calls `found(run)` for each longest run of equal labels from `begin` up to `end`.
template <class LabelOf, class Found>
void for_each_run(Index begin, Index end, const LabelOf& label_of, const Found& found) {
    while (begin < end) {
        const auto label = label_of(begin);
        Index last = begin + 1;
        while (last < end && label_of(last) == label) ++last;
        found(Run<std::remove_const_t<decltype(label)>>{{begin, last}, label});
        begin = last;
    }
}

/// An iterator whose item number k is `make(k)`. It has only what std::vector::insert() needs.
template <class Make>
struct MappingIterator {
    using iterator_category = std::random_access_iterator_tag;
    using value_type = std::remove_cvref_t<std::invoke_result_t<Make, Index>>;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = std::invoke_result_t<Make, Index>;

    const Make* make = nullptr;
    std::size_t position = 0;

    reference operator*() const { return (*make)(static_cast<Index>(position)); }
    MappingIterator& operator+=(difference_type steps) {
        return position += static_cast<std::size_t>(steps), *this;
    }
    MappingIterator& operator++() { return *this += 1; }
    MappingIterator& operator--() { return *this += -1; }
    difference_type operator-(const MappingIterator& other) const {
        return static_cast<difference_type>(position - other.position);
    }
    bool operator==(const MappingIterator&) const = default;
};

/// Appends `make(k)` for each k below `count`. It is about twice as fast as push_back(), since it checks for
/// room once.
template <class T, class Make>
void append_each(std::vector<T>& items, std::size_t count, const Make& make) {
    items.insert(items.end(), MappingIterator<Make>{&make, 0}, MappingIterator<Make>{&make, count});
}

/// Items grouped by a counting sort. Within a bucket they keep their order.
class Buckets {
public:
    Buckets() = default;

    /// `item_at(k)` goes into bucket `key_at(k)`, for each k below `item_count`.
    template <class KeyAt, class ItemAt = std::identity>
    Buckets(Index bucket_count, Index item_count, const KeyAt& key_at, const ItemAt& item_at = {})
        : starts_(bucket_count + 2), items_(item_count) {
        std::vector<Index> keys;
        append_each(keys, item_count, key_at);
        count_up(keys, std::span(starts_).subspan(2), [](Index /*k*/, Index /*count*/) {});
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        count_up(keys, std::span(starts_).subspan(1),
                 [&](Index k, Index position) { items_[position] = item_at(k); });
    }

    [[nodiscard]] std::span<const Index> operator[](Index bucket) const {
        return IndexRange{starts_[bucket], starts_[bucket + 1]}.of(items_);
    }

private:
    // Does `visit(k, counters[keys[k]]++)` for each k. Along a cut, two keys mostly take turns. Their
    // counters are kept in registers, because a counter in memory would make each step wait for the one
    // before.
    template <class Visit>
    static void count_up(std::span<const Index> keys, std::span<Index> counters, const Visit& visit) {
        for (Index k = 0; k < keys.size();) {
            const Index first = keys[k];
            Index first_count = counters[first];
            for (; k < keys.size() && keys[k] == first; ++k) visit(k, first_count++);
            if (k < keys.size()) {
                const Index second = keys[k];
                Index second_count = counters[second];
                for (; k < keys.size() && std::min(keys[k] ^ first, keys[k] ^ second) == 0; ++k) {
                    const Index is_first = keys[k] == first ? 1 : 0;
                    visit(k, second_count + is_first * (first_count - second_count));
                    first_count += is_first;
                    second_count += 1 - is_first;
                }
                counters[second] = second_count;
            }
            counters[first] = first_count;
        }
    }

    std::vector<Index> starts_;
    std::vector<Index> items_;
};

/// Pairs items that lie round a circle, as brackets pair in a text. Both the edges round a point and the
/// faces round an edge pair in this way, because each bounds a wedge of material that the next one closes.
/// Calls `pair(opening, closing)` for each pair among the items, for which `opens(item)` tells the two kinds
/// apart. If one kind is more common, some of its items stay unpaired.
template <class Items, class Opens, class Pair>
void pair_brackets(const Items& items, const Opens& opens, const Pair& pair) {
    std::vector<Index> waiting;
    std::vector<Index> early;  // These close a bracket that opens near the end, and wraps round.
    const auto close = [&](Index item) {
        pair(items[waiting.back()], items[item]);
        waiting.pop_back();
    };
    for (Index item = 0; item < items.size(); ++item) {
        if (opens(items[item])) {
            waiting.push_back(item);
        } else if (waiting.empty()) {
            early.push_back(item);
        } else {
            close(item);
        }
    }
    for (const Index item : early) {
        if (!waiting.empty()) close(item);
    }
}

}  // namespace kerf
