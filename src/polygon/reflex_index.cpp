#include "polygon/reflex_index.hpp"

namespace kerf {
namespace {

struct Entry {
    GridPoint at{0};
    Index corner = 0;
};

// Halves the entries along their longer side until each `block` of them is compact.
void cluster(std::span<Entry> entries, std::size_t block) {
    if (entries.size() <= block) return;
    GridBox box;
    for (const Entry& entry : entries) box.add(entry.at);
    const int axis = largest_axis(box.size());
    const std::size_t half = (entries.size() / block + 1) / 2 * block;
    std::ranges::nth_element(entries, entries.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [axis](const Entry& entry) { return entry.at[axis]; });
    cluster(entries.first(half), block);
    cluster(entries.subspan(half), block);
}

}  // namespace

ReflexIndex::ReflexIndex(Rings& rings, std::span<const Index> corners) {
    std::vector<Entry> entries(corners.size());
    std::size_t count = 0;
    for (const Index corner : corners) {
        entries[count] = {rings[corner].at, corner};
        count += rings.turn_at(corner) <= 0 ? 1U : 0U;
    }
    entries.resize(count);
    blocks_.resize((count + kBlock - 1) / kBlock);
    // Neighbours along an outline are near each other, which is good enough for a few hundred.
    if (blocks_.size() > 4 * kFewBlocks) cluster(entries, kBlock);

    std::vector<BoxTree<GridPoint>::Item> items(blocks_.size());
    for (Index slot = 0; slot < count; ++slot) {
        const auto [at, corner] = entries[slot];
        Block& block = blocks_[slot / kBlock];
        block.x[slot % kBlock] = at.x;
        block.y[slot % kBlock] = at.y;
        block.corner[slot % kBlock] = corner;
        block.live |= 1U << (slot % kBlock);
        rings.set_slot(corner, slot);
        items[slot / kBlock].box.add(at);
        items[slot / kBlock].id = slot / kBlock;
    }
    if (blocks_.size() > kFewBlocks) tree_ = BoxTree<GridPoint>(std::move(items));
}

}  // namespace kerf
