// Unites the parts of a shape, either to keep the result or only to weigh it.
#include "kerf/measure.hpp"
#include "kerf/solid.hpp"
#include "library/pieces/parts.hpp"
#include "library/shape/contacts.hpp"
#include "library/solid/face_builder.hpp"

namespace kerf {
namespace {

// Returns the sets of the solids that hold together, for each group that has any.
std::vector<std::vector<ShellSet>> group_touching_solids(const ShapeData& shape) {
    const SetLabels labels = ContactGraph(shape).groups();
    std::vector<std::vector<ShellSet>> groups(labels.count);
    for (ShellSet& set : group_by_solid(shape)) {
        if (shape.shells[set.shells[0]].kind == ShellKind::Solid)
            groups[labels.of[set.shells[0]]].push_back(std::move(set));
    }
    std::erase_if(groups, [](const std::vector<ShellSet>& group) { return group.empty(); });
    return groups;
}

// Appends triangles to a surface, with the points that they use.
void append_triangles(std::span<const SurfaceTriangle> triangles, std::span<const glm::vec3> points,
                      std::vector<Index>& new_index, Surface& to) {
    for (SurfaceTriangle triangle : triangles) {
        for (Index& corner : triangle.corners) {
            if (new_index[corner] == kNone) {
                new_index[corner] = count_of(to.points);
                to.points.push_back(points[corner]);
            }
            corner = new_index[corner];
        }
        to.triangles.push_back(triangle);
    }
}

void append(Surface& surface, const Surface& more) {
    const Index shift = count_of(surface.points);
    append_range(surface.points, std::span(more.points));
    for (SurfaceTriangle& triangle : append_range(surface.triangles, std::span(more.triangles))) {
        for (Index& corner : triangle.corners) corner += shift;
    }
    surface.bounds.add(more.bounds);
}

Surface unite_two(Surface first, const Surface& second, const BooleanOptions& options) {
    if (!common_box(first.bounds, second.bounds, options.tolerance)) {
        append(first, second);
        return first;
    }
    const SplitSurfaces split = split_surfaces(first, second, options);
    first.points.clear();
    first.triangles.clear();
    first.bounds.add(second.bounds);
    std::vector<Index> new_index(split.points.size(), kNone);
    for (const Portion portion : {kFirstOutside, kSecondOutside})
        append_triangles(split.portions[portion], split.points, new_index, first);
    return first;
}

// Neighbours are united first, so hidden faces go early, and no triangle takes part in many unions.
Surface unite_all(std::span<Surface> surfaces, const BooleanOptions& options) {
    if (surfaces.size() == 1) return std::move(surfaces[0]);
    Box centres;
    std::size_t total = 0;
    for (const Surface& surface : surfaces) {
        centres.add(surface.bounds.centre());
        total += surface.triangles.size();
    }
    const int axis = largest_axis(centres.size());
    std::ranges::stable_sort(surfaces, {},
                             [axis](const Surface& surface) { return surface.bounds.centre()[axis]; });
    std::size_t count = 1;
    for (std::size_t sum = surfaces[0].triangles.size();
         count + 1 < surfaces.size() && 2 * sum + surfaces[count].triangles.size() < total; ++count)
        sum += surfaces[count].triangles.size();
    Surface first = unite_all(surfaces.first(count), options);
    return unite_two(std::move(first), unite_all(surfaces.subspan(count), options), options);
}

// `faces` may be null if no attributes will be needed.
Surface union_of(const ShapeData& shape, std::span<const ShellSet> solids, Coincidence coincidence,
                 FlatFaces* faces) {
    std::vector<Surface> surfaces;
    for (const ShellSet& set : solids) {
        surfaces.push_back(make_surface(shape.mesh, triangles_of(shape, set), set.bounds));
        if (faces != nullptr) faces->merge(surfaces.back());
    }
    return unite_all(surfaces, {shape.source_info.tolerance, coincidence, {true, false, true, false}});
}

bool has_touching_parts(const ShapeData& shape) {
    return !shape.contacts.empty();
}

class Uniter {
public:
    explicit Uniter(const ShapeData& model)
        : model_(&model), faces_(model.mesh, model.source_info.tolerance), geometry_(model, 1024) {
        geometry_.cut_number = model.cut_count;
    }

