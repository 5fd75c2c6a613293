// Lists the sides of what each crossed face has inside the other surface, and outside. They are the stretches
// of its edges that lie there, and the curves that cross it.
#include <cassert>
#include <utility>

#include "library/boolean/overlay.hpp"

namespace kerf {
namespace {

std::pair<Index, Index> ends_in_order(const Segment& side) {
    return std::minmax(side.from, side.to);
}

class PolygonTracer {
public:
    PolygonTracer(const Overlay& overlay, const Crossings& crossings, Polygons& polygons)
        : overlay_(&overlay),
          segments_(crossings.segments),
          polygons_(&polygons),
          on_edges_(crossings.on_edges) {
        std::vector<Index> rank(overlay.triangles.size(), kNone);
        for (const CurveSegment& segment : segments_) {
            for (const Index t : segment.triangles) {
                if (std::exchange(rank[t], 0) == kNone) crossed_.push_back(t);
            }
        }
        std::ranges::sort(crossed_, {}, [&](Index t) { return std::pair(key_of(t), t); });
        for (Index k = 0; k < crossed_.size(); ++k) rank[crossed_[k]] = k;
        segments_of_ = Buckets(
            count_of(crossed_), 2 * count_of(segments_),
            [&](Index k) { return rank[segments_[k / 2].triangles[k % 2]]; }, [](Index k) { return k / 2; });
        crossings_of_ = Buckets(3 * count_of(crossed_), count_of(on_edges_),
                                [&](Index k) { return 3 * rank[on_edges_[k].triangle] + on_edges_[k].edge; });
    }

    void trace() {
        for_each_run(
            0, count_of(crossed_), [&](Index k) { return key_of(crossed_[k]); },
            [&](const auto& run) {
                const auto [surface, face] = run.label;
                for (const Index inside : {0U, 1U}) add_polygon(run, face, Portion(2 * surface + inside));
            });
        for (const Index t : crossed_) polygons_->is_split[t] = true;
    }

private:
    [[nodiscard]] std::pair<Index, Index> key_of(Index triangle) const {
        return {overlay_->triangles_of[0].contains(triangle) ? 0 : 1, overlay_->triangles[triangle].face};
    }

    // The crossed triangles of one face make one polygon, since the edges between them cancel.
    void add_polygon(IndexRange ranks, Index face, Portion portion) {
        if (!overlay_->options.wanted[portion]) return;
        std::vector<Segment>& sides = polygons_->sides;
        const Index first_side = count_of(sides);
        const bool is_forward = portion == kFirstInside || portion == kSecondOutside;
        for (Index rank = ranks.begin; rank < ranks.end; ++rank) {
            for (Index edge = 0; edge < 3; ++edge) add_stretches(rank, edge, portion);
            for (const Index s : segments_of_[rank]) {
                const auto [from, to] = segments_[s].along;
                sides.push_back(is_forward ? Segment{from, to} : Segment{to, from});
            }
        }
        polygons_->close(polygons_->list.emplace_back(Polygon{face, portion, {}}), first_side);
    }

    // The k-th point at which a stretch starts goes with the k-th at which one ends. If rounding has swapped
    // two crossings, that gives a short stretch that runs backward, and the loops still close.
    void add_stretches(Index rank, Index edge, Portion portion) {
        const std::array<Index, 3>& corners = overlay_->triangles[crossed_[rank]].corners;
        const auto [low, high] = std::minmax(corners[edge], corners[next_corner(edge)]);
        const std::span<const Index> crossings = crossings_of_[3 * rank + edge];
        const auto add_side = [&, is_forward = low == corners[edge]](Index from, Index to) {
            polygons_->sides.push_back(is_forward ? Segment{from, to} : Segment{to, from});
        };
        const int count = polygons_->count_in(portion, low);
        if (crossings.empty() && count >= 0) {
            for (int k = 0; k < count; ++k) add_side(low, high);
            return;
        }
        for (std::vector<Stop>& stops : stops_) stops.clear();
        add_stops({-1.0, low}, count);
        for (const Index c : crossings)
            add_stops({on_edges_[c].fraction, on_edges_[c].point},
                      portion % 2 == 1 ? on_edges_[c].change : -on_edges_[c].change);
        add_stops({2.0, high}, -polygons_->count_in(portion, high));
        assert(stops_[0].size() == stops_[1].size());
        for (std::vector<Stop>& stops : stops_) {
            if (stops.size() > 1) std::ranges::sort(stops);
        }
        for (std::size_t k = 0; k < stops_[0].size(); ++k) add_side(stops_[0][k].second, stops_[1][k].second);
    }

    using Stop = std::pair<double, Index>;  // This is a fraction of an edge, and the point there.

    void add_stops(const Stop& stop, int change) {
        for (int k = 0; k < std::abs(change); ++k) stops_[change > 0 ? 0 : 1].push_back(stop);
    }

    const Overlay* overlay_;
    std::span<const CurveSegment> segments_;
    Polygons* polygons_;
    std::span<const EdgeCrossing> on_edges_;
    std::vector<Index> crossed_;  // These triangles are sorted by face. A rank is an index into this list.
    Buckets segments_of_;
    Buckets crossings_of_;
    std::array<std::vector<Stop>, 2> stops_;  // Stretches start at the first of these, and end at the second.
};

}  // namespace

void Polygons::close(Polygon& polygon, Index first_side) {
    std::sort(sides.begin() + first_side, sides.end(),
              [](const Segment& a, const Segment& b) { return ends_in_order(a) < ends_in_order(b); });
    Index kept = first_side;
    for (Index s = first_side; s < sides.size(); ++s) {
        const Segment side = sides[s];
        if (kept > first_side && sides[kept - 1].from == side.to && sides[kept - 1].to == side.from) {
            --kept;
        } else if (side.from != side.to) {
            sides[kept++] = side;
        }
    }
    sides.resize(kept);
    polygon.sides = {first_side, kept};
}

void Polygons::add_whole(const Overlay& overlay, Index triangle) {
    const std::array<Index, 3>& corners = overlay.triangles[triangle].corners;
    const Index surface = overlay.triangles_of[0].contains(triangle) ? 0 : 1;
    is_split[triangle] = true;
    for (const Portion portion : {Portion(2 * surface), Portion(2 * surface + 1)}) {
        const int count = overlay.options.wanted[portion] ? count_in(portion, corners[0]) : 0;
        for (int copy = 0; copy < std::abs(count); ++copy) {
            const Index first_side = count_of(sides);
            for (Index k = 0; k < 3; ++k)
                sides.push_back(
                    {welds[corners[k]], welds[corners[count > 0 ? next_corner(k) : previous_corner(k)]]});
            close(list.emplace_back(Polygon{overlay.triangles[triangle].face, portion, {}}), first_side);
        }
    }
}

Polygons trace_polygons(const Overlay& overlay, const Crossings& crossings) {
    Polygons polygons;
    polygons.windings = crossings.windings;
    polygons.is_split.resize(overlay.triangles.size());
    polygons.is_on_cut.resize(overlay.points.size());
    append_each(polygons.welds, overlay.points.size(), [](Index k) { return k; });
    for (const CurveSegment& segment : crossings.segments)
        polygons.is_on_cut[segment.along.from] = polygons.is_on_cut[segment.along.to] = true;
    polygons.list.reserve(2 * crossings.segments.size());
    polygons.sides.reserve(12 * crossings.segments.size());
    PolygonTracer(overlay, crossings, polygons).trace();
    return polygons;
}

}  // namespace kerf
