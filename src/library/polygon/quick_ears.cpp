// Clips the ears of an outline that has no holes, with hardly any tests. If all triangles of a triangulation
// run counter-clockwise, they cover each point as often as the outline winds round it, so they cannot
// overlap. It is therefore safe to clip any convex corner on trust. A wrong one only leaves a rest that
// cannot be finished.
#include <algorithm>

#include "library/polygon/triangulate.hpp"

namespace kerf {
namespace {

struct RingCorner {
    GridPoint at{0};
    Index point = 0;
};

// The corners that were not convex at the start of a round. If any corner lies in an ear, one of these does.
// Their coordinates lie in separate arrays, so that the compiler can compare several at once.
class Obstacles {
public:
    void collect(std::span<const RingCorner> ring) {
        count_ = 0;
        for (std::size_t a = ring.size() - 2, b = a + 1, c = 0; c < ring.size() && count_ < kMost;
             a = b, b = c++) {
            x_[count_] = ring[b].at.x;
            y_[count_] = ring[b].at.y;
            point_[count_] = ring[b].point;
            count_ += orient2d(ring[a].at, ring[b].at, ring[c].at) <= 0 ? 1U : 0U;
        }
        // The small ears of a long ring are rarely wrong, and would take long to test.
        if (count_ == kMost) count_ = 0;
        std::fill_n(x_.begin() + count_, kLanes, std::numeric_limits<int>::max());
    }

    // Tells whether another corner lies in the triangle, or within `slack` of the edge from c to a.
    [[nodiscard]] bool any_in(const RingCorner& a, const RingCorner& b, const RingCorner& c,
                              std::int64_t slack) const {
        const GridPoint low = glm::min(a.at, glm::min(b.at, c.at));
        const GridPoint high = glm::max(a.at, glm::max(b.at, c.at));
        const auto is_near = [&](std::size_t k) {
            return int{x_[k] >= low.x} & int{x_[k] <= high.x} & int{y_[k] >= low.y} & int{y_[k] <= high.y} &
                   int{point_[k] != a.point} & int{point_[k] != b.point} & int{point_[k] != c.point};
        };
        int near = 0;
        for (std::size_t k = 0; k < (count_ + kLanes - 1) / kLanes * kLanes; ++k) near += is_near(k);
        for (std::size_t k = 0; near > 0; ++k) {
            if (is_near(k) == 0) continue;
            const GridPoint at(x_[k], y_[k]);
            if (((orient2d(c.at, a.at, at) + slack) | orient2d(a.at, b.at, at) | orient2d(b.at, c.at, at)) >=
                0)
                return true;
            --near;
        }
        return false;
    }

private:
    static constexpr Index kMost = 40;
    static constexpr Index kLanes = 4;

    Index count_ = 0;
    std::array<int, kMost + kLanes> x_{};
    std::array<int, kMost + kLanes> y_{};
    std::array<Index, kMost + kLanes> point_{};
};

// Goes round once, and clips each ear that is thicker than the tolerance and whose base is at most `limit`
// long.
void clip_round(std::vector<RingCorner>& ring, std::int64_t limit, std::int64_t tolerance, Index loop,
                Obstacles& obstacles, std::vector<Ear>& ears) {
    obstacles.collect(ring);
    std::size_t left = ring.size();
    std::size_t top = 1;  // The corners that stay are stacked at the front of the ring.
    for (std::size_t k = 2; k <= ring.size(); ++k) {
        const RingCorner c = ring[k < ring.size() ? k : 0];
        for (; top > 0 && left > 2; --top, --left) {
            const RingCorner& a = ring[top - 1];
            const RingCorner& b = ring[top];
            const std::int64_t base = chebyshev_distance(a.at, c.at);
            if (std::min(limit - base, orient2d(a.at, b.at, c.at) - tolerance * base - 1) < 0 ||
                obstacles.any_in(a, b, c, tolerance * base))
                break;
            Ear& ear = ears.emplace_back();
            ear.points = {a.point, b.point, c.point};
            ear.loop = loop;
        }
        if (k < ring.size()) ring[++top] = c;
    }
    ring.resize(left);
    // The first corner has not been tried, so it moves to the end.
    std::rotate(ring.begin(), ring.begin() + 1, ring.end());
}

}  // namespace

bool clip_ears_quickly(std::span<const GridPoint> points, const Loop& corners, Index loop,
                       std::int64_t tolerance, std::vector<Ear>& ears) {
    std::vector<RingCorner> ring(corners.size());
    std::int64_t length = 0;
    for (std::size_t k = 0; k < ring.size(); ++k) {
        ring[k].at = points[corners[k]];
        ring[k].point = corners[k];
        length += chebyshev_distance(points[corners[k]], points[corners[k == 0 ? ring.size() - 1 : k - 1]]);
    }
    // The limit doubles with each round, so small ears go first and the triangles stay compact.
    Obstacles obstacles;
    const std::size_t first_ear = ears.size();
    for (std::int64_t limit = 3 * length / std::ssize(ring) + 1; ring.size() > 2 && limit < 8 * length;
         limit *= 2)
        clip_round(ring, limit, tolerance, loop, obstacles, ears);
    if (ring.size() > 2) ears.resize(first_ear);
    return ring.size() <= 2;
}

}  // namespace kerf
