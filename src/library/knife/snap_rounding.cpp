// Splits segments on a grid until no two of them cross or overlap. The method is Halperin and Packer's,
// "Iterated snap rounding", 2002.
#include <algorithm>
#include <tuple>

#include "library/geometry/index_map.hpp"
#include "library/knife/stroke_graph.hpp"

namespace kerf {
namespace {

constexpr std::size_t kMostCrossings = 200'000;
constexpr const char* kTooTangled = "the stroke crosses itself more than 200,000 times";

struct EdgeSplit {
    Index edge = 0;
    GridPoint at{0};
};

std::vector<StrokeEdge> merge_equal_edges(const std::vector<StrokeEdge>& edges) {
    std::vector<StrokeEdge> merged;
    merged.reserve(edges.size());
    IndexMap<4> numbers(edges.size());
    for (const StrokeEdge& edge : edges) {
        if (edge.ends[0] == edge.ends[1]) continue;
        const auto [low, high] = std::minmax(edge.ends[0], edge.ends[1], lexicographic_less);
        const Index number =
            numbers.intern(std::bit_cast<IndexMap<4>::Key>(std::array{low.x, low.y, high.x, high.y}));
        if (number == merged.size()) {
            merged.push_back(edge);
        } else {
            merged[number].winding += merged[number].ends == edge.ends ? edge.winding : -edge.winding;
        }
    }
    return merged;
}

bool separates(const StrokeEdge& line, const StrokeEdge& edge) {
    const std::int64_t first = orient2d(line.ends[0], line.ends[1], edge.ends[0]);
    const std::int64_t second = orient2d(line.ends[0], line.ends[1], edge.ends[1]);
    return (first < 0 && second > 0) || (first > 0 && second < 0);
}

GridPoint rounded_crossing(const StrokeEdge& a, const StrokeEdge& b) {
    const auto first = static_cast<double>(orient2d(a.ends[0], a.ends[1], b.ends[0]));
    const auto second = static_cast<double>(orient2d(a.ends[0], a.ends[1], b.ends[1]));
    return {glm::mix(glm::dvec2(b.ends[0]), glm::dvec2(b.ends[1]), first / (first - second)) + 0.5};
}

// A pixel is the square of one step round a grid point. An edge's own ends do not count.
bool passes_through_pixel(const StrokeEdge& edge, GridPoint pixel) {
    const GridPoint extent = glm::abs(edge.ends[1] - edge.ends[0]);
    return 2 * std::abs(orient2d(edge.ends[0], edge.ends[1], pixel)) < extent.x + extent.y &&
           pixel != edge.ends[0] && pixel != edge.ends[1] && edge.bounds().contains({pixel, pixel});
}

// Every edge that passes through the pixel of a crossing, or of another edge's end, is bent to its centre.
std::vector<EdgeSplit> find_splits(const std::vector<StrokeEdge>& edges) {
    const Bvh<GridPoint> tree = bvh_of(edges);
    std::vector<EdgeSplit> splits;
    std::vector<GridPoint> crossings;
    for (Index e = 0; e < edges.size(); ++e) {
        tree.for_each_in(edges[e].bounds(), [&](Index other) {
            if (other == e) return;
            for (const GridPoint end : edges[other].ends) {
                if (passes_through_pixel(edges[e], end)) splits.push_back({e, end});
            }
            if (other > e || !separates(edges[e], edges[other]) || !separates(edges[other], edges[e])) return;
            const GridPoint crossing = crossings.emplace_back(rounded_crossing(edges[e], edges[other]));
            splits.insert(splits.end(), {{e, crossing}, {other, crossing}});
        });
        if (crossings.size() > kMostCrossings) throw Error(kTooTangled);
    }
    sort_and_deduplicate(crossings, lexicographic_less);
    for (const GridPoint crossing : crossings) {
        tree.for_each_in({crossing, crossing}, [&](Index e) {
            if (passes_through_pixel(edges[e], crossing)) splits.push_back({e, crossing});
        });
    }
    return splits;
}

std::vector<StrokeEdge> apply_splits(const std::vector<StrokeEdge>& edges, std::vector<EdgeSplit> splits) {
    std::ranges::sort(splits, {}, [&](const EdgeSplit& split) {
        const auto [from, to] = edges[split.edge].ends;
        return std::tuple(split.edge, dot(split.at - from, to - from), split.at.x, split.at.y);
    });
    std::vector<StrokeEdge> parts;
    parts.reserve(edges.size() + splits.size());
    auto split = splits.begin();
    for (Index e = 0; e < edges.size(); ++e) {
        StrokeEdge rest = edges[e];
        for (; split != splits.end() && split->edge == e; ++split) {
            parts.emplace_back(rest).ends[1] = split->at;
            rest.ends[0] = split->at;
        }
        parts.push_back(rest);
    }
    return parts;
}

}  // namespace

Bvh<GridPoint> bvh_of(const std::vector<StrokeEdge>& edges) {
    std::vector<Bvh<GridPoint>::Item> items;
    items.reserve(edges.size());
    for (const StrokeEdge& edge : edges) items.push_back({edge.bounds(), count_of(items)});
    return Bvh<GridPoint>(std::move(items));
}

std::vector<StrokeEdge> snap_round(std::vector<StrokeEdge> edges) {
    // A bent edge can reach another pixel, so the search is repeated. Two or three rounds are usual.
    constexpr int kMostRounds = 200;
    for (int round = 0; round < kMostRounds; ++round) {
        edges = merge_equal_edges(edges);
        std::vector<EdgeSplit> splits = find_splits(edges);
        if (splits.empty()) return edges;
        edges = apply_splits(edges, std::move(splits));
    }
    throw Error("the stroke's crossings are too close together to be told apart");
}

}  // namespace kerf
