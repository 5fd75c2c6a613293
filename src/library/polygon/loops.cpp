// Chains loose segments into closed loops.
#include <algorithm>
#include <cassert>
#include <tuple>
#include <utility>

#include "library/geometry/ranges.hpp"
#include "library/polygon/triangulate.hpp"

namespace kerf {
namespace {

// One end of a segment, at a point where several loops meet.
struct SegmentEnd {
    Index point = 0;
    GridPoint direction{0};
    bool arrives = false;
    Index segment = 0;
};

// Sorts by point, and then clockwise. Along a slit the leaving end comes first, which keeps the two sides of
// the slit from pairing with each other.
bool clockwise(const SegmentEnd& a, const SegmentEnd& b) {
    const auto group = [](const SegmentEnd& end) {
        return std::pair(end.point, lexicographic_less(end.direction, {0, 0}));
    };
    if (group(a) != group(b)) return group(a) < group(b);
    const std::int64_t angle = cross(a.direction, b.direction);
    return angle != 0 ? angle < 0 : std::tie(a.arrives, a.segment) < std::tie(b.arrives, b.segment);
}

std::vector<Index> successors(std::span<const Segment> segments, std::span<const GridPoint> points) {
    constexpr Index kSeveral = kNone - 1;
    std::vector<Index> leaving(points.size(), kNone);
    for (Index s = 0; s < segments.size(); ++s) {
        Index& slot = leaving[segments[s].from];
        slot = slot == kNone ? s : kSeveral;
    }
    std::vector<Index> next(segments.size());
    std::vector<SegmentEnd> ends;
    for (Index s = 0; s < segments.size(); ++s) {
        const auto [from, to] = segments[s];
        assert(leaving[to] != kNone && "a segment leaves each point that one reaches");
        next[s] = leaving[to];
        const GridPoint along = points[to] == points[from] ? GridPoint(1, 0) : points[to] - points[from];
        if (leaving[from] == kSeveral) ends.push_back({from, along, false, s});
        if (leaving[to] == kSeveral) ends.push_back({to, -along, true, s});
    }
    std::ranges::sort(ends, clockwise);
    for (auto first = ends.begin(); first != ends.end();) {
        const auto last =
            std::find_if(first, ends.end(), [&](const SegmentEnd& s) { return s.point != first->point; });
        // The area lies clockwise from an arriving segment, up to the next one that leaves.
        pair_brackets(
            std::span(first, last), [](const SegmentEnd& end) { return end.arrives; },
            [&](const SegmentEnd& in, const SegmentEnd& out) { next[in.segment] = out.segment; });
        first = last;
    }
    return next;
}

}  // namespace

std::vector<Loop> chain_segments(std::span<const Segment> segments, std::span<const GridPoint> points) {
    std::vector<Index> next = successors(segments, points);
    std::vector<Loop> loops;
    for (Index start = 0; start < segments.size(); ++start) {
        if (next[start] == kNone) continue;
        Loop& loop = loops.emplace_back();
        for (Index s = start; next[s] != kNone; s = std::exchange(next[s], kNone)) loop.push_back(s);
    }
    return loops;
}

}  // namespace kerf
