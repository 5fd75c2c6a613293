// Finds where two surfaces cross. Seen along the view, two triangles overlap in a convex cell. At each of its
// corners, one of the two is in front, and they cross where that changes. The cells are found exactly, and
// neighbours share their corners, so the curves close even where rounding picks the wrong one to be in front.
// See Smith and Dodgson, "A topologically robust algorithm for Boolean operations on polyhedral shapes using
// approximate arithmetic", 2007.
#include <bit>
#include <cmath>
#include <glm/ext/vector_double1.hpp>

#include "library/boolean/overlay.hpp"
#include "library/geometry/box_pairs.hpp"
#include "library/geometry/index_map.hpp"

namespace kerf {
namespace {

// The sign is exact, because fma() recovers what the rounding of each product has lost.
[[gnu::cold]] double exact_cross(double ax, double ay, double bx, double by) {
    const double left = ax * by;
    const double right = ay * bx;
    return (left - right) + (std::fma(ax, by, -left) - std::fma(ay, bx, -right));
}

// Returns twice the signed area that an edge spans with a point, in the view. Differences of images are
// exact.
inline double turn_of(const glm::dvec3& from, const glm::dvec3& to, const glm::dvec3& point) {
    constexpr double kMostCancelled = 0x1p-20;
    const glm::dvec2 a(from - point);
    const glm::dvec2 b(to - point);
    const double left = a.x * b.y;
    const double right = a.y * b.x;
    if (std::abs(left - right) >= kMostCancelled * std::abs(left)) [[likely]]
        return left - right;
    return exact_cross(a.x, a.y, b.x, b.y);
}

// A triangle in the view. Ties are broken as if the second surface had moved right by a hair, and up by far
// less, so that no point of one surface ever lies on an edge of the other.
struct SeenTriangle {
    Corners corners;
    Index surface = 0;
    bool faces_viewer = turn_of(corners[0], corners[1], corners[2]) >= 0.0;

    [[nodiscard]] int sign() const { return faces_viewer ? 1 : -1; }

    // Tells whether a point of the other surface is on the triangle's own side of edge k.
    [[nodiscard]] bool is_inner(Index k, double turn) const {
        if (turn != 0.0) [[likely]]
            return (turn > 0.0) == faces_viewer;
        const glm::dvec3 along = (corners[next_corner(k)] - corners[k]) * (surface == 0 ? 1.0 : -1.0);
        return (along.y != 0.0 ? along.y < 0.0 : along.x > 0.0) == faces_viewer;
    }
};

// Where a point of the other surface lies, relative to a triangle's three edges.
struct Placement {
    Placement(const SeenTriangle& triangle, const glm::dvec3& point) {
        for (Index k = 0; k < 3; ++k) {
            turns[k] = turn_of(triangle.corners[k], triangle.corners[next_corner(k)], point);
            inner_edges |= triangle.is_inner(k, turns[k]) ? 1U << k : 0U;
        }
    }

    [[nodiscard]] bool is_covered() const { return inner_edges == 0b111U; }

    // Returns how far the second surface is in front of the first, at a point that the triangle covers.
    [[nodiscard]] double gap_to(const SeenTriangle& triangle, const glm::dvec3& point) const {
        const auto& [a, b, c] = triangle.corners;
        const double depth =
            (turns[1] * a.z + turns[2] * b.z + turns[0] * c.z) / (turns[0] + turns[1] + turns[2]);
        return triangle.surface == 0 ? point.z - depth : depth - point.z;
    }

    std::array<double, 3> turns{};
    unsigned inner_edges = 0;
};

// The limit is not zero, so that rounding does not make faces cross that lie on each other.
bool is_second_in_front(double gap, double tolerance) {
    return gap > tolerance;
}

// The area that two triangles share in the view. Its sides lie on their edges, and are numbered 0 to 2 for
// the first triangle's and 3 to 5 for the second's. Each side runs counter-clockwise round the cell.
class Cell {
public:
    struct End {
        double gap = 0.0;
        double fraction = 0.0;  // This says where the end lies on the side's edge.
        Index neighbour = 0;    // This other side meets the end.
    };

