// Triangulates a ring by ear clipping. An ear is a convex corner whose triangle holds no other part of the
// outline. A queue offers the smallest corners first, and a spatial index finds what lies in their triangles.
#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <utility>
#include <vector>

#include "library/polygon/rings.hpp"

namespace kerf {
namespace {

// Tests whether a point or an edge lies in the triangle at a convex corner. Rounding can push a point just
// outside the triangle, so the edges of nearby points are tested as well as the points themselves.
class EarTest {
public:
    EarTest(const Rings& rings, Index corner)
        : corners_{rings.previous_at(corner), rings[corner].at, rings.next_at(corner)},
          tolerance_(rings.tolerance()) {
        for (const GridPoint point : corners_) bounds_.add(point);
        bounds_ = bounds_.expanded(static_cast<int>(kNear * tolerance_));
    }

    // Returns the triangle's bounds, with a margin for rounding.
    [[nodiscard]] const GridBox& bounds() const { return bounds_; }

    // Tells whether some of the box is in the triangle or near it.
    [[nodiscard]] bool near(const GridBox& box) const {
        if (!bounds_.overlaps(box)) return false;
        for (Index side = 0; side < 3; ++side) {
            const GridPoint along = corners_[next_corner(side)] - corners_[side];
            const GridPoint deepest(along.y < 0 ? box.high.x : box.low.x,
                                    along.x > 0 ? box.high.y : box.low.y);
            if (depth(side, deepest) < -kNear * slack(side)) return false;
        }
        return true;
    }

    // Tells whether the point is inside or on a side. The corners do not count, because a bridge visits them
    // twice.
    [[nodiscard]] bool contains(GridPoint point) const {
        return depth(0, point) >= 0 && depth(1, point) >= 0 && depth(2, point) >= 0 &&
               std::ranges::count(corners_, point) == 0;
    }

    // Tells whether the edge runs deeper into the triangle than rounding could explain.
    [[nodiscard]] bool pierced_by(GridPoint from, GridPoint to) const {
        for (Index side = 0; side < 3; ++side) {
            if (std::max(depth(side, from), depth(side, to)) <= slack(side)) return false;
        }
        const auto [right, left] =
            std::minmax({orient2d(from, to, corners_[0]), orient2d(from, to, corners_[1]),
                         orient2d(from, to, corners_[2])});
        return std::min(left, -right) > tolerance_ * chebyshev_distance(from, to);
    }

private:
    // The margin is this many tolerances wide, because a grazing plane magnifies rounding.
    static constexpr std::int64_t kNear = 32;
    [[nodiscard]] std::int64_t depth(Index side, GridPoint point) const {
        return orient2d(corners_[side], corners_[next_corner(side)], point);
    }

    [[nodiscard]] std::int64_t slack(Index side) const {
        return tolerance_ * chebyshev_distance(corners_[side], corners_[next_corner(side)]);
    }

    std::array<GridPoint, 3> corners_;
    std::int64_t tolerance_;
    GridBox bounds_;
};

// A spatial index of a ring's reflex corners. If any corner lies in an ear's triangle then a reflex one does,
// so a convex outline needs no search at all. A k-d tree leads to blocks of corners, which are scanned with
// vector instructions.
class ReflexIndex {
public:
    ReflexIndex(Rings& rings, std::span<const Index> corners) {
        std::vector<Entry> entries(corners.size());
        std::size_t count = 0;
        for (const Index corner : corners) {
            entries[count] = {rings[corner].at, corner};
            count += rings.orientation_at(corner) <= 0 ? 1U : 0U;
        }
        entries.resize(count);
        blocks_.resize((count + kBlock - 1) / kBlock);
        if (blocks_.size() > kFewBlocks) {
            nodes_.reserve(2 * blocks_.size());
            build(entries, 0, kNone);
        }

        for (Index slot = 0; slot < count; ++slot) {
            const auto [at, corner] = entries[slot];
            Block& block = blocks_[slot / kBlock];
            block.x[slot % kBlock] = at.x;
            block.y[slot % kBlock] = at.y;
            block.corner[slot % kBlock] = corner;
            block.live |= 1U << (slot % kBlock);
            rings.set_slot(corner, slot);
        }
    }

