// Step 8 of a cut starts here. It finds the connected parts with a union-find. Its items are the cut's faces,
// the blocks that the cut has spared, and each vertex outside those blocks. So its cost follows the size of
// the cut, not of the mesh.
#include <algorithm>

#include "library/geometry/disjoint_sets.hpp"
#include "library/pieces/parts.hpp"

namespace kerf {
namespace {

// What the cut has left of the model. The items of the union-find are the blocks and the loose vertices, in
// the order of the mesh, and then the faces.
struct Remains {
    std::vector<Index> blocks;
    std::vector<Index> vertices;
    std::vector<Index> triangles;
    std::vector<Index> item_of_vertex;
    Index first_face = 0;

    struct OfShell {
        IndexRange blocks;
        IndexRange vertices;
        IndexRange triangles;
    };
    // These are the parts of the three lists whose connections have to be followed.
    std::vector<OfShell> to_search;
    std::vector<bool> is_shell_cut;
};

class RemainsCollector {
public:
    RemainsCollector(const ShapeData& model, std::span<const Index> replaced)
        : model_(&model), replaced_(replaced) {
        remains_.item_of_vertex.resize(model.mesh.vertices.size());
        remains_.blocks.reserve(model.blocks.size());
        remains_.vertices.reserve(std::min(8 * replaced.size(), model.mesh.vertices.size()));
        remains_.triangles.reserve(std::min(12 * replaced.size(), model.mesh.triangles.size()));
    }

    void add_shell(Index s, const Regions& regions) {
        const Shell& shell = model_->shells[s];
        const bool is_cut = remains_.is_shell_cut.emplace_back(has_replaced(shell.triangles));
        const bool must_search = is_cut && (regions.falls_in_two.empty() || !regions.falls_in_two[s]);
        const Remains::OfShell first{
            {count_of(remains_.blocks)}, {count_of(remains_.vertices)}, {count_of(remains_.triangles)}};
        for (Index b = shell.blocks.begin; b < shell.blocks.end; ++b) {
            const Block& block = model_->blocks[b];
            if (has_replaced(block.triangles)) {
                add_loose(block.vertices, block.triangles, must_search);
            } else {
                remains_.blocks.push_back(b);
                if (must_search) std::ranges::fill(items_of(block.vertices), remains_.first_face++);
            }
        }
        add_loose(model_->loose_vertices(shell), model_->loose_triangles(shell), must_search);
        if (must_search) {
            remains_.to_search.push_back({{first.blocks.begin, count_of(remains_.blocks)},
                                          {first.vertices.begin, count_of(remains_.vertices)},
                                          {first.triangles.begin, count_of(remains_.triangles)}});
            return;
        }
        if (is_cut) regions.list_regions(shell.vertices, items_of(shell.vertices));
        for (Index& item : items_of(shell.vertices)) item += remains_.first_face;
        remains_.first_face += is_cut ? 2 : 1;
    }

    [[nodiscard]] Remains remains() && { return std::move(remains_); }

private:
    // Ranges come in order, and the replaced triangles of the earlier ones have been dropped from the list.
    [[nodiscard]] bool has_replaced(IndexRange triangles) const {
        return !replaced_.empty() && replaced_.front() < triangles.end;
    }

    std::span<Index> items_of(IndexRange vertices) {
        return std::span(remains_.item_of_vertex).subspan(vertices.begin, vertices.size());
    }

    static std::span<Index> append_indices(std::vector<Index>& indices, IndexRange range) {
        append_each(indices, range.size(), [range](Index k) { return range.begin + k; });
        return std::span(indices).last(range.size());
    }

    void add_loose(IndexRange vertices, IndexRange triangles, bool are_items) {
        append_indices(remains_.vertices, vertices);
        if (are_items) {
            std::iota(items_of(vertices).begin(), items_of(vertices).end(), remains_.first_face);
            remains_.first_face += vertices.size();
        }
        const std::span<Index> added = append_indices(remains_.triangles, triangles);
        for (; has_replaced(triangles); replaced_ = replaced_.subspan(1))
            added[replaced_.front() - triangles.begin] = kNone;
        // Each index is written, and is overwritten by the next if it is not wanted. A branch would be
        // slower, since it could not be predicted.
        std::size_t kept = 0;
        for (const Index triangle : added) {
            added[kept] = triangle;
            kept += triangle != kNone ? 1U : 0U;
        }
        remains_.triangles.resize(remains_.triangles.size() - added.size() + kept);
    }

