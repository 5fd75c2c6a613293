#include "library/cut/assemble.hpp"

#include <algorithm>
#include <numeric>

#include "library/cut/huge_pages.hpp"
#include "library/cut/seal_sheet.hpp"
#include "library/geometry/channel_values.hpp"

namespace kerf {
namespace {

// Appends a run and returns where it now lies.
template <class T>
std::span<T> append_run(std::vector<T>& to, std::type_identity_t<std::span<const T>> from,
                        const Run<Index>& run) {
    const std::span<const T> items = from.subspan(run.begin, run.end - run.begin);
    to.insert(to.end(), items.begin(), items.end());
    return std::span(to).last(items.size());
}

struct Size {
    std::size_t vertices = 0;
    std::size_t triangles = 0;
};

// The counts of triangles are exact, and those of vertices are enough.
std::vector<Size> sizes_of(const CutGeometry& geometry, const PartLabels& labels) {
    std::vector<Size> sizes(labels.parts.size());
    for (const Index part : labels.of_cut_triangle) ++sizes[part].triangles;
    // A part on one side never needs the vertices of the other side's cap.
    const bool has_two_caps = geometry.discarded == Side::On && !geometry.is_local &&
                              geometry.vertices.size() >= 3 * geometry.points.size();
    const std::size_t usable = geometry.vertices.size() - (has_two_caps ? geometry.points.size() : 0);
    for (Size& size : sizes) size.vertices = std::min(3 * size.triangles, usable);
    for (const Run<Index>& run : labels.vertices) sizes[run.label].vertices += run.end - run.begin;
    for (const Run<Index>& run : labels.triangles) sizes[run.label].triangles += run.end - run.begin;
    return sizes;
}

// In a model whose parts hold together, the others on a side will mostly be appended to the largest.
void make_room_for_side(Side side, const PartLabels& labels, std::vector<Size>& sizes) {
    Size total;
    Size* largest = nullptr;
    for (std::size_t part = 0; part < sizes.size(); ++part) {
        if (labels.parts[part].side != side) continue;
        total = {total.vertices + sizes[part].vertices, total.triangles + sizes[part].triangles};
        if (largest == nullptr || sizes[part].triangles > largest->triangles) largest = &sizes[part];
    }
    if (largest != nullptr) *largest = total;
}

// Reserves all the room that each part needs, so that every array is allocated once and written once.
std::vector<ShapeData> allocate_parts(const ShapeData& model, const CutGeometry& geometry,
                                      const PartLabels& labels) {
    std::vector<Size> sizes = sizes_of(geometry, labels);
    if (!model.contacts.empty()) {
        for (const Side side : {Side::Above, Side::Below}) make_room_for_side(side, labels, sizes);
    }
    std::vector<ShapeData> parts(sizes.size());
    for (std::size_t p = 0; p < parts.size(); ++p) {
        parts[p].source_info = model.source_info;
        parts[p].cut_count = geometry.cut_number;
        reserve_huge_pages(parts[p].mesh.vertices, sizes[p].vertices);
        reserve_huge_pages(parts[p].links, sizes[p].vertices);
        reserve_huge_pages(parts[p].mesh.triangles, sizes[p].triangles);
        parts[p].channels = empty_like(model.channels);
        for (Channel& channel : parts[p].channels) channel.values.reserve(channel.width * sizes[p].vertices);
    }
    return parts;
}

void renumber(Triangle& triangle, std::span<const Index> new_index) {
    triangle.corners = {new_index[triangle.corners[0]], new_index[triangle.corners[1]],
                        new_index[triangle.corners[2]]};
}

// Copies all that the plane did not touch. `new_index` receives each old vertex's index in its new mesh.
void copy_uncut(const ShapeData& model, SidedLinks sided, const PartLabels& labels,
                std::span<Index> new_index, std::vector<ShapeData>& parts) {
    const auto [links, sides] = sided;
    for (const Run<Index>& run : labels.vertices) {
        ShapeData& part = parts[run.label];
        std::iota(new_index.begin() + run.begin, new_index.begin() + run.end, count_of(part.mesh.vertices));
        append_run(part.mesh.vertices, model.mesh.vertices, run);
        if (!part.channels.empty())
            append_copy(part.channels, model.channels, run.begin, run.end - run.begin);
        const Side side = sides[run.begin];
        Index self = run.begin;
        for (Index& link : append_run(part.links, links, run)) {
            link = new_index[sides[link] == side ? link : self];
            ++self;
        }
    }
    for (const Run<Index>& run : labels.triangles) {
        for (Triangle& triangle : append_run(parts[run.label].mesh.triangles, model.mesh.triangles, run))
            renumber(triangle, new_index);
    }
}

// Copies the new triangles. A vertex on the plane can belong to several parts, and each gets its own copy.
void copy_cut_geometry(const CutGeometry& geometry, const PartLabels& labels, std::span<const Size> uncut,
                       std::span<Index> new_index, std::vector<ShapeData>& parts) {
    for (std::size_t t = 0; t < geometry.triangles.size(); ++t)
        parts[labels.of_cut_triangle[t]].mesh.triangles.push_back(geometry.triangles[t].triangle);

    // Slot 0 stands for all of the model's own vertices, so that the loop over corners needs no branch.
    std::vector<Index> last_part(geometry.vertices.size() + 1, kNone);
    std::vector<Index> needed(geometry.vertices.size() + 1);
    // For each point, this holds the latest part to use it and that part's first vertex there.
    std::vector<std::pair<Index, Index>> first_at(geometry.points.size(), {kNone, 0});
    const Index first_new = geometry.first_new_vertex;
    for (Index p = 0; p < parts.size(); ++p) {
        ShapeData& part = parts[p];
        const std::span<Triangle> triangles = std::span(part.mesh.triangles).subspan(uncut[p].triangles);
        std::size_t count = 0;
        last_part[0] = p;
        for (const Triangle& triangle : triangles) {
            for (const Index corner : triangle.corners) {
                const Index slot = std::max(corner + 1, first_new) - first_new;
                const bool first_use_in_part = std::exchange(last_part[slot], p) != p;
                needed[count] = corner;
                count += first_use_in_part ? 1U : 0U;
            }
        }
        for (const Index vertex : std::span(needed).first(count)) {
            new_index[vertex] = count_of(part.mesh.vertices);
            auto& first = first_at[geometry[vertex].point];
            if (first.first != p) first = {p, new_index[vertex]};
            part.mesh.vertices.push_back(geometry[vertex].vertex);
            part.links.push_back(first.second);
            if (!part.channels.empty()) append_copy(part.channels, geometry.channels, vertex - first_new);
        }
        for (Triangle& triangle : triangles) renumber(triangle, new_index);
    }
}

// A part without volume is either a film, half of which a cut has made, or a flap: a stretch where the
// model's own two sides lie on each other.
bool is_flap(const Mesh& mesh, double tolerance) {
    constexpr double kLeastOwnShare = 0.75;
    constexpr double kLeastWidth = 64.0;  // This is measured in tolerances, and rules out needles.
    double area = 0.0;
    double own_area = 0.0;
    for (const Triangle& triangle : mesh.triangles) {
        const double added = glm::length(area_vector(corners_of(mesh, triangle)));
        area += added;
        if (triangle.flags >> flag::kCutNumberShift == 0) own_area += added;
    }
    const double length = glm::length(glm::dvec3(bounds_of(mesh).size()));
    return own_area > std::max(kLeastOwnShare * area, kLeastWidth * tolerance * length);
}

// A flap becomes a sheet, because a flat part would be dropped.
ShellKind settle_kind(Mesh& mesh, std::optional<ShellKind> known, double tolerance) {
    const ShellKind kind = known ? *known : measure_kind(mesh, 0, count_of(mesh.triangles), tolerance);
    if (kind != ShellKind::Flat || !is_flap(mesh, tolerance)) return kind;
    for (Triangle& triangle : mesh.triangles) triangle.flags |= flag::kSheet;
    return ShellKind::Sheet;
}

}  // namespace

std::vector<ShapeData> assemble(const ShapeData& model, SidedLinks links, const CutGeometry& geometry,
                                const PartLabels& labels, double flat_tolerance) {
    std::vector<ShapeData> parts = allocate_parts(model, geometry, labels);
    std::vector<Index> new_index(geometry.first_new_vertex + geometry.vertices.size());
    copy_uncut(model, links, labels, new_index, parts);
    std::vector<Size> uncut(parts.size());
    for (std::size_t p = 0; p < parts.size(); ++p)
        uncut[p] = {parts[p].mesh.vertices.size(), parts[p].mesh.triangles.size()};
    copy_cut_geometry(geometry, labels, uncut, new_index, parts);
    for (std::size_t p = 0; p < parts.size(); ++p) {
        Mesh& mesh = parts[p].mesh;
        const ShellKind kind = settle_kind(mesh, labels.parts[p].kind, flat_tolerance);
        if (kind == ShellKind::Sheet)
            seal_sheet(mesh, uncut[p].triangles, uncut[p].vertices, model.source_info.tolerance);
        parts[p].shells = {{0, count_of(mesh.vertices), 0, count_of(mesh.triangles), kind}};
    }
    return parts;
}

}  // namespace kerf
