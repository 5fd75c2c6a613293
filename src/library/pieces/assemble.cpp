// Copies each part into a shell of a new shape: first its whole blocks, then what is left of the blocks that
// the cut has opened, and then the cut's own triangles.
#include <algorithm>
#include <memory>

#include "library/geometry/channel_values.hpp"
#include "library/pieces/parts.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace kerf {
namespace {

// Fresh memory costs a page fault for every 4 kB, which on a large mesh takes longer than the cut itself. So
// this asks for pages of 2 MB. It is only a hint, and may do nothing.
template <class T>
void reserve_huge_pages(std::vector<T>& items, std::size_t count) {
    items.reserve(count);
#ifdef __linux__
    constexpr std::size_t kPage = std::size_t{2} << 20U;
    void* start = items.data();
    std::size_t bytes = count * sizeof(T);
    if (std::align(kPage, kPage, start, bytes) != nullptr)
        madvise(start, bytes - bytes % kPage, MADV_HUGEPAGE);
#endif
}

Triangle renumbered(const Triangle& triangle, std::span<const Index> new_index) {
    const auto [a, b, c] = triangle.corners;
    return {{new_index[a], new_index[b], new_index[c]}, triangle.material, triangle.flags};
}

// A part without volume is either a film, half of which a cut has made, or a flap: a stretch where the
// model's own two sides lie on each other. A flap is surface that must not be lost.
bool is_flap(const Mesh& mesh, IndexRange triangles, double tolerance) {
    constexpr double kLeastOwnShare = 0.75;
    constexpr double kLeastWidth = 64.0;  // This is measured in tolerances, and rules out needles.
    double area = 0.0;
    double own_area = 0.0;
    Box bounds;
    for (const Triangle& triangle : triangles.of(mesh.triangles)) {
        const double added = glm::length(area_vector(corners_of(mesh, triangle)));
        area += added;
        if (cut_number_of(triangle) == 0) own_area += added;
        bounds.add(bounds_of(mesh, triangle));
    }
    return own_area >
           std::max(kLeastOwnShare * area, kLeastWidth * tolerance * glm::length(glm::dvec3(bounds.size())));
}

// A flap becomes a sheet, because a flat part would be dropped.
ShellKind settle_kind(Mesh& mesh, IndexRange triangles, std::optional<ShellKind> known, double tolerance) {
    const ShellKind kind = known ? *known : measure_kind(mesh, triangles, tolerance);
    if (kind != ShellKind::Flat || !is_flap(mesh, triangles, tolerance)) return kind;
    for (Index t = triangles.begin; t < triangles.end; ++t) mesh.triangles[t].flags |= flag::kSheet;
    return ShellKind::Sheet;
}

// Calls `visit(range)` for the vertices or the triangles of some blocks. Neighbours in memory make one range.
template <class Visit>
void for_each_range(const ShapeData& model, std::span<const Index> blocks, IndexRange Block::*member,
                    const Visit& visit) {
    for (std::size_t k = 0; k < blocks.size();) {
        IndexRange range = model.blocks[blocks[k]].*member;
        while (++k < blocks.size() && (model.blocks[blocks[k]].*member).begin == range.end)
            range.end = (model.blocks[blocks[k]].*member).end;
        visit(range);
    }
}

}  // namespace

PartCopier::PartCopier(const ShapeData& model, const CutGeometry& geometry, const Parts& parts,
                       double film_thickness)
    : model_(&model),
      geometry_(&geometry),
      parts_(&parts),
      film_thickness_(film_thickness),
      new_index_(geometry.next_vertex()),
      weld_of_point_(geometry.points.size()) {}

ShapeData PartCopier::allocate(std::span<const Index> parts) const {
    std::size_t vertices = 0;
    std::size_t triangles = 0;
    std::size_t blocks = 0;
    std::size_t borrowed = 0;
    for (const Index part : parts) {
        vertices += parts_->list[part].vertex_count;
        triangles += parts_->list[part].triangle_count;
        blocks += parts_->blocks[part].size();
        for (const Index b : parts_->blocks[part]) borrowed += model_->blocks[b].borrowed.size();
    }
    ShapeData shape = model_->empty_copy();
    shape.cut_count = geometry_->cut_number;
    reserve_huge_pages(shape.mesh.vertices, vertices);
    reserve_huge_pages(shape.mesh.triangles, triangles);
    reserve_huge_pages(shape.welds, vertices);
    for (Channel& channel : shape.channels) channel.values.reserve(channel.width * vertices);
    shape.shells.reserve(parts.size());
    shape.blocks.reserve(blocks);
    shape.borrowed.reserve(borrowed);
    return shape;
}

