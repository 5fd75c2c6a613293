// Joins the holes of an outline to it by bridges, which a sweep line finds. Think of the line as going from
// left to right. It crosses the area in separate regions, each bounded below by one edge. The last corner
// that it passed in a region is called the helper of that region. When the line first meets a hole, a bridge
// to the helper of the surrounding region crosses no edge and no other bridge. This is the sweep that makes a
// polygon monotone, as in Daniel Vlasic's slides "Polygon Triangulation" (MIT 6.838, 2001), used here only to
// join holes.
#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "library/polygon/rings.hpp"

namespace kerf {
namespace {

// Orders points along the sweep. Two that the line meets at once are taken from its right to its left.
bool swept_before(GridPoint sweep_direction, GridPoint a, GridPoint b) {
    const std::int64_t ahead = dot(sweep_direction, b - a);
    return ahead != 0 ? ahead > 0 : cross(sweep_direction, b - a) > 0;
}

struct SweepRegion {
    Index lower_edge = 0;  // The edge under the region starts at this corner.
    Index helper = 0;      // This is the latest corner that the sweep has passed in the region.
};

struct Bridge {
    Index hole_corner = 0;
    Index target_corner = 0;
};

class BridgeSweep {
public:
    BridgeSweep(const Rings& rings, Index outer, GridPoint sweep_direction)
        : rings_(&rings), sweep_direction_(sweep_direction), fallback_target_(rings.start(outer)) {
        joined_.insert(outer);
    }

    // Passes all the corners at one position together, since outlines may touch themselves.
    void advance(std::span<const Index> corners) {
        for (const Index corner : corners) end_lower_edge(corner);
        for (const Index corner : corners) update_helper_below(corner);
        for (const Index corner : corners) begin_lower_edge(corner);
        // If outlines cross, a hole's first corner may have found no region. It must be joined all the same.
        for (const Index corner : corners) join(corner, fallback_target_);
    }

    [[nodiscard]] const std::vector<Bridge>& bridges() const { return bridges_; }

private:
    [[nodiscard]] GridPoint at(Index corner) const { return (*rings_)[corner].at; }
    [[nodiscard]] bool lower_edge_arrives(Index corner) const {
        return swept_before(sweep_direction_, rings_->previous_at(corner), at(corner));
    }
    [[nodiscard]] bool lower_edge_leaves(Index corner) const {
        return swept_before(sweep_direction_, at(corner), rings_->next_at(corner));
    }

    [[nodiscard]] std::int64_t height_over(Index region, GridPoint point) const {
        return orient2d(at(regions_[region].lower_edge), rings_->next_at(regions_[region].lower_edge), point);
    }

    // Returns 1 if the corner is over the region's lower edge, -1 if it is under it, and 0 if it is on it.
    // Rounding can push a corner that touches the edge just across it. Both of its neighbours then lie on its
    // true side.
    [[nodiscard]] int side_of(Index region, Index corner) const {
        const Index lower_edge = regions_[region].lower_edge;
        const std::int64_t height = height_over(region, at(corner));
        const std::int64_t slack =
            rings_->tolerance() * chebyshev_distance(at(lower_edge), rings_->next_at(lower_edge));
        if (std::abs(height) <= slack) {
            const auto [low, high] = std::minmax({height_over(region, rings_->previous_at(corner)),
                                                  height_over(region, rings_->next_at(corner))});
            if (low > slack) return 1;
            if (high < -slack) return -1;
        }
        return height > 0 ? 1 : height < 0 ? -1 : 0;
    }