    // Tells whether `hit(corner)` holds for some corner near the ear, other than the ear's own three.
    template <class Hit>
    [[nodiscard]] bool any(const EarTest& ear, const std::array<Index, 3>& own, const Hit& hit) const {
        const auto search = [&](Index index) {
            const Block& block = blocks_[index];
            if (block.live == 0) return false;
            std::uint32_t found = block.live & block.within(ear.bounds(), own);
            for (; found != 0; found &= found - 1) {
                if (hit(block.corner[static_cast<std::size_t>(std::countr_zero(found))])) return true;
            }
            return false;
        };
        if (!nodes_.empty()) return any_under(0, ear, search);
        for (Index index = 0; index < blocks_.size(); ++index) {
            if (search(index)) return true;
        }
        return false;
    }

    // Takes out a corner that has been clipped, or has become convex.
    void remove(const Corner& corner) {
        if (corner.slot == kNone) return;
        Block& block = blocks_[corner.slot / kBlock];
        const std::uint32_t was = std::exchange(block.live, block.live & ~(1U << (corner.slot % kBlock)));
        if (was != 0 && block.live == 0 && !nodes_.empty()) shrink_boxes_above(block.leaf);
    }

private:
    static constexpr Index kBlock = 16;
    static constexpr std::size_t kFewBlocks = 8;

    struct Block {
        std::array<int, kBlock> x{};
        std::array<int, kBlock> y{};
        std::array<Index, kBlock> corner{};
        std::uint32_t live = 0;  // Each corner that is still in the index has its bit set.
        Index leaf = 0;

        // Returns one bit for each corner in the box. It has no branches, so that the compiler can vectorise
        // it.
        [[nodiscard]] std::uint32_t within(const GridBox& box, const std::array<Index, 3>& own) const {
            constexpr std::array<std::uint32_t, kBlock> kBits{1,   2,   4,    8,    16,   32,   64,    128,
                                                              256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
            const auto mask = [](bool contains) { return contains ? ~0U : 0U; };
            std::uint32_t found = 0;
#pragma GCC unroll 1
            for (std::size_t k = 0; k < kBlock; ++k) {
                const std::uint32_t outside = mask(x[k] < box.low.x) | mask(x[k] > box.high.x) |
                                              mask(y[k] < box.low.y) | mask(y[k] > box.high.y);
                found |= kBits[k] & ~(outside | mask(corner[k] == own[0]) | mask(corner[k] == own[1]) |
                                      mask(corner[k] == own[2]));
            }
            return found;
        }
    };

    // A node's first child follows it in the array. That child's corners lie at or before `split`, and the
    // second child's lie at or after it.
    struct Node {
        GridBox box;  // The box covers the blocks below that still have corners.
        int axis = 0;
        int split = 0;
        Index second = kNone;  // A leaf has no second child.
        Index block = 0;
        Index parent = kNone;
    };

    struct Entry {
        GridPoint at{0};
        Index corner = 0;
    };

    template <class Search>
    [[nodiscard]] bool any_under(Index index, const EarTest& ear, const Search& search) const {
        // Most ears are small, and go most of the way down by one comparison for each level.
        while (nodes_[index].second != kNone) {
            const Node& node = nodes_[index];
            const bool second_only = ear.bounds().low[node.axis] > node.split;
            if (!second_only && ear.bounds().high[node.axis] >= node.split) break;
            index = second_only ? node.second : index + 1;
        }
        const Node& node = nodes_[index];
        if (!ear.near(node.box)) return false;
        if (node.second == kNone) return search(node.block);
        return any_under(index + 1, ear, search) || any_under(node.second, ear, search);
    }