    explicit Cell(const std::array<SeenTriangle, 2>& triangles) : triangles_(&triangles) {
        const auto placements_of = [&](Index surface) {
            const auto& [a, b, c] = triangles[surface].corners;
            const SeenTriangle& other = triangles[1 - surface];
            return std::array{Placement(other, a), Placement(other, b), Placement(other, c)};
        };
        const std::array placements{placements_of(0), placements_of(1)};
        for (Index k = 0; k < 3; ++k) {
            for (Index surface = 0; surface < 2; ++surface) {
                if (placements[surface][k].is_covered()) add_vertex(surface, k, placements[surface][k]);
            }
            const unsigned straddled =
                placements[0][k].inner_edges ^ placements[0][next_corner(k)].inner_edges;
            for (unsigned edges = straddled; edges != 0; edges &= edges - 1)
                add_if_edges_cross(k, static_cast<Index>(std::countr_zero(edges)), placements);
        }
    }

    template <class Visit>
    void for_each_side(const Visit& visit) const {
        for (unsigned left = sides_; left != 0; left &= left - 1)
            visit(static_cast<Index>(std::countr_zero(left)));
    }
    [[nodiscard]] bool empty() const { return sides_ == 0; }
    [[nodiscard]] double least_gap() const { return gaps_.low.x; }
    [[nodiscard]] double greatest_gap() const { return gaps_.high.x; }
    [[nodiscard]] const End& start(Index side) const { return ends_[side][0]; }
    [[nodiscard]] const End& end(Index side) const { return ends_[side][1]; }

private:
    struct OnSide {
        Index side = 0;
        double fraction = 0.0;
    };

    void add_corner(OnSide arriving, OnSide leaving, bool is_reversed, double gap) {
        if (is_reversed) std::swap(arriving, leaving);
        ends_[arriving.side][1] = {gap, arriving.fraction, leaving.side};
        ends_[leaving.side][0] = {gap, leaving.fraction, arriving.side};
        sides_ |= 1U << leaving.side;
        gaps_.add(glm::dvec1(gap));
    }

    void add_vertex(Index surface, Index k, const Placement& placement) {
        const SeenTriangle& own = (*triangles_)[surface];
        add_corner({3 * surface + previous_corner(k), 1.0}, {3 * surface + k, 0.0}, !own.faces_viewer,
                   placement.gap_to((*triangles_)[1 - surface], own.corners[k]));
    }

    // The formula for the depth gives the same bits whichever way either edge runs, so all four cells at the
    // corner agree on it.
    void add_if_edges_cross(Index i, Index j, const std::array<std::array<Placement, 3>, 2>& placements) {
        if (((placements[1][j].inner_edges ^ placements[1][next_corner(j)].inner_edges) >> i & 1U) == 0)
            return;
        const auto fraction_and_depth = [&](Index surface, Index edge, Index other_edge) {
            const Corners& corners = (*triangles_)[surface].corners;
            const double from = placements[surface][edge].turns[other_edge];
            const double to = placements[surface][next_corner(edge)].turns[other_edge];
            return glm::dvec2(from, from * corners[next_corner(edge)].z - to * corners[edge].z) / (from - to);
        };
        const glm::dvec2 first = fraction_and_depth(0, i, j);
        const glm::dvec2 second = fraction_and_depth(1, j, i);
        const bool starts_inside = (placements[0][i].inner_edges >> j & 1U) != 0;
        add_corner({i, first.x}, {3 + j, second.x}, starts_inside != (*triangles_)[0].faces_viewer,
                   second.y - first.y);
    }

    const std::array<SeenTriangle, 2>* triangles_;
    std::array<std::array<End, 2>, 6> ends_{};
    unsigned sides_ = 0;
    BoxOf<glm::dvec1> gaps_;
};

// Tells whether a triangle lies wholly to one side of another's plane. Any axis proves two triangles apart,
// so it does no harm that a sliver's normal is mostly rounding.
inline bool is_clear_of(const Corners& other, const Corners& own, double margin) {
    const glm::dvec3 axis = glm::cross(own[1] - own[0], own[2] - own[0]);
    const auto height = [&](const glm::dvec3& point) { return glm::dot(point - own[0], axis); };
    const glm::dvec3 heights(height(other[0]), height(other[1]), height(other[2]));
    const double distance = std::max(std::min(heights.x, std::min(heights.y, heights.z)),
                                     -std::max(heights.x, std::max(heights.y, heights.z)));
    const double length = std::abs(axis.x) + std::abs(axis.y) + std::abs(axis.z);
    return distance > margin * length + std::abs(height(own[1])) + std::abs(height(own[2]));
}

// Most pairs whose boxes overlap are plainly apart. Dropping them in a loop of its own needs no branch.
void drop_pairs_apart(const Overlay& overlay, std::vector<std::pair<Index, Index>>& pairs) {
    const double margin = 3.0 * overlay.options.tolerance;
    for (const bool is_swapped : {false, true}) {
        std::size_t count = 0;
        for (const auto& pair : pairs) {
            const auto [first, second] = pair;
            pairs[count] = {first, second};
            count += is_clear_of(overlay.images_of(is_swapped ? first : second),
                                 overlay.images_of(is_swapped ? second : first), margin)
                         ? 0U
                         : 1U;
        }
        pairs.resize(count);
    }
}

class CrossingFinder {
public:
    explicit CrossingFinder(Overlay& overlay) : overlay_(&overlay), tolerance_(overlay.options.tolerance) {}

