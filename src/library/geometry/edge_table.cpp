#include "library/geometry/edge_table.hpp"

#include <algorithm>
#include <numeric>

#include "kerf/measure.hpp"
#include "library/geometry/index_map.hpp"

namespace kerf {

// The hash table holds only the indices of vertices, so that it fits the cache.
SetLabels weld_positions(const Mesh& mesh) {
    const std::span<const Vertex> vertices = mesh.vertices;
    std::vector<Index> slots(std::bit_ceil(2 * vertices.size()), kNone);
    SetLabels points{std::vector<Index>(vertices.size())};
    for (Index v = 0; v < vertices.size(); ++v) {
        const IndexMap<3>::Key key = position_key(vertices[v].position);
        auto slot = static_cast<std::size_t>((IndexMap<3>::hash(key) >> 32U) * slots.size() >> 32U);
        while (slots[slot] != kNone && vertices[slots[slot]].position != vertices[v].position)
            slot = (slot + 1) & (slots.size() - 1);
        slots[slot] = std::min(slots[slot], v);
        points.of[v] = slots[slot] == v ? points.count++ : points.of[slots[slot]];
    }
    return points;
}

EdgeTable::EdgeTable(const Mesh& mesh) : points_(index_array(mesh)), halves_(points_.size()) {
    const SetLabels welded = weld_positions(mesh);
    point_count_ = welded.count;
    for (Index& point : points_) point = welded.of[point];

    // A counting sort by the lower end leaves only a few half-edges at a time to sort by the higher end.
    const auto lower = [&](HalfEdge half) { return std::min(from(half), to(half)); };
    const auto higher = [&](HalfEdge half) { return std::max(from(half), to(half)); };
    std::vector<Index> bucket(point_count_ + 1);
    for (HalfEdge half = 0; half < points_.size(); ++half) ++bucket[lower(half)];
    std::partial_sum(bucket.begin(), bucket.end(), bucket.begin());
    for (HalfEdge half = count_of(points_); half-- > 0;) halves_[--bucket[lower(half)]] = half;

    for (Index point = 0; point < point_count_; ++point) {
        std::sort(halves_.begin() + bucket[point], halves_.begin() + bucket[point + 1],
                  [&](HalfEdge a, HalfEdge b) { return std::pair(higher(a), a) < std::pair(higher(b), b); });
        for (Index i = bucket[point]; i < bucket[point + 1]; ++i) {
            if (i == bucket[point] || higher(halves_[i]) != higher(halves_[i - 1])) starts_.push_back(i);
        }
    }
    starts_.push_back(count_of(halves_));
}

bool EdgeTable::open(Index edge) const {
    int balance = 0;
    for (const HalfEdge half : (*this)[edge]) {
        if (from(half) != to(half)) balance += forward(half) ? 1 : -1;
    }
    return balance != 0;
}

bool EdgeTable::closed() const {
    for (Index edge = 0; edge < size(); ++edge) {
        if (open(edge)) return false;
    }
    return true;
}

EdgeCounts count_edges(const Mesh& mesh) {
    validate_indices(mesh);
    const EdgeTable edges(mesh);
    EdgeCounts counts;
    for (Index edge = 0; edge < edges.size(); ++edge) {
        if (edges.open(edge)) ++counts.open;
        if (edges[edge].size() > 2) ++counts.non_manifold;
    }
    return counts;
}

}  // namespace kerf
