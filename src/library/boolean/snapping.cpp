// Removes what has no width. Where an edge of one surface lies on the other, the polygons get spikes and
// slits, and some are mere lines. Points that nearly coincide are welded, and a side is split at each point
// that lies on it. The two sides of a spike are then equal and opposite, and cancel. Each change is made in
// every polygon that has the point or the side, so the surface stays closed.
#include <tuple>

#include "library/boolean/overlay.hpp"
#include "library/geometry/box_pairs.hpp"

namespace kerf {
namespace {

double snap_distance(const Overlay& overlay) {
    return 2.0 * overlay.options.tolerance;
}

// Returns the fraction of a segment at which a point lies, if it is within `limit` of it and between its
// ends.
std::optional<double> fraction_on(const glm::dvec3& from, const glm::dvec3& to, const glm::dvec3& point,
                                  double limit) {
    const glm::dvec3 along = to - from;
    const glm::dvec3 aside = glm::cross(along, point - from);
    const double square = glm::dot(along, along);
    if (glm::dot(aside, aside) > limit * limit * square) return std::nullopt;
    const double fraction = glm::dot(point - from, along) / square;
    return fraction > 0.0 && fraction < 1.0 ? std::optional(fraction) : std::nullopt;
}

Index root_of(std::vector<Index>& welds, Index point) {
    while (welds[point] != point) point = welds[point] = welds[welds[point]];
    return point;
}

// Puts each point's replacement into the polygons, and returns the polygons that have changed.
std::vector<Index> apply_welds(Polygons& polygons) {
    std::vector<Index>& welds = polygons.welds;
    for (Index point = 0; point < welds.size(); ++point) welds[point] = root_of(welds, point);
    std::vector<Index> changed;
    for (Index p = 0; p < polygons.list.size(); ++p) {
        const IndexRange old = polygons.list[p].sides;
        if (std::ranges::all_of(old.of(polygons.sides),
                                [&](Segment side) { return welds[side.from] == side.from; }))
            continue;
        const Index first_side = count_of(polygons.sides);
        for (Index s = old.begin; s < old.end; ++s)
            polygons.sides.push_back({welds[polygons.sides[s].from], welds[polygons.sides[s].to]});
        polygons.close(polygons.list[p], first_side);
        changed.push_back(p);
    }
    return changed;
}

class Snapper {
public:
    Snapper(const Overlay& overlay, Polygons& polygons)
        : overlay_(&overlay), polygons_(&polygons), limit_(snap_distance(overlay)) {}

    // Welds come first, because they change the sides that would be split.
    void run() {
        constexpr int kMostRounds = 12;
        std::vector<Index> unsettled;
        append_each(unsettled, polygons_->list.size(), [](Index k) { return k; });
        for (int round = 0; round < kMostRounds; ++round) {
            splits_.clear();
            has_welds_ = false;
            std::erase_if(unsettled,
                          [&](Index p) { return !examine(polygons_->list[p].sides.of(polygons_->sides)); });
            if (overlay_->options.coincidence == Coincidence::ShrinkSecond) examine(borders_of_sheet());
            if (!has_welds_ && splits_.empty()) return;
            const std::vector<Index> changed = has_welds_ ? apply_welds(*polygons_) : apply_splits();
            unsettled.insert(unsettled.end(), changed.begin(), changed.end());
            sort_and_deduplicate(unsettled);
        }
    }

private:
    struct Split {
        std::pair<Index, Index> ends;  // The lower-numbered end comes first.
        double fraction = 0.0;
        Index point = 0;

        [[nodiscard]] bool operator==(const Split&) const = default;
        [[nodiscard]] bool operator<(const Split& other) const {
            return std::tie(ends, fraction, point) < std::tie(other.ends, other.fraction, other.point);
        }
    };

    [[nodiscard]] glm::dvec3 position(Index point) const { return overlay_->points[point]; }

    // A sheet's front and back get their points from different triangles, and must end up with the same ones.
    [[nodiscard]] std::vector<Segment> borders_of_sheet() const {
        std::vector<Segment> borders;
        for (const Polygon& polygon : polygons_->list) {
            std::ranges::copy_if(polygon.sides.of(polygons_->sides), std::back_inserter(borders),
                                 [&](Segment side) {
                                     return polygons_->is_on_cut[side.from] && polygons_->is_on_cut[side.to];
                                 });
        }
        return borders;
    }

    // Tells whether these sides have something to snap. Only points on the cut are snapped to, because only
    // there do the surfaces hold all the triangles that a change affects.
    bool examine(std::span<const Segment> sides) {
        constexpr std::size_t kFewSides = 10;
        bool has_found = false;
        const auto test = [&](Index point, Segment side) {
            if (point != side.from && point != side.to) has_found |= snap(point, side);
        };
        if (sides.size() <= kFewSides) {
            for (const Segment& own : sides) {
                if (!polygons_->is_on_cut[own.from]) continue;
                for (const Segment& side : sides) test(own.from, side);
            }
            return has_found;
        }
        std::vector<NumberedBox> side_boxes;
        std::vector<NumberedBox> point_boxes;
        for (const auto [from, to] : sides) {
            const Box at{overlay_->points[from], overlay_->points[from]};
            side_boxes.push_back({at, count_of(side_boxes)});
            side_boxes.back().box.add(overlay_->points[to]);
            if (polygons_->is_on_cut[from])
                point_boxes.push_back({at.expanded(static_cast<float>(2.0 * limit_)), from});
        }
        for (const auto& [point, s] : find_overlapping_pairs(point_boxes, side_boxes)) test(point, sides[s]);
        return has_found;
    }