    void add_pair(Index first, Index second) {
        const std::array seen{SeenTriangle{overlay_->images_of(first), 0},
                              SeenTriangle{overlay_->images_of(second), 1}};
        const Cell cell(seen);
        pair_ = {first, second};
        signs_ = {seen[0].sign(), seen[1].sign()};
        const bool is_coincident = coincide(cell, seen);
        if (!is_coincident && (cell.least_gap() > tolerance_ || cell.greatest_gap() <= tolerance_)) return;
        cell.for_each_side([&](Index side) { side_points_[side] = add_crossing_on(cell, side); });
        if (is_coincident) return add_curve_round(cell, should_second_be_in_front());
        add_curve_across(cell);
    }

    [[nodiscard]] Crossings crossings() && { return std::move(crossings_); }

private:
    [[nodiscard]] bool is_behind(const Cell::End& end) const {
        return is_second_in_front(end.gap, tolerance_);
    }

    [[nodiscard]] Segment edge_of(Index side) const {
        const std::array<Index, 3>& corners = overlay_->triangles[pair_[side / 3]].corners;
        return {corners[side % 3], corners[next_corner(side % 3)]};
    }

    // A point is known by what has made it, and never by its position, so rounding cannot open the surface.
    Index point_on(Segment edge, double fraction, Index other, Index other_end) {
        const auto [low, high] = std::minmax(edge.from, edge.to);
        const Index number = numbers_.intern({low, high, other, other_end});
        if (number == fractions_.size()) {
            const glm::dvec3 start = overlay_->points[edge.from];
            const glm::dvec3 point = start + fraction * (glm::dvec3(overlay_->points[edge.to]) - start);
            // Rounding to the grid makes a coordinate zero that should be, where float32 would keep the
            // error.
            overlay_->points.emplace_back(overlay_->on_grid(point));
            fractions_.push_back(edge.from == low ? fraction : 1.0 - fraction);
        }
        return count_of(overlay_->images) + number;
    }

    // Returns the point on a side at which the two triangles change places, or kNone.
    Index add_crossing_on(const Cell& cell, Index side) {
        const Cell::End& start = cell.start(side);
        const Cell::End& end = cell.end(side);
        if (is_behind(start) == is_behind(end)) return kNone;
        const Index surface = side / 3;
        const Segment edge = edge_of(side);
        const double part = std::clamp(start.gap / (start.gap - end.gap), 0.0, 1.0);
        const Index point = point_on(edge, start.fraction + part * (end.fraction - start.fraction),
                                     pair_[1 - surface], kNone);
        const bool goes_under = is_behind(end) == (surface == 0);
        const int change = signs_[0] * signs_[1] * (goes_under == (edge.from < edge.to) ? 1 : -1);
        if (overlay_->wants_surface(surface))
            crossings_.on_edges.push_back(
                {pair_[surface], side % 3, point, change, fractions_[point - overlay_->images.size()]});
        return point;
    }

    // The area in which the first triangle is behind must lie on the left in the view.
    void add_segment(Index from, Index to) {
        if (signs_[0] != signs_[1]) std::swap(from, to);
        crossings_.segments.push_back({{from, to}, pair_});
    }

    void add_curve_across(const Cell& cell) {
        cell.for_each_side([&](Index side) {
            if (side_points_[side] == kNone || !is_behind(cell.start(side))) return;
            Index next = cell.end(side).neighbour;
            while (side_points_[next] == kNone) next = cell.end(next).neighbour;
            add_segment(side_points_[side], side_points_[next]);
        });
    }

