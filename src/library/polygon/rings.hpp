// The working data and the steps of triangulate(). Outlines are circular linked lists, called rings, which
// shrink as their corners are clipped off.
#pragma once

#include "library/polygon/triangulate.hpp"

namespace kerf {

struct Corner {
    GridPoint at{0};
    Index point = 0;
    Index loop = 0;
    Index previous = 0;
    Index next = 0;
    bool clipped = false;
    Index slot = kNone;  ///< This is the corner's position in the ReflexIndex, if it is reflex.
};

/// A corner leaves its ring only by becoming the tip of a triangle. The triangles therefore close the outline
/// in whatever order corners are clipped, and a bad order can only make them overlap.
class Rings {
public:
    Rings(std::span<const GridPoint> points, const std::vector<Loop>& loops, std::int64_t tolerance);

    [[nodiscard]] const Corner& operator[](Index corner) const { return corners_[corner]; }
    [[nodiscard]] GridPoint previous_at(Index corner) const { return corners_[corners_[corner].previous].at; }
    [[nodiscard]] GridPoint next_at(Index corner) const { return corners_[corners_[corner].next].at; }
    [[nodiscard]] Index loop_count() const { return count_of(starts_); }
    [[nodiscard]] std::int64_t tolerance() const { return tolerance_; }

    /// Returns a corner of the loop, or kNone if the loop was too thin to keep. It is valid until the loop's
    /// ears are clipped.
    [[nodiscard]] Index start(Index loop) const { return starts_[loop]; }
    /// The area is negative for a hole.
    [[nodiscard]] double area(Index loop) const { return areas_[loop]; }

    /// The result is positive at a convex corner and negative at a reflex one.
    [[nodiscard]] std::int64_t orientation_at(Index corner) const {
        return orient2d(previous_at(corner), corners_[corner].at, next_at(corner));
    }

    /// A corner is degenerate if the outline doubles back there or barely moves, so that rounding decides
    /// which way it seems to turn.
    [[nodiscard]] bool is_degenerate(Index corner) const {
        const GridPoint a = previous_at(corner);
        const GridPoint b = corners_[corner].at;
        const GridPoint c = next_at(corner);
        const std::int64_t back = chebyshev_distance(a, b);
        const std::int64_t forth = chebyshev_distance(b, c);
        if (std::min(back, forth) <= tolerance_) return true;
        return std::abs(orient2d(a, b, c)) <= tolerance_ * std::max(back, forth) && dot(a - b, c - b) > 0;
    }

    void set_slot(Index corner, Index slot) { corners_[corner].slot = slot; }

    template <class Visit>
    void for_each_corner(Index first, const Visit& visit) const {
        Index corner = first;
        do {
            visit(corner);
            corner = corners_[corner].next;
        } while (corner != first);
    }

    /// Makes a triangle of the corner and its neighbours. The last triangle uses up the ring.
    void clip(Index corner);

    /// Joins two rings by a pair of opposite edges, which doubles the corner at each end. Returns the new
    /// corner at `from`; the new one at `to` has the next index.
    Index bridge(Index from, Index to);

    /// Makes a clockwise loop look counter-clockwise.
    void mirror(Index loop) {
        for_each_corner(starts_[loop], [&](Index corner) { corners_[corner].at.x *= -1; });
    }

    [[nodiscard]] std::vector<Ear> ears() && { return std::move(ears_); }

private:
    void link(Index from, Index to);
    Index clip_degenerate_corners(Index begin, Index end);

    std::int64_t tolerance_;
    std::vector<Corner> corners_;
    std::vector<Index> starts_;
    std::vector<double> areas_;
    std::vector<Ear> ears_;
};

/// For each clockwise loop, returns the smallest counter-clockwise loop round it. Any other loop maps to
/// itself. If `groups` has a number for each loop, a hole prefers the loops of its own group.
[[nodiscard]] std::vector<Index> find_outer_loops(const Rings& rings, std::span<const Index> groups);

/// Turns an outline with holes into one ring, by a bridge from each hole to a corner that it can see.
void bridge_holes(Rings& rings, Index outer, std::span<const Index> holes, GridPoint sweep_direction);

/// Clips the ring through `start` until it is gone. Returns how many ears had to be forced.
Index clip_ears(Rings& rings, Index start);

}  // namespace kerf