    bool snap(Index point, Segment side) {
        const auto [low, high] = std::minmax(side.from, side.to);
        for (const Index end : {low, high}) {
            if (are_near(point, end)) return weld(point, end);
        }
        const std::optional<double> fraction =
            fraction_on(position(low), position(high), position(point), limit_);
        // With this much room at the ends, each part is shorter than the side, so splitting cannot go on for
        // ever.
        if (!fraction ||
            std::min(*fraction, 1.0 - *fraction) * glm::distance(position(low), position(high)) <= limit_)
            return false;
        splits_.push_back({{low, high}, *fraction, point});
        return true;
    }

    [[nodiscard]] bool are_near(Index a, Index b) const {
        const glm::dvec3 offset = position(a) - position(b);
        return glm::dot(offset, offset) <= 2.0 * limit_ * limit_;
    }

    // The older point stays. The first surface's own points never move, since it may have triangles
    // elsewhere.
    bool weld(Index a, Index b) {
        const auto [stays, goes] = std::minmax({root_of(polygons_->welds, a), root_of(polygons_->welds, b)});
        if (stays == goes || !are_near(stays, goes)) return has_welds_;
        if (overlay_->points_of[0].contains(goes) && position(goes) != position(stays)) return false;
        polygons_->welds[goes] = stays;
        polygons_->is_on_cut[stays] = polygons_->is_on_cut[goes] = true;
        return has_welds_ = true;
    }

    [[nodiscard]] std::span<const Split> splits_of(Segment side) const {
        if (!is_split_end_[side.from] || !is_split_end_[side.to]) return {};
        const std::pair<Index, Index> ends = std::minmax(side.from, side.to);
        return {std::ranges::lower_bound(splits_, ends, {}, &Split::ends),
                std::ranges::upper_bound(splits_, ends, {}, &Split::ends)};
    }

    void add_split_side(Segment side) {
        const std::span<const Split> splits = splits_of(side);
        Index from = side.from;
        for (std::size_t k = 0; k < splits.size(); ++k) {
            const Index point = splits[side.from < side.to ? k : splits.size() - 1 - k].point;
            polygons_->sides.push_back({std::exchange(from, point), point});
        }
        polygons_->sides.push_back({from, side.to});
    }

    // Returns the polygons that have changed. A whole triangle becomes one if an edge of it is split.
    std::vector<Index> apply_splits() {
        sort_and_deduplicate(splits_);
        is_split_end_.assign(overlay_->points.size(), false);
        for (const Split& split : splits_)
            is_split_end_[split.ends.first] = is_split_end_[split.ends.second] = true;
        const auto is_split = [&](Segment side) { return !splits_of(side).empty(); };
        for (Index t = 0; t < overlay_->triangles.size(); ++t) {
            const auto corner = [&](Index k) { return polygons_->welds[overlay_->triangles[t].corners[k]]; };
            const auto [a, b, c] = std::array{corner(0), corner(1), corner(2)};
            if ((is_split({a, b}) || is_split({b, c}) || is_split({c, a})) && !polygons_->is_split[t])
                polygons_->add_whole(*overlay_, t);
        }
        std::vector<Index> changed;
        for (Index p = 0; p < polygons_->list.size(); ++p) {
            const IndexRange old = polygons_->list[p].sides;
            if (std::ranges::none_of(old.of(polygons_->sides), is_split)) continue;
            const Index first_side = count_of(polygons_->sides);
            for (Index s = old.begin; s < old.end; ++s) add_split_side(polygons_->sides[s]);
            polygons_->close(polygons_->list[p], first_side);
            changed.push_back(p);
        }
        return changed;
    }

    const Overlay* overlay_;
    Polygons* polygons_;
    double limit_;
    bool has_welds_ = false;
    std::vector<Split> splits_;
    std::vector<bool> is_split_end_;
};

// The points that sides join to one point, as long as there are only two.
struct Neighbours {
    std::array<Index, 2> points{kNone, kNone};
    bool has_more = false;

    void add(Index point) {
        if (points[0] == kNone || points[0] == point) {
            points[0] = point;
        } else if (points[1] == kNone || points[1] == point) {
            points[1] = point;
        } else {
            has_more = true;
        }
    }
};

}  // namespace

void snap_polygons(const Overlay& overlay, Polygons& polygons) {
    Snapper(overlay, polygons).run();
}

// A curve gets a point on each edge that it crosses, even on one inside a flat face. If those stayed, each
// cut would add edges for the next to cross, and a long chain of cuts would need ever more triangles.
void drop_straight_points(const Overlay& overlay, Polygons& polygons) {
    std::vector<Neighbours> neighbours(overlay.points.size());
    for (const Polygon& polygon : polygons.list) {
        for (const auto [from, to] : polygon.sides.of(polygons.sides)) {
            neighbours[from].add(to);
            neighbours[to].add(from);
        }
    }
    bool has_dropped = false;
    for (Index point = count_of(overlay.images); point < overlay.points.size(); ++point) {
        const auto [a, b] = neighbours[point].points;
        if (neighbours[point].has_more || b == kNone || a == b ||
            !fraction_on(overlay.points[a], overlay.points[b], overlay.points[point], snap_distance(overlay)))
            continue;
        polygons.welds[point] = a;
        std::ranges::replace(neighbours[a].points, point, b);
        std::ranges::replace(neighbours[b].points, point, a);
        has_dropped = true;
    }
    if (has_dropped) apply_welds(polygons);
}

}  // namespace kerf