    [[nodiscard]] bool coincide(const Cell& cell, const std::array<SeenTriangle, 2>& seen) const {
        constexpr double kLeastCosine = 0.995;
        constexpr double kSteepestSlope = 64.0;
        const double limit = 2.0 * tolerance_;
        const double widest = std::max(-cell.least_gap(), cell.greatest_gap());
        if (cell.empty() || widest > kSteepestSlope * limit ||
            overlay_->options.coincidence == Coincidence::Ignore)
            return false;
        const glm::dvec3 first = normalize_or(area_vector(seen[0].corners), glm::dvec3(0.0));
        const glm::dvec3 second = normalize_or(area_vector(seen[1].corners), glm::dvec3(0.0));
        // Along the view, a slanting face is further from a point than along its normal.
        return std::abs(glm::dot(first, second)) > kLeastCosine &&
               widest * std::max(std::abs(first.z), std::abs(second.z)) <= limit;
    }

    [[nodiscard]] bool should_second_be_in_front() const {
        const Coincidence rule = overlay_->options.coincidence;
        if (rule == Coincidence::ShrinkSecond) return signs_[1] < 0;
        return (signs_[0] > 0) == (rule == Coincidence::ShrinkFirst);
    }

    Index point_at(Index side, const Cell::End& end, const Cell::End& neighbours_end) {
        const Segment edge = edge_of(side);
        if (side / 3 == end.neighbour / 3) return end.fraction == 0.0 ? edge.from : edge.to;
        if (side >= 3) return point_at(end.neighbour, neighbours_end, end);
        const Segment other = edge_of(end.neighbour);
        return point_on(edge, end.fraction, std::min(other.from, other.to), std::max(other.from, other.to));
    }

    // Where two triangles lie on each other, the whole cell gets the order that leaves no film. Its corners
    // cannot, since other cells share them. So the curve runs along each side that has the other order.
    void add_curve_round(const Cell& cell, bool is_cell_behind) {
        cell.for_each_side([&](Index side) {
            const Cell::End& start = cell.start(side);
            const Cell::End& end = cell.end(side);
            if (is_behind(start) == is_cell_behind && is_behind(end) == is_cell_behind) return;
            const Index from = is_behind(start) == is_cell_behind
                                   ? side_points_[side]
                                   : point_at(side, start, cell.end(start.neighbour));
            const Index to = is_behind(end) == is_cell_behind
                                 ? side_points_[side]
                                 : point_at(side, end, cell.start(end.neighbour));
            add_segment(is_cell_behind ? from : to, is_cell_behind ? to : from);
        });
    }

    Overlay* overlay_;
    double tolerance_;
    Crossings crossings_;
    IndexMap<4> numbers_{128};
    std::vector<double> fractions_;  // This says where each new point lies on its edge.
    // These three describe the pair of triangles at hand.
    std::array<Index, 2> pair_{};
    std::array<int, 2> signs_{};
    std::array<Index, 6> side_points_{};
};

float margin_of(const Overlay& overlay) {
    return static_cast<float>(4.0 * overlay.options.tolerance);
}

std::vector<NumberedBox> boxes_near_other(const Overlay& overlay, Index surface) {
    const float margin = margin_of(overlay);
    const Box other = overlay.surfaces[1 - surface]->bounds.expanded(margin);
    std::vector<NumberedBox> boxes;
    boxes.reserve(overlay.triangles_of[surface].size());
    for (Index t = overlay.triangles_of[surface].begin; t < overlay.triangles_of[surface].end; ++t) {
        const auto [a, b, c] = overlay.triangles[t].corners;
        Box box{overlay.points[a], overlay.points[a]};
        box.add(overlay.points[b]);
        box.add(overlay.points[c]);
        if (box.overlaps(other)) boxes.push_back({surface == 0 ? box.expanded(margin) : box, t});
    }
    return boxes;
}

// A union-find that also knows by how much each point's winding number exceeds that of its set's root.
class WindingDifferences {
public:
    struct Link {
        Index root = 0;
        int excess = 0;
    };

    explicit WindingDifferences(Index count) {
        append_each(links_, count, [](Index point) { return Link{point, 0}; });
    }

    [[nodiscard]] Link find(Index point) {
        Link found{point, 0};
        while (links_[found.root].root != found.root) {
            Link& link = links_[found.root];
            link = {links_[link.root].root, link.excess + links_[link.root].excess};
            found = {link.root, found.excess + link.excess};
        }
        return found;
    }

