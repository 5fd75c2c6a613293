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

// The corners that were left at the start of a round. Their coordinates lie in separate arrays, so that the
// compiler can compare several at once.
class Obstacles {
public:
    // Small ears are rarely wrong, so a ring with more corners than this is not tested at all.
    static constexpr std::size_t kMost = 96;

    explicit Obstacles(std::span<const RingCorner> ring) : count_(ring.size() > kMost ? 0 : ring.size()) {
        for (std::size_t k = 0; k < count_; ++k) {
            x_[k] = ring[k].at.x;
            y_[k] = ring[k].at.y;
        }
    }

    // Tells whether a corner lies in the triangle, or within `slack` of the edge from c to a.
    [[nodiscard]] bool any_in(GridPoint a, GridPoint b, GridPoint c, std::int64_t slack) const {
        const GridPoint low = glm::min(a, glm::min(b, c));
        const GridPoint high = glm::max(a, glm::max(b, c));
        int in_box = 0;
        for (std::size_t k = 0; k < (count_ + 3) / 4 * 4; ++k)
            in_box += int{x_[k] >= low.x} & int{x_[k] <= high.x} & int{y_[k] >= low.y} & int{y_[k] <= high.y};
        if (in_box <= 3) return false;
        int inside = 0;
        for (std::size_t k = 0; k < count_; ++k) {
            const GridPoint point(x_[k], y_[k]);
            inside += ((orient2d(c, a, point) + slack) | orient2d(a, b, point) | orient2d(b, c, point)) >= 0
                          ? 1
                          : 0;
        }
        return inside > 3;
    }

private:
    std::size_t count_;
    std::array<int, kMost> x_{};
    std::array<int, kMost> y_{};
};

// Goes round once, and clips each ear that is thicker than the tolerance and whose base is at most `limit`
// long.
void clip_round(std::vector<RingCorner>& ring, std::int64_t limit, std::int64_t tolerance, Index loop,
                std::vector<Ear>& ears) {
    const Obstacles obstacles(ring);
    std::size_t left = ring.size();
    std::size_t top = 1;  // The corners that stay are stacked at the front of the ring.
    for (std::size_t k = 2; k <= ring.size(); ++k) {
        const RingCorner c = ring[k < ring.size() ? k : 0];
        for (; top > 0 && left > 2; --top, --left) {
            const RingCorner& a = ring[top - 1];
            const RingCorner& b = ring[top];
            const std::int64_t base = chebyshev_distance(a.at, c.at);
            if (std::min(limit - base, orient2d(a.at, b.at, c.at) - tolerance * base - 1) < 0 ||
                obstacles.any_in(a.at, b.at, c.at, tolerance * base))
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
    const std::size_t first_ear = ears.size();
    for (std::int64_t limit = 3 * length / std::ssize(ring) + 1; ring.size() > 2 && limit < 8 * length;
         limit *= 2)
        clip_round(ring, limit, tolerance, loop, ears);
    if (ring.size() > 2) ears.resize(first_ear);
    return ring.size() <= 2;
}

}  // namespace kerf
