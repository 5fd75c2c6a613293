#include "library/knife/triangle_overlay.hpp"

#include <algorithm>

#include "library/geometry/channel_values.hpp"

namespace kerf {

TriangleOverlay::TriangleOverlay(const StrokeOverlay& overlay, const Ties& ties,
                                 std::size_t expected_vertices, Carving& carving)
    : overlay_(&overlay),
      ties_(&ties),
      carving_(&carving),
      shells_(*overlay.model),
      vertex_by_origin_(expected_vertices),
      arc_of_edge_(overlay.graph.edges().size()),
      exits_(2 * overlay.graph.edges().size()),
      vertex_of_node_(overlay.graph.nodes().size()) {}

bool TriangleOverlay::lay_over(const Triangle& triangle, std::span<const Index> near_edges) {
    const std::array<GridPoint, 3> images = overlay_->images_of(triangle);
    const std::size_t first_arc = carving_->arcs.size();
    faces_eye_ = orient2d(images[0], images[1], images[2]) > 0;
    has_nodes_ = false;
    for (std::vector<Index>& crossings : crossings_) crossings.clear();
    for (const Index edge : near_edges) add_arc(triangle, images, edge);
    if (carving_->arcs.size() == first_arc &&
        std::ranges::none_of(triangle.corners, [&](Index v) { return ties_->is_on_stroke(v); }))
        return false;
    border_.clear();
    for (Index k = 0; k < 3; ++k) add_border_points(triangle, k);
    return true;
}

// The line through an edge of the stroke crosses two edges of the triangle, or none. The edge itself may stop
// short of either, and then has a node inside the triangle.
void TriangleOverlay::add_arc(const Triangle& triangle, const std::array<GridPoint, 3>& images, Index edge) {
    const StrokeEdge& stroke = overlay_->graph.edges()[edge];
    const std::array<bool, 3> left{image_is_left(stroke, images[0]), image_is_left(stroke, images[1]),
                                   image_is_left(stroke, images[2])};
    if (left[0] == left[1] && left[1] == left[2]) return;
    // Going round the triangle, its edge `leaving[side]` leaves that side of the stroke.
    std::array<Index, 2> leaving{};
    for (Index k = 0; k < 3; ++k) {
        if (left[k] != left[next_corner(k)]) leaving[left[k] ? 0 : 1] = k;
    }
    const auto side_of_end = [&](Index side, Index end) {
        return node_is_left(images[leaving[side]], images[next_corner(leaving[side])], stroke.ends[end]);
    };
    const std::array<bool, 2> first_end{side_of_end(0, 0), side_of_end(1, 0)};
    const std::array<bool, 2> crossed{first_end[0] != side_of_end(0, 1), first_end[1] != side_of_end(1, 1)};
    if (!crossed[0] && !crossed[1] && first_end[0] != first_end[1]) return;

    arc_of_edge_[edge] = count_of(carving_->arcs);
    Arc& arc = carving_->arcs.emplace_back();
    arc.edge = edge;
    arc.solid = solid_of(triangle.corners[0]);
    arc.is_sheet = is_sheet(triangle);
    for (Index side = 0; side < 2; ++side) {
        const Index half = half_edge(edge, side);
        exits_[twin_of(half)] = kNone;
        if (crossed[side]) {
            crossings_[leaving[side]].push_back(half);
        } else {
            // A triangle that faces away is seen mirrored, so its faces run against the half-edges.
            const Index node = overlay_->graph.node_of(faces_eye_ ? half : twin_of(half));
            (side == 0 ? arc.start : arc.end) = vertex_at_node(triangle, node);
        }
    }
}

Index TriangleOverlay::vertex_at_node(const Triangle& triangle, Index node) {
    has_nodes_ = true;
    auto& [owner, vertex] = vertex_of_node_[node];
    if (std::exchange(owner, &triangle) == &triangle) return vertex;
    vertex = ray_hit(triangle, node);
    if (!is_sheet(triangle)) {
        carving_->hits.push_back({node, solid_of(triangle.corners[0]), faces_eye_,
                                  overlay_->view->depth((*carving_)[vertex].vertex.position), vertex});
    }
    return vertex;
}

// A crossing takes the place of an end that lies on the stroke. If both do, the mesh's edge lies in the wall,
// and the end on the wrong side of it is chosen, so that nothing of a face stays on that side.
bool TriangleOverlay::snaps_to(Index vertex, Index other, Index edge) const {
    if (!ties_->is_on_edge(vertex, edge)) return false;
    const Index side = ties_->is_on_edge(other, edge) ? ties_->side_of_face(vertex, other, edge) : kNone;
    return side == kNone ||
           image_is_left(overlay_->graph.edges()[edge], overlay_->images[vertex]) != (side == 0);
}

void TriangleOverlay::add_border_points(const Triangle& triangle, Index k) {
    Index first = triangle.corners[k];
    Index last = triangle.corners[next_corner(k)];
    std::vector<Index>& halves = crossings_[k];
    const Index count = count_of(halves);
    const bool is_reversed = count > 0 && comes_first(overlay_->mesh(), last, first);
    border_.push_back({corner(first), kNone, k, is_reversed ? count : 0});
    if (count == 0) return;

    if (is_reversed) std::swap(first, last);
    const std::vector<StrokeEdge>& edges = overlay_->graph.edges();
    if (count > 1)
        std::ranges::sort(halves, [&](Index a, Index b) {
            return is_met_first(edges[a / 2], edges[b / 2], overlay_->images[first]);
        });
    // Only the crossings next to an end may snap to it, or their order would change.
    Index begin = 0;
    Index end = count;
    while (begin < end && snaps_to(first, last, halves[begin] / 2)) ++begin;
    while (begin < end && snaps_to(last, first, halves[end - 1] / 2)) --end;
    for (Index step = 0; step < count; ++step) {
        const Index i = is_reversed ? count - 1 - step : step;
        const Index half = halves[i];
        const Index vertex =
            i >= begin && i < end ? crossing(first, last, half / 2) : corner(i < begin ? first : last);
        Arc& arc = carving_->arcs[arc_of(half)];
        (half % 2 == 0 ? arc.start : arc.end) = vertex;
        exits_[twin_of(half)] = count_of(border_);
        border_.push_back({vertex, half, k, is_reversed ? i : i + 1});
    }
}

Index TriangleOverlay::corner(Index vertex) {
    if (!ties_->is_on_stroke(vertex)) return vertex;
    const Index known = vertex_by_origin_.insert({vertex, vertex, kNone}, carving_->next_vertex());
    if (known < carving_->next_vertex()) return known;
    append_copy(carving_->channels, overlay_->model->channels, vertex);
    return carving_->add_skin_vertex(overlay_->mesh().vertices[vertex], solid_of(vertex));
}

Index TriangleOverlay::crossing(Index first, Index last, Index edge) {
    const Index known = vertex_by_origin_.insert({first, last, edge}, carving_->next_vertex());
    if (known < carving_->next_vertex()) return known;
    const Vertex& a = overlay_->mesh().vertices[first];
    const Vertex& b = overlay_->mesh().vertices[last];
    // From an eye, the height of an image over the edge is the true height divided by the depth.
    const auto height = [&](Index vertex, const Vertex& values) {
        const auto [from, to] = overlay_->graph.edges()[edge].ends;
        return static_cast<double>(orient2d(from, to, overlay_->images[vertex])) *
               overlay_->view->homogeneous(values.position).z;
    };
    const double t = height(first, a) / (height(first, a) - height(last, b));
    if (!carving_->channels.empty())
        append_blend(carving_->channels, overlay_->model->channels, first, last, t);
    return carving_->add_skin_vertex(interpolate(a, b, t), solid_of(first));
}

Index TriangleOverlay::ray_hit(const Triangle& triangle, Index node) {
    const std::array<GridPoint, 3> images = overlay_->images_of(triangle);
    const Corners corners = corners_of(overlay_->mesh(), triangle);
    std::array<double, 3> weights{};
    for (Index k = 0; k < 3; ++k) {
        const std::int64_t area =
            orient2d(images[next_corner(k)], images[previous_corner(k)], overlay_->graph.nodes()[node]);
        weights[k] = static_cast<double>(area) / overlay_->view->homogeneous(corners[k]).z;
    }
    const double sum = weights[0] + weights[1] + weights[2];
    const glm::dvec3 position = corners[0] + (corners[1] - corners[0]) * (weights[1] / sum) +
                                (corners[2] - corners[0]) * (weights[2] / sum);
    // The ray of a node that lies on a vertex misses it only because its image was moved.
    for (Index k = 0; k < 3; ++k) {
        if (ties_->is_on_stroke(triangle.corners[k]) &&
            glm::distance(position, corners[k]) <= overlay_->model->source_info.tolerance)
            return corner(triangle.corners[k]);
    }

    const auto [a, b, c] = triangle.corners;
    const double along_first_edge = weights[1] == 0.0 ? 0.0 : weights[1] / (weights[0] + weights[1]);
    if (!carving_->channels.empty()) {
        Channels ends = empty_like(carving_->channels);
        append_blend(ends, overlay_->model->channels, a, b, along_first_edge);
        append_copy(ends, overlay_->model->channels, c);
        append_blend(carving_->channels, ends, 0, 1, weights[2] / sum);
    }
    const std::vector<Vertex>& vertices = overlay_->mesh().vertices;
    Vertex vertex =
        interpolate(interpolate(vertices[a], vertices[b], along_first_edge), vertices[c], weights[2] / sum);
    vertex.position = position;
    return carving_->add_skin_vertex(vertex, solid_of(a));
}

}  // namespace kerf
