// Sorts a mesh into shells and blocks, by breadth-first walks from triangle to triangle.
#include <utility>

#include "library/geometry/channel_values.hpp"
#include "library/geometry/edge_table.hpp"
#include "library/shape/shape_data.hpp"

namespace kerf {
namespace {

constexpr Index kLargeBlock = 96;

// A cut pays a little for each block, and more for each triangle of a block that it opens.
Index block_size_for(std::size_t triangles) {
    constexpr std::size_t kLargeMesh = 30'000;
    return triangles < kLargeMesh ? kLargeBlock / 2 : kLargeBlock;
}

// Gives each triangle a block. The blocks of one shell get consecutive numbers.
class BlockGrower {
public:
    // `twins` leads from each half-edge to one of a triangle that it is connected to.
    BlockGrower(std::span<const Index> twins, Index block_size)
        : twins_(twins), block_size_(block_size), blocks_{std::vector(twins.size() / 3, kNone)} {}

    // Covers the shell of a triangle with blocks, each of which starts at the border of an earlier one.
    IndexRange cover_shell(Index triangle) {
        const Index first = blocks_.count;
        seeds_.assign(1, {triangle, kNone});
        for (const Index twin : twins_.subspan(3 * std::size_t{triangle}, 3)) {
            if (twin != kNone && has_block(triangle_of(twin)))
                seeds_[0].neighbouring_block = blocks_.of[triangle_of(twin)];
        }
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

void fit(Block& block, const ShapeData& shape) {
    Box bounds;
    for (const Vertex& vertex : block.vertices.of(shape.mesh.vertices)) bounds.add(vertex.position);
    for (const Index v : block.borrowed.of(shape.borrowed)) bounds.add(shape.mesh.vertices[v].position);
    block.bounds = bounds;
}

// Puts the items from `first` on in this order. Each item has `width` values.
template <class T>
void reorder(std::vector<T>& items, Index first, std::span<const Index> order, std::size_t width = 1) {
    const auto start = items.begin() + static_cast<std::ptrdiff_t>(first * width);
    const std::vector<T> old(start, start + static_cast<std::ptrdiff_t>(order.size() * width));
    for (std::size_t k = 0; k < order.size(); ++k) {
        for (std::size_t j = 0; j < width; ++j) items[(first + k) * width + j] = old[order[k] * width + j];
    }
}

// Makes blocks of one shell's loose triangles, in place. The shell's blocks must be the shape's last.
class LooseSorter {
public:
    LooseSorter(ShapeData& shape, Index shell)
        : shape_(&shape),
          shell_(shell),
          vertices_(shape.loose_vertices(shape.shells[shell])),
          triangles_(shape.loose_triangles(shape.shells[shell])),
          new_vertex_(vertices_.size(), kNone) {}

    // Returns where each loose triangle has gone, counted from the first.
    std::vector<Index> run() && {
        const std::vector<HalfEdge> links = link_corners();
        BlockGrower grower(links, kLargeBlock);
        for (Index t = 0; t < triangles_.size(); ++t) {
            if (!grower.has_block(t)) grower.cover_shell(t);
        }
        const Buckets members(grower.blocks().count, triangles_.size(),
                              [&](Index t) { return grower.blocks().of[t]; });
        const Index first_block = count_of(shape_->blocks);
        for (Index b = 0; b < grower.blocks().count; ++b) add_block(members[b]);
        for (Index v = vertices_.begin; v < vertices_.end; ++v) place(v);
        move_items();
        renumber(first_block);
        list_borrowed(first_block);
        std::vector<Index> new_triangle(triangles_.size());
        for (Index k = 0; k < triangle_order_.size(); ++k) new_triangle[triangle_order_[k]] = k;
        return new_triangle;
    }

private:
    // Links the corners at each point in a ring, which does as well as twins for growing blocks.
    [[nodiscard]] std::vector<HalfEdge> link_corners() const {
        std::vector<HalfEdge> links(3 * std::size_t{triangles_.size()}, kNone);
        const IndexRange all = shape_->shells[shell_].vertices;
        std::vector<HalfEdge> first(all.size(), kNone);
        for (HalfEdge half = 0; half < links.size(); ++half) {
            const Index point =
                shape_->welds[shape_->mesh.triangles[triangles_.begin + half / 3].corners[half % 3]];
            HalfEdge& start = first[point - all.begin];
            if (start == kNone) links[half] = start = half;
            links[half] = std::exchange(links[start], half);
        }
        return links;
    }

    void place(Index vertex) {
        if (!vertices_.contains(vertex) || new_vertex_[vertex - vertices_.begin] != kNone) return;
        new_vertex_[vertex - vertices_.begin] = vertices_.begin + count_of(vertex_order_);
        vertex_order_.push_back(vertex - vertices_.begin);
    }

    void add_block(std::span<const Index> members) {
        const Index first_vertex = vertices_.begin + count_of(vertex_order_);
        const Index first_triangle = triangles_.begin + count_of(triangle_order_);
        for (const Index t : append_range(triangle_order_, members)) {
            for (const Index corner : shape_->mesh.triangles[triangles_.begin + t].corners) place(corner);
        }
        shape_->blocks.push_back({{first_triangle, first_triangle + count_of(members)},
                                  {first_vertex, vertices_.begin + count_of(vertex_order_)},
                                  {},
                                  {}});
    }

    void move_items() {
        reorder(shape_->mesh.triangles, triangles_.begin, triangle_order_);
        reorder(shape_->mesh.vertices, vertices_.begin, vertex_order_);
        reorder(shape_->welds, vertices_.begin, vertex_order_);
        for (Channel& channel : shape_->channels)
            reorder(channel.values, vertices_.begin, vertex_order_, channel.width);
    }

    bool renumber_vertex(Index& vertex) const {
        const bool is_loose = vertices_.contains(vertex);
        if (is_loose) vertex = new_vertex_[vertex - vertices_.begin];
        return is_loose;
    }

    void renumber(IndexRange triangles, IndexRange vertices) {
        for (Index t = triangles.begin; t < triangles.end; ++t) {
            for (Index& corner : shape_->mesh.triangles[t].corners) renumber_vertex(corner);
        }
        for (Index v = vertices.begin; v < vertices.end; ++v) renumber_vertex(shape_->welds[v]);
    }

    // An old block needs a look only if it has borrowed a loose vertex.
    void renumber(Index first_new_block) {
        renumber(triangles_, vertices_);
        for (Index b = shape_->shells[shell_].blocks.begin; b < first_new_block; ++b) {
            const Block& block = shape_->blocks[b];
            bool has_loose = false;
            for (Index k = block.borrowed.begin; k < block.borrowed.end; ++k)
                has_loose |= renumber_vertex(shape_->borrowed[k]);
            if (has_loose) renumber(block.triangles, block.vertices);
        }
    }

    void list_borrowed(Index first_new_block) {
        std::vector<Index>& borrowed = shape_->borrowed;
        const IndexRange all = shape_->shells[shell_].vertices;
        std::vector<Index> last_borrower(all.size(), kNone);
        for (Index b = first_new_block; b < shape_->blocks.size(); ++b) {
            Block& block = shape_->blocks[b];
            const auto borrow = [&](Index v) {
                if (!block.vertices.contains(v) && std::exchange(last_borrower[v - all.begin], b) != b)
                    borrowed.push_back(v);
            };
            block.borrowed.begin = count_of(borrowed);
            for (const Triangle& triangle : block.triangles.of(shape_->mesh.triangles))
                std::ranges::for_each(triangle.corners, borrow);
            std::ranges::for_each(block.vertices.of(shape_->welds), borrow);
            block.borrowed.end = count_of(borrowed);
            fit(block, *shape_);
        }
    }

    ShapeData* shape_;
    Index shell_;
    IndexRange vertices_;
    IndexRange triangles_;
    std::vector<Index> new_vertex_;
    std::vector<Index> vertex_order_;
    std::vector<Index> triangle_order_;
};

}  // namespace

void sort_into_blocks(ShapeData& shape, std::span<const Index> twins) {
    ShapeData sorted = shape.empty_copy();
    BlockGrower grower(twins, block_size_for(shape.mesh.triangles.size()));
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

void sort_loose_into_blocks(ShapeData& shape) {
    constexpr Index kManyLoose = 1024;
    const auto has_many = [&](const Shell& shell) {
        return shape.loose_triangles(shell).size() >= kManyLoose;
    };
    if (std::ranges::none_of(shape.shells, has_many)) return;
    const std::vector<Block> old_blocks = std::exchange(shape.blocks, {});
    const std::vector<Index> old_borrowed = std::exchange(shape.borrowed, {});
    std::vector<std::vector<Index>> new_triangles(shape.shells.size());
    for (Index s = 0; s < shape.shells.size(); ++s) {
        Shell& shell = shape.shells[s];
        const IndexRange blocks = std::exchange(shell.blocks, shell.blocks.moved_to(count_of(shape.blocks)));
        for (Block& block : append_range(shape.blocks, blocks.of(old_blocks))) {
            const IndexRange borrowed =
                std::exchange(block.borrowed, block.borrowed.moved_to(count_of(shape.borrowed)));
            append_range(shape.borrowed, borrowed.of(old_borrowed));
        }
        if (has_many(shell)) new_triangles[s] = LooseSorter(shape, s).run();
        shell.blocks.end = count_of(shape.blocks);
    }
    for (Contact& contact : shape.contacts) {
        for (ShellTriangle* triangle : {&contact.first, &contact.second}) {
            const std::vector<Index>& moved = new_triangles[triangle->shell];
            const Index first = shape.shells[triangle->shell].triangles.size() - count_of(moved);
            if (triangle->offset >= first) triangle->offset = first + moved[triangle->offset - first];
        }
    }
}

void fit_blocks(ShapeData& shape) {
    for (Block& block : shape.blocks) fit(block, shape);
}

}  // namespace kerf
