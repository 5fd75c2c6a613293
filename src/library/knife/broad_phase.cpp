// Step 4 of carving: finds the few triangles that lie near the stroke, and the edges that each lies near. A
// coarse raster of the stroke rules out most blocks, and then most triangles of the others.
#include <algorithm>
#include <bit>
#include <limits>

#include "library/knife/carving.hpp"

namespace kerf {
namespace {

// Tells in constant time whether a box is surely clear of the stroke. It keeps a summed-area table of the
// cells that the stroke comes near.
class StrokeMask {
public:
    StrokeMask(const StrokeGraph& graph, const SweepView& view, std::size_t vertices)
        : shift_(cell_shift(view.frame(), vertices)),
          size_((view.frame() >> shift_) + 2),
          sums_(slot(0, size_.y)) {
        for (const StrokeEdge& edge : graph.edges()) {
            if (edge.facet != kNone) draw(edge, view.margin(), view.frame());
        }
        for (int row = 1; row < size_.y; ++row) {
            Index in_row = 0;
            for (int column = 1; column < size_.x; ++column) {
                in_row += sums_[slot(column, row)];
                sums_[slot(column, row)] = in_row + sums_[slot(column, row - 1)];
            }
        }
    }

    [[nodiscard]] bool may_reach(const GridBox& box) const {
        const GridPoint low = box.low >> shift_;
        const GridPoint high = (box.high >> shift_) + 1;
        return sums_[slot(high.x, high.y)] + sums_[slot(low.x, low.y)] !=
               sums_[slot(low.x, high.y)] + sums_[slot(high.x, low.y)];
    }

private:
    // Chooses a few cells for each vertex, and at most 256 cells across.
    static int cell_shift(GridPoint frame, std::size_t vertices) {
        const int bits = static_cast<int>(std::bit_width(static_cast<unsigned>(max_component(frame) - 1)));
        return bits - std::clamp(static_cast<int>(std::bit_width(vertices)) / 2 + 1, 2, 8);
    }

    [[nodiscard]] std::size_t slot(int column, int row) const {
        return static_cast<Index>(row * size_.x + column);
    }

    // Marks every cell within the margin of an edge, by covering the edge with boxes no longer than a cell.
    void draw(const StrokeEdge& edge, double margin, GridPoint frame) {
        const auto boxes = static_cast<int>(chebyshev_distance(edge.ends[0], edge.ends[1]) >> shift_) + 1;
        const glm::dvec2 step = glm::dvec2(edge.ends[1] - edge.ends[0]) / static_cast<double>(boxes);
        const glm::dvec2 reach = glm::abs(step) / 2.0 + margin + 1.0;
        for (int k = 0; k < boxes; ++k) {
            const glm::dvec2 centre = glm::dvec2(edge.ends[0]) + step * (k + 0.5);
            const GridPoint low = glm::max(GridPoint(centre - reach), GridPoint(0)) >> shift_;
            const GridPoint high = glm::min(GridPoint(centre + reach), frame) >> shift_;
            for (int row = low.y; row <= high.y; ++row) {
                for (int column = low.x; column <= high.x; ++column) sums_[slot(column + 1, row + 1)] = 1;
            }
        }
    }

    int shift_;       // A cell is this power of two steps wide.
    GridPoint size_;  // The table has one more column and row than the raster.
    std::vector<Index> sums_;
};

GridBox bounds_of(const std::array<GridPoint, 3>& corners) {
    GridBox bounds{corners[0], corners[0]};
    bounds.add(corners[1]);
    bounds.add(corners[2]);
    return bounds;
}

// Lists the triangles that are not surely clear of the stroke.
std::vector<Index> find_suspects(const StrokeOverlay& overlay) {
    const ShapeData& model = *overlay.model;
    const StrokeMask mask(overlay.graph, *overlay.view, overlay.images.size());
    std::vector<Index> suspects;
    const auto look_at = [&](IndexRange triangles) {
        // Each index is written, and is overwritten by the next unless it is wanted. A branch would be
        // slower, since it could not be predicted.
        std::size_t count = suspects.size();
        suspects.resize(count + triangles.size());
        for (Index t = triangles.begin; t < triangles.end; ++t) {
            suspects[count] = t;
            count += mask.may_reach(bounds_of(overlay.images_of(model.mesh.triangles[t]))) ? 1U : 0U;
        }
        suspects.resize(count);
    };
    for (const Shell& shell : model.shells) {
        for (const Block& block : shell.blocks.of(model.blocks)) {
            GridBox bounds;
            for (const GridPoint image : block.vertices.of(overlay.images)) bounds.add(image);
            for (const Index v : block.borrowed.of(model.borrowed)) bounds.add(overlay.images[v]);
            if (mask.may_reach(bounds)) look_at(block.triangles);
        }
        look_at(model.loose_triangles(shell));
    }
    return suspects;
}

// The area between two parallel lines that holds a triangle. It bounds a long, slanting one better than a
// box.
class Band {
public:
    // The narrowest band runs along the triangle's longest edge.
    Band(const std::array<GridPoint, 3>& corners, int margin) {
        const auto length = [&](Index k) { return chebyshev_distance(corners[k], corners[next_corner(k)]); };
        const Index longest = std::ranges::max(std::array{0U, 1U, 2U}, {}, length);
        along_ = corners[next_corner(longest)] - corners[longest];
        const auto [low, high] =
            std::minmax({cross(along_, corners[0]), cross(along_, corners[1]), cross(along_, corners[2])});
        low_ = low - 2 * length(longest) * margin;
        high_ = high + 2 * length(longest) * margin;
    }

