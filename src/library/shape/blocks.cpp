// Sorts a mesh into shells and blocks, by breadth-first walks from triangle to triangle.
#include <utility>

#include "library/geometry/channel_values.hpp"
#include "library/geometry/edge_table.hpp"
#include "library/shape/shape_data.hpp"

namespace kerf {
namespace {

// A cut pays a little for each block, and more for each triangle of a block that it opens.
Index block_size_for(std::size_t triangles) {
    constexpr std::size_t kLargeMesh = 30'000;
    return triangles < kLargeMesh ? 48 : 96;
}

// Gives each triangle a block. The blocks of one shell get consecutive numbers.
class BlockGrower {
public:
    explicit BlockGrower(std::span<const Index> twins)
        : twins_(twins),
          block_size_(block_size_for(twins.size() / 3)),
          blocks_{std::vector(twins.size() / 3, kNone)} {}

    // Covers the shell of a triangle with blocks, each of which starts at the border of an earlier one.
    IndexRange cover_shell(Index triangle) {
        const Index first = blocks_.count;
        seeds_.assign(1, {triangle, kNone});
        for (std::size_t k = 0; k < seeds_.size(); ++k) {
            if (!has_block(seeds_[k].triangle)) grow(seeds_[k]);
        }
        return {first, blocks_.count};
    }

    [[nodiscard]] bool has_block(Index triangle) const { return blocks_.of[triangle] != kNone; }
    [[nodiscard]] const SetLabels& blocks() const { return blocks_; }

private:
    struct Seed {
        Index triangle = 0;
        Index neighbouring_block = kNone;
    };

    void grow(Seed seed) {
        const Index block = blocks_.count;
        members_.assign(1, seed.triangle);
        blocks_.of[seed.triangle] = block;
        for (std::size_t k = 0; k < members_.size(); ++k) {
            for (const Index twin : twins_.subspan(3 * std::size_t{members_[k]}, 3)) {
                if (twin == kNone || has_block(triangle_of(twin))) continue;
                if (members_.size() < block_size_) {
                    blocks_.of[members_.emplace_back(triangle_of(twin))] = block;
                } else {
                    seeds_.push_back({triangle_of(twin), block});
                }
            }
        }
        // A few triangles that other blocks have closed in are not worth a block, so they join a neighbour.
        if (members_.size() < block_size_ / 4 && seed.neighbouring_block != kNone) {
            for (const Index triangle : members_) blocks_.of[triangle] = seed.neighbouring_block;
        } else {
            ++blocks_.count;
        }
    }

    std::span<const Index> twins_;
    Index block_size_;
    SetLabels blocks_;
    std::vector<Seed> seeds_;
    std::vector<Index> members_;
};

// Copies a mesh block by block. A vertex belongs to the first block that uses it.
class BlockWriter {
public:
    BlockWriter(const ShapeData& from, ShapeData& to)
        : from_(&from),
          to_(&to),
          new_index_(from.mesh.vertices.size(), kNone),
          first_at_point_(from.mesh.vertices.size(), kNone),
          last_borrower_(from.mesh.vertices.size(), kNone) {
        to.mesh.vertices.reserve(from.mesh.vertices.size());
        to.mesh.triangles.reserve(from.mesh.triangles.size());
        to.welds.reserve(from.welds.size());
    }

    void add_block(std::span<const Index> triangles) {
        Block block{{count_of(to_->mesh.triangles)}, {count_of(to_->welds)}, {count_of(to_->borrowed)}, {}};
        first_vertex_ = block.vertices.begin;
        const std::size_t first = to_->mesh.triangles.size();
        append_each(to_->mesh.triangles, triangles.size(),
                    [&](Index k) -> const Triangle& { return from_->mesh.triangles[triangles[k]]; });
        for (Triangle& triangle : std::span(to_->mesh.triangles).subspan(first)) {
            for (Index& corner : triangle.corners) corner = use(corner);
        }
        block.triangles.end = count_of(to_->mesh.triangles);
        block.vertices.end = count_of(to_->welds);
        block.borrowed.end = count_of(to_->borrowed);
        to_->blocks.push_back(block);
    }

private:
    Index use(Index vertex) {
        Index& index = new_index_[vertex];
        if (index != kNone) return borrow(index);
        index = count_of(to_->welds);
        Index& first = first_at_point_[from_->welds[vertex]];
        first = std::min(first, index);
        to_->welds.push_back(borrow(first));
        to_->mesh.vertices.push_back(from_->mesh.vertices[vertex]);
        if (!to_->channels.empty()) append_copy(to_->channels, from_->channels, vertex);
        return index;
    }

    // Lists a vertex for the current block, unless it is the block's own or is listed already.
    Index borrow(Index vertex) {
        const Index block = count_of(to_->blocks);
        if (vertex < first_vertex_ && std::exchange(last_borrower_[vertex], block) != block)
            to_->borrowed.push_back(vertex);
        return vertex;
    }

    const ShapeData* from_;
    ShapeData* to_;
    std::vector<Index> new_index_;
    std::vector<Index> first_at_point_;
    std::vector<Index> last_borrower_;
    Index first_vertex_ = 0;
};

}  // namespace

void sort_into_blocks(ShapeData& shape, std::span<const Index> twins) {
    ShapeData sorted = shape.empty_copy();
    BlockGrower grower(twins);
    for (Index t = 0; t < shape.mesh.triangles.size(); ++t) {
        if (!grower.has_block(t)) sorted.shells.emplace_back().blocks = grower.cover_shell(t);
    }
    const SetLabels& blocks = grower.blocks();
    const Buckets members(blocks.count, count_of(blocks.of), [&](Index t) { return blocks.of[t]; });
    BlockWriter writer(shape, sorted);
    for (Index b = 0; b < blocks.count; ++b) writer.add_block(members[b]);

    for (Index s = 0; s < sorted.shells.size(); ++s) {
        Shell& shell = sorted.shells[s];
        const std::span<const Block> own = shell.blocks.of(sorted.blocks);
        shell.vertices = {own.front().vertices.begin, own.back().vertices.end};
        shell.triangles = {own.front().triangles.begin, own.back().triangles.end};
        shell.solid = s;
    }
    fit_blocks(sorted);
    shape = std::move(sorted);
}

void fit_blocks(ShapeData& shape) {
    for (Block& block : shape.blocks) {
        Box bounds;
        for (const Vertex& vertex : block.vertices.of(shape.mesh.vertices)) bounds.add(vertex.position);
        for (const Index v : block.borrowed.of(shape.borrowed)) bounds.add(shape.mesh.vertices[v].position);
        block.bounds = bounds;
    }
}

}  // namespace kerf