    void join(Index from, Index to, int change) {
        const Link start = find(from);
        const Link end = find(to);
        const int excess = start.excess + change - end.excess;
        if (start.root < end.root) links_[end.root] = {start.root, excess};
        if (end.root < start.root) links_[start.root] = {end.root, -excess};
    }

private:
    std::vector<Link> links_;
};

// Returns what a triangle of the other surface adds to a point's winding number, by the test for a cell's
// corner.
int winding_from(const Overlay& overlay, const SeenTriangle& triangle, Index point) {
    const Placement placement(triangle, overlay.images[point]);
    if (!placement.is_covered()) return 0;
    const double gap = placement.gap_to(triangle, overlay.images[point]);
    return is_second_in_front(gap, overlay.options.tolerance) == (triangle.surface == 1) ? triangle.sign()
                                                                                         : 0;
}

void cast_rays(const Overlay& overlay, Index other, std::vector<Index> seeds, std::vector<int>& windings) {
    if (const auto& triangles_in = overlay.surfaces[other]->triangles_in) {
        for (const Index seed : seeds) {
            const Box at{overlay.points[seed], overlay.points[seed]};
            for (const auto& [a, b, c] : triangles_in({at.expanded(margin_of(overlay))}))
                windings[seed] += winding_from(
                    overlay, {{overlay.image_of(a), overlay.image_of(b), overlay.image_of(c)}, other}, seed);
        }
        return;
    }
    const auto x_of = [&](Index seed) { return overlay.images[seed].x; };
    std::ranges::sort(seeds, {}, x_of);
    for (Index t = overlay.triangles_of[other].begin; t < overlay.triangles_of[other].end && !seeds.empty();
         ++t) {
        const Corners corners = overlay.images_of(t);
        const double left = std::min(corners[0].x, std::min(corners[1].x, corners[2].x));
        const double right = std::max(corners[0].x, std::max(corners[1].x, corners[2].x));
        for (auto seed = std::ranges::lower_bound(seeds, left, {}, x_of);
             seed != seeds.end() && x_of(*seed) <= right; ++seed)
            windings[*seed] += winding_from(overlay, {corners, other}, *seed);
    }
}

// The crossings on an edge tell the difference between its ends, so each connected surface needs one ray.
// It needs none if it has a point outside the other's bounds.
std::vector<int> find_windings(const Overlay& overlay, std::span<const EdgeCrossing> on_edges,
                               const std::array<std::vector<NumberedBox>, 2>& near) {
    std::vector<std::array<int, 3>> changes(overlay.triangles.size());
    for (const EdgeCrossing& crossing : on_edges)
        changes[crossing.triangle][crossing.edge] += crossing.change;
    WindingDifferences differences(count_of(overlay.images));
    std::vector<int> windings(overlay.images.size());
    std::vector<bool> is_known(overlay.images.size());
    for (Index surface = 0; surface < 2; ++surface) {
        if (!overlay.wants_surface(surface)) continue;
        for (const auto& [box, t] : near[surface]) {
            const auto [a, b, c] = overlay.triangles[t].corners;
            differences.join(std::min(a, b), std::max(a, b), changes[t][0]);
            differences.join(std::min(b, c), std::max(b, c), changes[t][1]);
        }
        const IndexRange points = overlay.points_of[surface];
        const Box other = overlay.surfaces[1 - surface]->bounds.expanded(margin_of(overlay));
        std::vector<Index> seeds;
        for (Index p = points.begin; p < points.end; ++p) {
            const auto [root, excess] = differences.find(p);
            if (!other.contains({overlay.points[p], overlay.points[p]})) {
                windings[root] = -excess;
                is_known[root] = true;
            } else if (root == p) {
                seeds.push_back(p);
            }
        }
        std::erase_if(seeds, [&](Index seed) { return is_known[seed]; });
        cast_rays(overlay, 1 - surface, std::move(seeds), windings);
        for (Index p = points.begin; p < points.end; ++p) {
            const auto [root, excess] = differences.find(p);
            windings[p] = windings[root] + excess;
        }
    }
    return windings;
}

}  // namespace

Crossings find_crossings(Overlay& overlay) {
    const std::array near{boxes_near_other(overlay, 0), boxes_near_other(overlay, 1)};
    CrossingFinder finder(overlay);
    std::vector<std::pair<Index, Index>> pairs = find_overlapping_pairs(near[0], near[1]);
    drop_pairs_apart(overlay, pairs);
    for (const auto& [first, second] : pairs) finder.add_pair(first, second);
    Crossings crossings = std::move(finder).crossings();
    crossings.windings = find_windings(overlay, crossings.on_edges, near);
    return crossings;
}

}  // namespace kerf