    void add_group(std::span<const ShellSet> solids) {
        const Surface united = union_of(*model_, solids, Coincidence::GrowFirst, &faces_);
        append(all_solids_, united);
        if (solids.size() > 1) replace(solids, united.points, united.triangles);
    }

    void trim_sheet(const ShellSet& sheet) {
        const double tolerance = model_->source_info.tolerance;
        if (all_solids_.triangles.empty() || !common_box(sheet.bounds, all_solids_.bounds, tolerance)) return;
        Surface surface = make_surface(model_->mesh, triangles_of(*model_, sheet), sheet.bounds);
        faces_.merge(surface);
        const SplitSurfaces split = split_surfaces(
            surface, all_solids_, {tolerance, Coincidence::ShrinkSecond, {true, true, false, false}});
        if (!split.portions[kFirstInside].empty())
            replace({&sheet, 1}, split.points, split.portions[kFirstOutside]);
    }

    [[nodiscard]] bool has_changed() const { return !geometry_.replaced.empty(); }

    // The pieces are those of a cut that has one region. They go back into one shape.
    [[nodiscard]] ShapeData shape() && {
        std::ranges::sort(geometry_.replaced);
        const Regions regions{.list = {{}},
                              .region_of = [](Index /*vertex*/) { return kOutside; },
                              .is_far = [](Index /*vertex*/) { return false; },
                              .makes_blocks = true};
        ShapeData whole = model_->empty_copy();
        for (const Piece& piece :
             make_pieces(*model_, geometry_, regions, find_parts(*model_, geometry_, regions)).list)
            whole.append(ShapeData::of(piece.shape));
        ContactGraph graph(whole);
        tie_loose_sheets(graph);
        whole.contacts = graph.contacts();
        return whole;
    }

private:
    void replace(std::span<const ShellSet> sets, std::span<const glm::vec3> points,
                 std::span<const SurfaceTriangle> triangles) {
        for (const ShellSet& set : sets) {
            const std::vector<Index> old = triangles_of(*model_, set);
            append_range(geometry_.replaced, std::span(old));
        }
        FaceBuilder builder(*model_, sets[0].shells[0], faces_, points, geometry_);
        for (const SurfaceTriangle& triangle : triangles) builder.add_skin(triangle, kOutside);
        builder.join_faces();
    }

    const ShapeData* model_;
    FlatFaces faces_;
    CutGeometry geometry_;
    Surface all_solids_;
};

}  // namespace

Shape unite(const Shape& shape) {
    const ShapeData& model = ShapeData::of(shape);
    if (!has_touching_parts(model)) return shape;
    Uniter uniter(model);
    for (const std::vector<ShellSet>& group : group_touching_solids(model)) uniter.add_group(group);
    for (const ShellSet& set : group_by_solid(model)) {
        if (model.shells[set.shells[0]].kind == ShellKind::Sheet) uniter.trim_sheet(set);
    }
    if (!uniter.has_changed()) return shape;
    ShapeData united = std::move(uniter).shape();
    return united.shells.empty() ? shape : std::move(united).finish();
}

MassProperties mass_properties(const Shape& shape) {
    const ShapeData& model = ShapeData::of(shape);
    MassAccumulator mass(model.mesh);
    std::vector<bool> is_united(model.shells.size());
    for (const std::vector<ShellSet>& group :
         has_touching_parts(model) ? group_touching_solids(model) : std::vector<std::vector<ShellSet>>()) {
        if (group.size() == 1) continue;
        for (const ShellSet& set : group) is_united[set.shells[0]] = true;
        const Surface united = union_of(model, group, Coincidence::Ignore, nullptr);
        for (const auto& [corners, face, source] : united.triangles)
            mass.add_volume(
                {united.points[corners[0]], united.points[corners[1]], united.points[corners[2]]});
    }
    for (const Shell& shell : model.shells) {
        const bool has_volume = shell.kind != ShellKind::Sheet && !is_united[shell.solid];
        for (const Triangle& triangle : shell.triangles.of(model.mesh.triangles)) {
            const Corners corners = corners_of(model.mesh, triangle);
            mass.add_area(corners);
            if (has_volume) mass.add_volume(corners);
        }
    }
    return mass.properties();
}

}  // namespace kerf