    // Halves the entries along their longer side until they fit a block, and returns their node.
    Index build(std::span<Entry> entries, Index first_block, Index parent) {
        const Index self = count_of(nodes_);
        GridBox box;
        for (const Entry& entry : entries) box.add(entry.at);
        const int axis = largest_axis(box.size());
        nodes_.push_back({box, axis, 0, kNone, first_block, parent});
        if (entries.size() <= kBlock) {
            blocks_[first_block].leaf = self;
            return self;
        }
        const Index half = (count_of(entries) / kBlock + 1) / 2 * kBlock;
        std::ranges::nth_element(entries, entries.begin() + half, {},
                                 [axis](const Entry& entry) { return entry.at[axis]; });
        nodes_[self].split = entries[half].at[axis];
        build(entries.first(half), first_block, self);
        const Index second = build(entries.subspan(half), first_block + half / kBlock, self);
        nodes_[self].second = second;
        return self;
    }

    // The last ears are large. Shrinking the boxes keeps them from searching where nothing is left.
    void shrink_boxes_above(Index leaf) {
        nodes_[leaf].box = {};
        for (Index index = nodes_[leaf].parent; index != kNone; index = nodes_[index].parent) {
            nodes_[index].box = nodes_[index + 1].box;
            nodes_[index].box.add(nodes_[nodes_[index].second].box);
        }
    }

    std::vector<Block> blocks_;
    std::vector<Node> nodes_;  // With only a few blocks there is no tree, and this is empty.
};

// Corners are tried in this order. A degenerate corner is clipped untested. A valid ear is thicker than the
// tolerance, and a sliver is thinner. Only when no ear is left may a triangle touch another corner, and
// failing that, a corner is clipped whatever lies in it.
enum class Rank : Index { Degenerate, ValidEar, Sliver, Touching, Forced };

struct Candidate {
    Index corner = 0;
    Index previous = 0;  // A candidate is out of date once its neighbours have changed.
    Index next = 0;
    Rank rank = Rank::ValidEar;
};

// A bucket queue that gives candidates by rank, and then roughly smallest first, in constant time. It has one
// stack for each power of two. Clipping small ears first keeps triangles compact and searches short.
class Candidates {
public:
    explicit Candidates(std::size_t corners) {
        tops_.fill(kNone);
        entries_.reserve(3 * corners);
    }

    void push(const Candidate& candidate, std::int64_t size) {
        const auto power = static_cast<Index>(std::bit_width(static_cast<std::uint64_t>(size)));
        const auto rank = static_cast<Index>(candidate.rank);
        entries_.emplace_back().candidate = candidate;
        entries_.back().next_in_bucket = tops_[rank * kPowers + power];
        tops_[rank * kPowers + power] = count_of(entries_) - 1;
        filled_[rank] |= std::uint64_t{1} << power;
    }

    bool pop(Candidate& candidate) {
        for (Index rank = 0; rank < kRanks; ++rank) {
            if (filled_[rank] == 0) continue;
            Index& top = tops_[rank * kPowers + static_cast<Index>(std::countr_zero(filled_[rank]))];
            candidate = entries_[top].candidate;
            top = entries_[top].next_in_bucket;
            if (top == kNone) filled_[rank] &= filled_[rank] - 1;
            return true;
        }
        return false;
    }

private:
    static constexpr Index kRanks = 5;
    static constexpr Index kPowers = 64;

    struct Entry {
        Candidate candidate;
        Index next_in_bucket = kNone;
    };

    std::vector<Entry> entries_;
    std::array<Index, std::size_t{kRanks} * kPowers> tops_{};
    std::array<std::uint64_t, kRanks> filled_{};
};

class EarClipper {
public:
    EarClipper(Rings& rings, std::vector<Index> corners)
        : rings_(&rings),
          corners_(std::move(corners)),
          candidates_(corners_.size()),
          reflex_(rings, corners_) {}

