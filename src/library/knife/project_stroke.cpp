#include "library/knife/project_stroke.hpp"
#include <utility>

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

StrokeGraph project_stroke(const SweptSurface& surface, const SweepView& view) {
    std::vector<StrokeEdge> edges;
    Index first = 0;
    for (const Index end : surface.line_ends) add_line(surface, std::exchange(first, end), end, view, edges);
    add_frame(view.frame(), edges);
    StrokeGraph graph(snap_round(std::move(edges)), surface.has_width);
    return surface.has_width ? border_of_removed(std::move(graph)) : std::move(graph);
}

}  // namespace kerf