bool PartCopier::append(Index part, ShapeData& shape) {
    Mesh& mesh = shape.mesh;
    const double tolerance = shape.source_info.tolerance;
    Shell shell{{count_of(mesh.vertices)}, {count_of(mesh.triangles)},
                {count_of(shape.blocks)},  {},
                count_of(shape.shells),    model_->shells[parts_->list[part].shell].part};
    copy_old_vertices(part, shape);
    copy_old_triangles(part, shape);
    const std::size_t first_new_vertex = mesh.vertices.size();
    const std::size_t first_new_triangle = mesh.triangles.size();
    copy_new_geometry(part, shape);
    shell.kind = settle_kind(mesh, {shell.triangles.begin, count_of(mesh.triangles)}, parts_->list[part].kind,
                             film_thickness_ * tolerance);
    if (shell.kind == ShellKind::Sheet) seal_sheet(mesh, first_new_triangle, first_new_vertex, tolerance);
    shell.vertices.end = count_of(mesh.vertices);
    shell.triangles.end = count_of(mesh.triangles);
    shell.blocks.end = count_of(shape.blocks);
    shape.shells.push_back(shell);
    if (shell.kind == ShellKind::Flat) shape.truncate(shell.solid);
    return shell.kind != ShellKind::Flat;
}

void PartCopier::copy_old_vertices(Index part, ShapeData& shape) {
    const ShapeData& model = *model_;
    const std::span<const Index> loose = parts_->vertices[part];
    for_each_range(model, parts_->blocks[part], &Block::vertices, [&](IndexRange range) {
        std::iota(new_index_.begin() + range.begin, new_index_.begin() + range.end,
                  count_of(shape.mesh.vertices));
        append_range(shape.mesh.vertices, range.of(model.mesh.vertices));
        if (!shape.channels.empty()) append_copy(shape.channels, model.channels, range.begin, range.size());
    });
    for (Index k = 0, first = count_of(shape.mesh.vertices); k < loose.size(); ++k)
        new_index_[loose[k]] = first + k;
    append_each(shape.mesh.vertices, loose.size(),
                [&](Index k) -> const Vertex& { return model.mesh.vertices[loose[k]]; });
    append_copies(shape.channels, model.channels, loose);

    for_each_range(model, parts_->blocks[part], &Block::vertices, [&](IndexRange range) {
        append_each(shape.welds, range.size(),
                    [&, welds = range.of(model.welds)](Index k) { return new_index_[welds[k]]; });
    });
    append_each(shape.welds, loose.size(), [&](Index k) { return new_index_[model.welds[loose[k]]]; });
}

void PartCopier::copy_old_triangles(Index part, ShapeData& shape) const {
    const ShapeData& model = *model_;
    const std::span<const Index> new_index = new_index_;
    std::vector<Triangle>& triangles = shape.mesh.triangles;
    Block before{{0, count_of(triangles)},
                 {0, shape.shells.empty() ? 0 : shape.shells.back().vertices.end},
                 {0, count_of(shape.borrowed)},
                 {}};
    for (const Index b : parts_->blocks[part]) {
        const Block& block = model.blocks[b];
        before = {block.triangles.moved_to(before.triangles.end),
                  block.vertices.moved_to(before.vertices.end), block.borrowed.moved_to(before.borrowed.end),
                  block.bounds};
        shape.blocks.push_back(before);
    }
    for_each_range(model, parts_->blocks[part], &Block::borrowed, [&](IndexRange range) {
        append_each(shape.borrowed, range.size(),
                    [&, old = range.of(model.borrowed)](Index k) { return new_index[old[k]]; });
    });
    for_each_range(model, parts_->blocks[part], &Block::triangles, [&](IndexRange range) {
        append_each(triangles, range.size(), [new_index, old = range.of(model.mesh.triangles)](Index k) {
            return renumbered(old[k], new_index);
        });
    });
    const std::span<const Index> loose = parts_->triangles[part];
    append_each(triangles, loose.size(),
                [&](Index k) { return renumbered(model.mesh.triangles[loose[k]], new_index); });
}

void PartCopier::copy_new_geometry(Index part, ShapeData& shape) {
    const CutGeometry& geometry = *geometry_;
    const std::span<const Index> vertices = parts_->list[part].new_vertices.of(parts_->new_vertices);
    const std::span<const Index> triangles = parts_->new_triangles[part];
    const Index count = count_of(vertices);
    const Index first = count_of(shape.welds);
    const auto needed = [&](Index k) -> const CutVertex& { return geometry.vertices[vertices[k]]; };
    // The last vertex at each point stands for it.
    for (Index k = 0; k < count; ++k)
        new_index_[geometry.first_new_vertex + vertices[k]] = weld_of_point_[needed(k).point] = first + k;
    append_each(shape.mesh.vertices, count, [&](Index k) -> const Vertex& { return needed(k).vertex; });
    append_each(shape.welds, count, [&](Index k) { return weld_of_point_[needed(k).point]; });
    append_copies(shape.channels, geometry.channels, vertices);
    append_each(shape.mesh.triangles, triangles.size(),
                [&](Index k) { return renumbered(geometry.triangles[triangles[k]].triangle, new_index_); });
}

}  // namespace kerf