    Index run() {
        clip_all();
        no_valid_ears_ = true;
        clip_all();
        return forced_;
    }

private:
    void clip_all() {
        for (const Index corner : corners_) enqueue(corner);
        for (Candidate candidate; candidates_.pop(candidate);) {
            const Corner& corner = (*rings_)[candidate.corner];
            if (corner.clipped || corner.previous != candidate.previous || corner.next != candidate.next)
                continue;
            if (acceptable(candidate)) {
                clip(candidate);
            } else if (no_valid_ears_) {
                push(candidate.corner, candidate.rank == Rank::Touching ? Rank::Forced : Rank::Touching);
            }
        }
    }

    void enqueue(Index corner) {
        if ((*rings_)[corner].clipped) return;
        const std::int64_t twice_area = rings_->orientation_at(corner);
        if (rings_->is_degenerate(corner)) {
            push(corner, Rank::Degenerate);
        } else if (twice_area > 0) {
            const std::int64_t base =
                chebyshev_distance(rings_->previous_at(corner), rings_->next_at(corner));
            push(corner, twice_area > rings_->tolerance() * base ? Rank::ValidEar : Rank::Sliver);
        } else if (no_valid_ears_) {
            push(corner, Rank::Forced);
        }
    }

    void push(Index corner, Rank rank) {
        const GridPoint base = rings_->next_at(corner) - rings_->previous_at(corner);
        // A forced ear can overlap others by no more than its own area, so the smallest goes first.
        const std::int64_t size =
            rank == Rank::Forced ? std::abs(rings_->orientation_at(corner)) : dot(base, base);
        candidates_.push({corner, (*rings_)[corner].previous, (*rings_)[corner].next, rank}, size);
    }

    [[nodiscard]] bool acceptable(const Candidate& candidate) const {
        if (candidate.rank == Rank::Degenerate || candidate.rank == Rank::Forced) return true;
        const Rings& rings = *rings_;
        const EarTest ear(rings, candidate.corner);
        const auto blocks_ear = [&](Index other) {
            if (other == candidate.previous || other == candidate.next || other == candidate.corner)
                return false;
            if (rings[other].clipped || !ear.near({rings[other].at, rings[other].at})) return false;
            if (candidate.rank != Rank::Touching && ear.contains(rings[other].at)) return true;
            return ear.pierced_by(rings[other].at, rings.previous_at(other)) ||
                   ear.pierced_by(rings[other].at, rings.next_at(other));
        };
        return !reflex_.any(ear, {candidate.previous, candidate.corner, candidate.next}, blocks_ear) &&
               std::ranges::none_of(turned_reflex_, blocks_ear);
    }

    void clip(const Candidate& candidate) {
        if (candidate.rank == Rank::Forced && rings_->orientation_at(candidate.corner) != 0) ++forced_;
        const std::array neighbours{candidate.previous, candidate.next};
        const std::array were_convex{rings_->orientation_at(neighbours[0]) > 0,
                                     rings_->orientation_at(neighbours[1]) > 0};
        rings_->clip(candidate.corner);
        reflex_.remove((*rings_)[candidate.corner]);
        if (!turned_reflex_.empty())
            std::erase_if(turned_reflex_, [&](Index corner) {
                return (*rings_)[corner].clipped || rings_->orientation_at(corner) > 0;
            });
        for (std::size_t k = 0; k < 2; ++k) {
            if (rings_->orientation_at(neighbours[k]) > 0) {
                reflex_.remove((*rings_)[neighbours[k]]);
            } else if (were_convex[k]) {
                turned_reflex_.push_back(neighbours[k]);
            }
            enqueue(neighbours[k]);
        }
    }

    Rings* rings_;
    std::vector<Index> corners_;
    Candidates candidates_;
    ReflexIndex reflex_;
    // These corners became reflex after the index was built, which only clipping a degenerate corner can
    // cause.
    std::vector<Index> turned_reflex_;
    bool no_valid_ears_ = false;
    Index forced_ = 0;
};

}  // namespace

Index clip_ears(Rings& rings, Index start) {
    std::vector<Index> corners;
    rings.for_each_corner(start, [&](Index corner) { corners.push_back(corner); });
    return EarClipper(rings, std::move(corners)).run();
}

}  // namespace kerf