    [[nodiscard]] bool overlaps(const GridBox& box) const {
        const std::int64_t centre = cross(along_, box.low + box.high) / 2;
        const std::int64_t extent = dot(glm::abs(GridPoint(along_.y, along_.x)), box.size()) / 2 + 1;
        return centre + extent >= low_ && centre - extent <= high_;
    }

private:
    GridPoint along_{0};
    std::int64_t low_ = 0;
    std::int64_t high_ = 0;
};

bool lies_beside(const StrokeEdge& edge, const std::array<GridPoint, 3>& corners, int margin) {
    const auto height = [&](GridPoint corner) { return orient2d(edge.ends[0], edge.ends[1], corner); };
    const auto [low, high] = std::minmax({height(corners[0]), height(corners[1]), height(corners[2])});
    const std::int64_t slack = 2 * chebyshev_distance(edge.ends[0], edge.ends[1]) * margin;
    return low > slack || high < -slack;
}

// Finds the edges near one triangle after another. Triangles come block by block, so the result of one
// generous search of the stroke's BVH serves several of them.
class EdgeFinder {
public:
    EdgeFinder(const StrokeGraph& graph, int margin) : graph_(&graph), margin_(margin) {
        std::int64_t length = 0;
        for (const StrokeEdge& edge : graph.edges())
            length += edge.facet == kNone ? 0 : chebyshev_distance(edge.ends[0], edge.ends[1]);
        reach_ = static_cast<int>(length / std::ssize(graph.edges()) / 2);
    }

    void add_edges_near(const std::array<GridPoint, 3>& corners, std::vector<Index>& edges) {
        constexpr int kLongTriangle = 1 << 23;  // This is a sixteenth of the frame.
        const GridBox bounds = bounds_of(corners).expanded(margin_);
        if (max_component(bounds.size()) > kLongTriangle) return add_edges_near_long(corners, bounds, edges);
        if (!searched_.contains(bounds)) {
            searched_ = bounds.expanded(std::max(max_component(bounds.size()) / 2, reach_));
            found_.clear();
            graph_->tree().for_each_in(searched_, [&](Index e) { found_.push_back(e); });
        }
        for (const Index e : found_) {
            const StrokeEdge& edge = graph_->edges()[e];
            if (edge.bounds().overlaps(bounds) && !lies_beside(edge, corners, margin_)) edges.push_back(e);
        }
    }

private:
    // The band keeps a long, slanting triangle from meeting every edge in its bounds.
    void add_edges_near_long(const std::array<GridPoint, 3>& corners, const GridBox& bounds,
                             std::vector<Index>& edges) const {
        const Band band(corners, margin_);
        const auto box_test = [&](const GridBox& box) { return bounds.overlaps(box) && band.overlaps(box); };
        static_cast<void>(graph_->tree().any(box_test, [&](Index e) {
            if (!lies_beside(graph_->edges()[e], corners, margin_)) edges.push_back(e);
            return false;
        }));
    }

    const StrokeGraph* graph_;
    int margin_;
    int reach_ = 0;  // A search that reaches half an edge further finds only a few more.
    GridBox searched_;
    std::vector<Index> found_;
};

}  // namespace

NearTriangles find_near_triangles(const StrokeOverlay& overlay) {
    const std::vector<Index> suspects = find_suspects(overlay);
    NearTriangles near;
    near.triangles.reserve(suspects.size());
    near.edges.reserve(2 * suspects.size());
    EdgeFinder finder(overlay.graph, overlay.view->margin());
    for (const Index t : suspects) {
        const Index first = count_of(near.edges);
        finder.add_edges_near(overlay.images_of(overlay.mesh().triangles[t]), near.edges);
        if (near.edges.size() > first) near.triangles.push_back({t, {first, count_of(near.edges)}});
    }
    return near;
}

}  // namespace kerf