    const ShapeData* model_;
    std::span<const Index> replaced_;
    Remains remains_;
};

Remains collect_remains(const ShapeData& model, const CutGeometry& geometry, const Regions& regions) {
    RemainsCollector collector(model, geometry.replaced);
    for (Index s = 0; s < model.shells.size(); ++s) collector.add_shell(s, regions);
    return std::move(collector).remains();
}

// Returns some vertex of a block. It is one of the block's own, unless it has none.
Index vertex_of(const ShapeData& model, Index b) {
    const Block& block = model.blocks[b];
    return block.vertices.size() > 0 ? block.vertices.begin : model.borrowed[block.borrowed.begin];
}

// A point on the cut is never an item, so two parts that only touch there stay apart.
SetLabels connect(const ShapeData& model, const CutGeometry& geometry, const Remains& remains) {
    const std::span<const Index> item = remains.item_of_vertex;
    const Index face = remains.first_face;
    DisjointSets sets(face + geometry.faces.size());
    for (const auto& [blocks, vertices, triangles] : remains.to_search) {
        for (const Index b : blocks.of(remains.blocks)) {
            const Index own = item[vertex_of(model, b)];
            for (const Index v : model.blocks[b].borrowed.of(model.borrowed))
                sets.join(std::array{own, item[v]});
        }
        for (const Index v : vertices.of(remains.vertices)) {
            if (model.welds[v] != v) sets.join(std::array{item[v], item[model.welds[v]]});
        }
        for (const Index t : triangles.of(remains.triangles)) {
            const auto [a, b, c] = model.mesh.triangles[t].corners;
            sets.join(std::array{item[a], item[b], item[c]});
        }
    }
    for (const auto& [f, vertex] : geometry.faces_at_vertices) sets.join(std::array{face + f, item[vertex]});
    for (const auto& [f, g] : geometry.joined_faces) sets.join(std::array{face + f, face + g});
    return std::move(sets).labels();
}

// Each set becomes a part. One that has no triangles, such as a lone vertex on the cut, is never copied.
Parts sort_into_parts(const ShapeData& model, const CutGeometry& geometry, const Remains& remains,
                      const SetLabels& sets) {
    const auto sort = [&](const std::vector<Index>& items, const auto& vertex_in) {
        return Buckets(
            sets.count, count_of(items),
            [&](Index k) { return sets.of[remains.item_of_vertex[vertex_in(items[k])]]; },
            [&](Index k) { return items[k]; });
    };
    const std::span<const Index> of_face = std::span(sets.of).subspan(remains.first_face);
    return {std::vector<Part>(sets.count),
            {of_face.begin(), of_face.end()},
            sort(remains.blocks, [&](Index b) { return vertex_of(model, b); }),
            sort(remains.vertices, std::identity()),
            sort(remains.triangles, [&](Index t) { return model.mesh.triangles[t].corners[0]; }),
            Buckets(sets.count, count_of(geometry.triangles),
                    [&](Index t) { return of_face[geometry.triangles[t].face]; })};
}

// What the faces of one part say about it.
struct FaceTotals {
    Index source_vertex = kNone;
    float wide_area = 0.0F;
};

// A part of a solid's outer shell is no cavity. So its volume need not be measured if it has a wide cap and a
// vertex far from the cut.
bool is_surely_solid(const ShapeData& model, const Regions& regions, const Parts& parts, Index part,
                     float wide_area) {
    constexpr std::size_t kSamples = 8;
    const auto any_far = [&](std::span<const Index> items, const auto& vertex_in) {
        for (std::size_t k = 0; k < items.size(); k += 1 + items.size() / kSamples) {
            if (regions.is_far(vertex_in(items[k]))) return true;
        }
        return false;
    };
    const auto in_block = [&](Index b) { return vertex_of(model, b); };
    return wide_area > 0.0F &&
           (any_far(parts.blocks[part], in_block) || any_far(parts.vertices[part], std::identity()));
}

// Lists the new vertices that each part uses.
void list_new_vertices(const CutGeometry& geometry, Parts& parts) {
    // Slot 0 stands for all of the model's own vertices, so that the loop over corners needs no branch.
    std::vector<Index> last_part(geometry.vertices.size() + 1, kNone);
    std::vector<Index> found(geometry.vertices.size() + 1);
    const Index first_new = geometry.first_new_vertex;
    parts.new_vertices.reserve(geometry.vertices.size() + geometry.vertices.size() / 2);
    for (Index p = 0; p < parts.list.size(); ++p) {
        last_part[0] = p;
        Index count = 0;
        for (const Index t : parts.new_triangles[p]) {
            for (const Index corner : geometry.triangles[t].triangle.corners) {
                const Index slot = std::max(corner + 1, first_new) - first_new;
                const Index is_first_use = std::exchange(last_part[slot], p) != p ? 1 : 0;
                found[count] = corner - first_new;
                count += is_first_use;
            }
        }
        parts.list[p].new_vertices = IndexRange{0, count}.moved_to(count_of(parts.new_vertices));
        append_range(parts.new_vertices, IndexRange{0, count}.of(found));
    }
}

// Counts a part's triangles and vertices, and returns one of the model's vertices that its own triangles use.
Index count_contents(const ShapeData& model, Parts& parts, Index p) {
    Part& part = parts.list[p];
    part.triangle_count = count_of(parts.triangles[p]) + count_of(parts.new_triangles[p]);
    part.vertex_count = count_of(parts.vertices[p]) + part.new_vertices.size();
    Index triangle = parts.triangles[p].empty() ? kNone : parts.triangles[p].front();
    for (const Index b : parts.blocks[p]) {
        part.triangle_count += model.blocks[b].triangles.size();
        part.vertex_count += model.blocks[b].vertices.size();
        triangle = std::min(triangle, model.blocks[b].triangles.begin);
    }
    return triangle == kNone ? kNone : model.mesh.triangles[triangle].corners[0];
}

}  // namespace

Parts find_parts(const ShapeData& model, const CutGeometry& geometry, const Regions& regions) {
    const Remains remains = collect_remains(model, geometry, regions);
    Parts parts = sort_into_parts(model, geometry, remains, connect(model, geometry, remains));
    list_new_vertices(geometry, parts);
    std::vector<FaceTotals> totals(parts.list.size());
    for (Index f = 0; f < geometry.faces.size(); ++f) {
        const Face& face = geometry.faces[f];
        const Index p = parts.of_face[f];
        if (face.region != kNone) parts.list[p].region = face.region;
        parts.list[p].vote += face.vote;
        totals[p] = {std::min(totals[p].source_vertex, face.source_vertex),
                     totals[p].wide_area + face.wide_area};
    }
    ShellFinder finder(model);
    for (Index p = 0; p < parts.list.size(); ++p) {
        Part& part = parts.list[p];
        const Index own_vertex = count_contents(model, parts, p);
        const Index vertex = own_vertex != kNone ? own_vertex : totals[p].source_vertex;
        if (part.triangle_count == 0) continue;
        if (vertex == kNone) {
            // A tool that lies wholly inside leaves parts that are nothing but caps.
            const Index corner = geometry.triangles[parts.new_triangles[p].front()].triangle.corners[0];
            part.shell = geometry.solids[geometry[corner].point];
            continue;
        }
        part.shell = finder.shell_of(vertex);
        if (part.region == kNone) part.region = regions.region_of(vertex);
        const ShellKind kind = model.shells[part.shell].kind;
        if (kind == ShellKind::Sheet || !remains.is_shell_cut[part.shell]) {
            part.kind = kind;
        } else if (kind == ShellKind::Solid &&
                   is_surely_solid(model, regions, parts, p, totals[p].wide_area)) {
            part.kind = ShellKind::Solid;
        }
    }
    return parts;
}

}  // namespace kerf
