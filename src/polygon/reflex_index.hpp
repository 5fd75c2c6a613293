// The reflex corners of a ring. If any corner lies in an ear's triangle then a reflex one does, so only
// these need searching, and a convex outline needs no search at all.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <vector>

#include "geometry/box_tree.hpp"
#include "polygon/ear_test.hpp"

namespace kerf {

/// Corners lie in blocks that are scanned with vector instructions; a tree picks the blocks.
class ReflexIndex {
public:
    ReflexIndex(Rings& rings, std::span<const Index> corners);

    /// Whether `hit(corner)` holds for some corner near the ear, other than the ear's own three.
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
        if (blocks_.size() > kFewBlocks)
            return tree_.any([&](const GridBox& box) { return ear.near(box); }, search);
        for (Index index = 0; index < blocks_.size(); ++index) {
            if (search(index)) return true;
        }
        return false;
    }

    /// For a corner that has been clipped, or has become convex.
    void remove(const Corner& corner) {
        if (corner.slot != kNone) blocks_[corner.slot / kBlock].live &= ~(1U << (corner.slot % kBlock));
    }

private:
    static constexpr Index kBlock = 16;
    static constexpr std::size_t kFewBlocks = 8;

    struct Block {
        std::array<int, kBlock> x{};
        std::array<int, kBlock> y{};
        std::array<Index, kBlock> corner{};
        std::uint32_t live = 0;  // One bit for each corner.

        // One bit for each corner in the box. It has no branches, so that the compiler can vectorise it.
        [[nodiscard]] std::uint32_t within(const GridBox& box, const std::array<Index, 3>& own) const {
            constexpr std::array<std::uint32_t, kBlock> kBits{1,   2,   4,    8,    16,   32,   64,    128,
                                                              256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
            const auto mask = [](bool holds) { return holds ? ~0U : 0U; };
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

    std::vector<Block> blocks_;
    BoxTree<GridPoint> tree_;
};

}  // namespace kerf