    // Counts the regions, from the bottom, for which `below` holds. The binary search is written out because
    // outlines that cross leave the regions unsorted, which the standard searches forbid.
    template <class Below>
    [[nodiscard]] Index count_below(const Below& below) const {
        Index low = 0;
        for (Index high = count_of(active_); low < high;) {
            const Index middle = (low + high) / 2;
            if (below(active_[middle])) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    void end_lower_edge(Index corner) {
        if (!lower_edge_arrives(corner)) return;
        auto entry = region_by_lower_edge_.extract((*rings_)[corner].previous);
        if (lower_edge_leaves(corner)) {
            regions_[entry.mapped()] = {corner, corner};
            entry.key() = corner;
            region_by_lower_edge_.insert(std::move(entry));
        } else {
            active_.erase(std::ranges::find(active_, entry.mapped()));
        }
    }

    void update_helper_below(Index corner) {
        const bool is_tip = lower_edge_arrives(corner) != lower_edge_leaves(corner);
        const bool area_below = is_tip ? rings_->orientation_at(corner) < 0 : !lower_edge_leaves(corner);
        if (!area_below) return;
        const Index count = count_below([&](Index region) {
            return at(regions_[region].lower_edge) != at(corner) && side_of(region, corner) >= 0;
        });
        if (count == 0) return;
        SweepRegion& region = regions_[active_[count - 1]];
        join(corner, region.helper);
        region.helper = corner;
    }

    void begin_lower_edge(Index corner) {
        if (lower_edge_arrives(corner) || !lower_edge_leaves(corner)) return;
        const Index count = count_below([&](Index region) {
            const int side = side_of(region, corner);
            return side != 0 ? side > 0 : height_over(region, rings_->next_at(corner)) > 0;
        });
        active_.insert(active_.begin() + count, count_of(regions_));
        region_by_lower_edge_[corner] = count_of(regions_);
        regions_.push_back({corner, corner});
    }

    void join(Index corner, Index target) {
        if (joined_.insert((*rings_)[corner].loop).second) bridges_.push_back({corner, target});
    }

    const Rings* rings_;
    GridPoint sweep_direction_;
    Index fallback_target_;
    std::vector<SweepRegion> regions_;
    std::vector<Index> active_;  // These are the regions that the sweep line crosses, from the bottom up.
    std::unordered_map<Index, Index> region_by_lower_edge_;
    std::unordered_set<Index> joined_;  // These loops are part of the outer ring already.
    std::vector<Bridge> bridges_;
};

std::vector<Bridge> find_bridges(const Rings& rings, Index outer, std::span<const Index> holes,
                                 GridPoint sweep_direction) {
    std::vector<Index> order;
    const auto add = [&](Index corner) { order.push_back(corner); };
    rings.for_each_corner(rings.start(outer), add);
    for (const Index hole : holes) rings.for_each_corner(rings.start(hole), add);
    std::ranges::sort(order, [&](Index a, Index b) {
        return rings[a].at != rings[b].at ? swept_before(sweep_direction, rings[a].at, rings[b].at) : a < b;
    });

    BridgeSweep sweep(rings, outer, sweep_direction);
    for (auto first = order.begin(); first != order.end();) {
        const auto last =
            std::find_if(first, order.end(), [&](Index c) { return rings[c].at != rings[*first].at; });
        sweep.advance({first, last});
        first = last;
    }
    return sweep.bridges();
}

// Tells whether `point` lies in the wedge of area that opens at the corner.
bool wedge_contains(const Rings& rings, Index corner, GridPoint point) {
    const bool left_of_arriving = orient2d(rings.previous_at(corner), rings[corner].at, point) > 0;
    const bool left_of_leaving = orient2d(rings[corner].at, rings.next_at(corner), point) > 0;
    return rings.orientation_at(corner) > 0 ? left_of_arriving && left_of_leaving
                                            : left_of_arriving || left_of_leaving;
}

}  // namespace

void bridge_holes(Rings& rings, Index outer, std::span<const Index> holes, GridPoint sweep_direction) {
    if (holes.empty()) return;
    // A bridge splits the corner at each of its ends in two. A later bridge must start from the copy that
    // faces it.
    std::unordered_map<Index, std::vector<Index>> copies;
    for (const auto [hole, target] : find_bridges(rings, outer, holes, sweep_direction)) {
        Index from = target;
        for (const Index copy : copies[target])
            from = wedge_contains(rings, copy, rings[hole].at) ? copy : from;
        const Index copy = rings.bridge(from, hole);
        copies[target].push_back(copy);
        copies[hole].push_back(copy + 1);
    }
}

}  // namespace kerf
