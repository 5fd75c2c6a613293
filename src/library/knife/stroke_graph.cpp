#include "library/knife/stroke_graph.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "library/geometry/disjoint_sets.hpp"
#include "library/geometry/index_map.hpp"
#include "library/geometry/segments.hpp"

namespace kerf {
namespace {

// A corner of a polygon in homogeneous coordinates, and the facet of the edge that leaves it.
struct PolygonCorner {
    glm::dvec3 point{0.0};
    Index facet = kNone;
};

// Keeps the part where dot(border, point) is not negative. This is Sutherland and Hodgman's method, which
// closes the polygon along the border and so keeps its winding numbers.
std::vector<PolygonCorner> clip(const std::vector<PolygonCorner>& polygon, const glm::dvec3& border) {
    std::vector<PolygonCorner> kept;
    kept.reserve(polygon.size() + 2);
    for (std::size_t k = 0; k < polygon.size(); ++k) {
        const PolygonCorner& corner = polygon[k];
        const glm::dvec3& next = polygon[k + 1 < polygon.size() ? k + 1 : 0].point;
        const double here = glm::dot(border, corner.point);
        const double there = glm::dot(border, next);
        if (here >= 0.0) kept.push_back(corner);
        if ((here >= 0.0) != (there >= 0.0))
            kept.push_back(
                {(corner.point * there - next * here) / (there - here), here >= 0.0 ? kNone : corner.facet});
    }
    return kept;
}

void add_line(const SweptSurface& surface, Index first, Index end, const SweepView& view,
              std::vector<StrokeEdge>& edges) {
    std::vector<PolygonCorner> polygon;
    for (Index p = first; p < end; ++p) polygon.push_back({view.homogeneous(surface.facets[p].ends[0]), p});
    polygon.push_back({view.homogeneous(surface.facets[end - 1].ends[1]), kNone});
    const glm::dvec2 frame(view.frame());
    for (const glm::dvec3& border :
         {glm::dvec3(1, 0, 0), glm::dvec3(0, 1, 0), glm::dvec3(-1, 0, frame.x), glm::dvec3(0, -1, frame.y)})
        polygon = clip(polygon, border);
    for (std::size_t k = 0; k < polygon.size(); ++k) {
        if (polygon[k].facet == kNone && !surface.has_width) continue;
        edges.push_back({{view.round(polygon[k].point), view.round(polygon[(k + 1) % polygon.size()].point)},
                         polygon[k].facet});
    }
}

// With the frame round it, a stroke that runs right across has a region on each side.
void add_frame(GridPoint frame, std::vector<StrokeEdge>& edges) {
    const std::array<GridPoint, 4> corners{{{0, 0}, {frame.x, 0}, frame, {0, frame.y}}};
    for (std::size_t k = 0; k < 4; ++k) edges.push_back({{corners[k], corners[(k + 1) % 4]}, kNone, 0});
}

// Drops the edges that lie inside what is removed, where the outline has crossed itself.
StrokeGraph border_of_removed(StrokeGraph graph) {
    std::vector<StrokeEdge> border;
    for (Index e = 0; e < graph.edges().size(); ++e) {
        const bool left_is_removed = graph.is_removed(graph.region_of(half_edge(e, 0)));
        const bool right_is_removed = graph.is_removed(graph.region_of(half_edge(e, 1)));
        if (left_is_removed != right_is_removed || graph.edges()[e].facet == kNone)
            border.emplace_back(graph.edges()[e]).winding = int{right_is_removed} - int{left_is_removed};
    }
    if (border.size() == graph.edges().size()) return graph;
    return {std::move(border), true};
}

}  // namespace

StrokeGraph::StrokeGraph(std::vector<StrokeEdge> edges, bool has_width)
    : edges_(std::move(edges)), tree_(bvh_of(edges_)) {
    IndexMap<2> numbers(edges_.size());
    half_edges_.reserve(2 * edges_.size());
    for (const StrokeEdge& edge : edges_) {
        for (const GridPoint end : edge.ends) {
            const Index node = numbers.intern({static_cast<Index>(end.x), static_cast<Index>(end.y)});
            if (node == nodes_.size()) nodes_.push_back(end);
            half_edges_.push_back({node});
        }
    }
    find_regions(link_half_edges());
    if (has_width) find_windings();
}

double StrokeGraph::distance(Index edge, GridPoint point) const {
    const std::array<glm::dvec2, 2> ends{edges_[edge].ends[0], edges_[edge].ends[1]};
    return glm::distance(closest_point(ends, glm::dvec2(point)), glm::dvec2(point));
}

std::vector<Index> StrokeGraph::link_half_edges() {
    // The half-edges of a node are sorted counter-clockwise, starting just after the leftward direction.
    const auto direction = [&](Index h) { return nodes_[node_of(twin_of(h))] - nodes_[node_of(h)]; };
    const auto is_upper = [](GridPoint way) { return way.y > 0 || (way.y == 0 && way.x < 0); };
    std::vector<Index> order(half_edges_.size());
    std::iota(order.begin(), order.end(), Index{0});
    std::ranges::sort(order, [&](Index a, Index b) {
        if (node_of(a) != node_of(b)) return node_of(a) < node_of(b);
        if (is_upper(direction(a)) != is_upper(direction(b))) return is_upper(direction(b));
        return cross(direction(a), direction(b)) > 0;
    });
    std::vector<Index> leftward(nodes_.size());
    for_each_run(
        0, count_of(order), [&](Index k) { return node_of(order[k]); },
        [&](const Run<Index>& run) {
            Index clockwise = leftward[run.label] = order[run.end - 1];
            for (Index k = run.begin; k < run.end; clockwise = order[k++]) {
                half_edges_[twin_of(order[k])].next = clockwise;
                half_edges_[clockwise].previous = twin_of(order[k]);
            }
        });
    return leftward;
}

// Following `next` walks one border of a region. A ray from the leftmost node of each connected part of the
// graph finds another border of the region round that part.
void StrokeGraph::find_regions(const std::vector<Index>& leftward) {
    DisjointSets borders(half_edges_.size() + 1);
    DisjointSets parts(nodes_.size());
    for (Index h = 0; h < half_edges_.size(); ++h) {
        borders.join(h, next(h));
        parts.join(node_of(h), node_of(twin_of(h)));
    }
    for (const std::vector<Index>& part : std::move(parts).labels().members()) {
        const Index leftmost = std::ranges::min(part, lexicographic_less, [&](Index n) { return nodes_[n]; });
        borders.join(leftward[leftmost], half_edge_left_of(nodes_[leftmost], leftmost));
    }
    regions_ = std::move(borders).labels().of;
}

void StrokeGraph::find_windings() {
    constexpr int kUnknown = std::numeric_limits<int>::max();
    const Index count = region_count();
    const std::vector<std::vector<Index>> borders = SetLabels{regions_, count}.members();
    windings_.assign(count, kUnknown);
    windings_[regions_.back()] = 0;
    for (std::vector<Index> waiting{regions_.back()}; !waiting.empty();) {
        const Index region = waiting.back();
        waiting.pop_back();
        for (const Index h : borders[region]) {
            if (h == half_edges_.size() || windings_[region_of(twin_of(h))] != kUnknown) continue;
            const int step = edges_[h / 2].winding;
            windings_[region_of(twin_of(h))] = windings_[region] + (h % 2 == 0 ? -step : step);
            waiting.push_back(region_of(twin_of(h)));
        }
    }
}

Index StrokeGraph::half_edge_left_of(GridPoint point, Index ignored_node) const {
    Index nearest = kNone;
    tree_.for_each_in({{0, point.y}, point}, [&](Index e) {
        const auto [from, to] = edges_[e].ends;
        const bool rises = to.y > point.y;
        if (rises == (from.y > point.y) || image_is_left(edges_[e], point) == rises) return;
        if (node_of(half_edge(e, 0)) == ignored_node || node_of(half_edge(e, 1)) == ignored_node) return;
        if (nearest == kNone || is_met_first(edges_[e], edges_[nearest], point)) nearest = e;
    });
    if (nearest == kNone) return count_of(half_edges_);
    return half_edge(nearest, image_is_left(edges_[nearest], point) ? 0 : 1);
}

StrokeGraph project_stroke(const SweptSurface& surface, const SweepView& view) {
    std::vector<StrokeEdge> edges;
    Index first = 0;
    for (const Index end : surface.line_ends) add_line(surface, std::exchange(first, end), end, view, edges);
    add_frame(view.frame(), edges);
    StrokeGraph graph(snap_round(std::move(edges)), surface.has_width);
    return surface.has_width ? border_of_removed(std::move(graph)) : std::move(graph);
}

}  // namespace kerf
