// Union-find: keeps track of which items have been joined, directly or through others.
#pragma once

#include <numeric>
#include <vector>

#include "library/geometry/mesh_utils.hpp"

namespace kerf {

/// For each item, the number of its set. Sets are numbered from zero.
struct SetLabels {
    std::vector<Index> of;
    Index count = 0;

    /// Returns the items of each set, in order.
    [[nodiscard]] std::vector<std::vector<Index>> members() const {
        std::vector<std::vector<Index>> sets(count);
        for (Index item = 0; item < of.size(); ++item) sets[of[item]].push_back(item);
        return sets;
    }
};

/// An item's parent never comes after it, so the root of a set is its first item.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents_(count) {
        std::iota(parents_.begin(), parents_.end(), Index{0});
    }

    [[nodiscard]] Index root(Index item) {
        while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
        return item;
    }

    /// Returns false if the two were in one set already.
    bool join(Index a, Index b) {
        const Index first = root(a);
        const Index second = root(b);
        parents_[a] = parents_[b] = parents_[std::max(first, second)] = std::min(first, second);
        return first != second;
    }

    /// Joins a few items. It is made for millions of calls, most of which add a new item to a set or find
    /// nothing to do. Both cases take the same branch, which the processor can therefore predict.
    template <std::size_t Count>
    void join(const std::array<Index, Count>& items) {
        std::array<Index, Count> parents{};
        Index lowest = kNone;
        for (std::size_t k = 0; k < Count; ++k) lowest = std::min(lowest, parents[k] = parents_[items[k]]);
        // An item can simply take the lowest parent if it has that one already, or is the root of its set.
        Index misfits = 0;
        for (std::size_t k = 0; k < Count; ++k)
            misfits |= std::min(parents[k] ^ lowest, parents[k] ^ items[k]);
        if (misfits != 0) [[unlikely]] {
            for (std::size_t k = 0; k < Count; ++k) lowest = std::min(lowest, parents[k] = root(parents[k]));
            for (const Index top : parents) parents_[top] = lowest;
        }
        for (const Index item : items) parents_[item] = lowest;
    }

    /// Numbers the sets in the order of their first items.
    [[nodiscard]] SetLabels labels() && {
        SetLabels labels{std::move(parents_)};
        Index count = 0;
        for (Index item = 0; item < labels.of.size(); ++item) {
            const Index parent = labels.of[item];
            labels.of[item] = parent == item ? count++ : labels.of[parent];
        }
        labels.count = count;
        return labels;
    }

private:
    std::vector<Index> parents_;
};

}  // namespace kerf
