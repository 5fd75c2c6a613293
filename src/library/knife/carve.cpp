// The knife's top-level function. The steps are numbered as in docs/how-the-knife-cuts.md.
#include "kerf/carve.hpp"

#include <algorithm>

#include "library/knife/carving.hpp"
#include "library/pieces/parts.hpp"

namespace kerf {
namespace {

struct SweptStroke {
    Polyline line;
    Sweep sweep;
    double width = 0.0;
};

// Returns the least width that the blade has in the view.
double width_in_steps(const SweptStroke& blade, const SweepView& view) {
    double furthest = blade.sweep.eye ? 0.0 : 1.0;
    for (const glm::dvec3& point : blade.line.points) {
        if (blade.sweep.eye) furthest = std::max(furthest, glm::distance(point, *blade.sweep.eye));
    }
    return blade.width * view.scale() / furthest;
}

// Two walls of one piece must not coincide, or the next cut could not tell them apart. This returns the
// narrowest blade that keeps them distinct in float32.
SweptStroke hairline(SweptStroke blade, const SweepView& view) {
    if (const std::optional<glm::dvec3> eye = blade.sweep.eye) {
        for (glm::dvec3& point : blade.line.points)
            point = *eye + blade.sweep.ray_at(point) * view.nearest_depth();
    }
    blade.width = std::max(2.0 * view.tolerance_in_steps(), 8.0) * view.nearest_depth() / view.scale();
    return blade;
}

// A stroke that touches nothing still parts the shells that it passes between.
bool passes_between_shells(const StrokeOverlay& overlay) {
    const auto region_of = [&](const Shell& shell) {
        return overlay.graph.region_at(
            overlay.images[overlay.mesh().triangles[shell.triangles.begin].corners[0]]);
    };
    const Index first = region_of(overlay.model->shells.front());
    return std::ranges::any_of(overlay.model->shells,
                               [&](const Shell& shell) { return region_of(shell) != first; });
}

// A region is above if more of its border has it on the stroke's left than on its right.
std::vector<Regions::Region> describe_regions(const StrokeOverlay& overlay) {
    const StrokeGraph& graph = overlay.graph;
    std::vector<double> leftness(graph.region_count());
    for (Index e = 0; e < graph.edges().size(); ++e) {
        const auto& [ends, facet, winding] = graph.edges()[e];
        if (facet == kNone) continue;
        const double length = glm::distance(glm::dvec2(ends[0]), glm::dvec2(ends[1]));
        const double forward = overlay.facet_of(e).is_backward ? -length : length;
        leftness[graph.region_of(half_edge(e, 0))] += forward;
        leftness[graph.region_of(half_edge(e, 1))] -= forward;
    }
    std::vector<Regions::Region> regions(leftness.size());
    for (Index r = 0; r < regions.size(); ++r) regions[r] = {leftness[r] > 0.0, graph.is_removed(r)};
    return regions;
}

Regions regions_of(const StrokeOverlay& overlay, double steps_wide) {
    constexpr double kFarInTolerances = 1024.0;
    // A film that is left beside a wall can be a whole tolerance thick, so the limit is wider than a plane's.
    constexpr double kFilmThickness = 8.0;
    const SourceModelInfo& source = overlay.model->source_info;
    const auto far = static_cast<int>(std::min(kFarInTolerances * overlay.view->tolerance_in_steps(), 1e9));
    const auto is_far = [&overlay, far](Index v) {
        const GridBox around = GridBox{overlay.images[v], overlay.images[v]}.expanded(far);
        return !overlay.graph.tree().any([&](const GridBox& box) { return box.overlaps(around); },
                                         [](Index) { return true; });
    };
    return {.list = describe_regions(overlay),
            .region_of = [&overlay](Index v) { return overlay.graph.region_at(overlay.images[v]); },
            .is_far = is_far,
            .leaves_slit = steps_wide > 0.0 && steps_wide / overlay.view->tolerance_in_steps() <
                                                   2.0 * source.contact_gap() / source.tolerance,
            .film_thickness = kFilmThickness};
}

// Without a width, the two sides of a wall coincide. That will not do if both could end up in one piece: as
// one part, or as parts in one region that other shells may hold together.
bool needs_width(const StrokeOverlay& overlay, const Carving& carving, const Parts& parts) {
    const auto is_inside_one_part = [&](const std::array<Index, 2>& faces) {
        return parts.of_face[faces[0]] == parts.of_face[faces[1]];
    };
    const auto is_inside_one_region = [&](const Arc& arc) {
        return overlay.graph.region_of(half_edge(arc.edge, 0)) ==
               overlay.graph.region_of(half_edge(arc.edge, 1));
    };
    return std::ranges::any_of(carving.back_to_back, is_inside_one_part) ||
           (!overlay.model->contacts.empty() && std::ranges::any_of(carving.arcs, is_inside_one_region));
}

// Returns nothing if the stroke plainly leaves the model alone.
std::optional<Carving> split_near_triangles(StrokeOverlay& overlay, const SweptStroke& blade) {
    // Step 4: find the triangles near the stroke.
    const NearTriangles near = find_near_triangles(overlay);
    if (near.triangles.empty() && blade.width == 0.0 && !passes_between_shells(overlay)) return std::nullopt;

    // Step 5: choose a side for whatever lies in a wall. Nothing may count as on both walls of a narrow
    // blade.
    const SweepView& view = *overlay.view;
    const Ties ties = break_ties(
        overlay, near, blade.width > 0.0 ? width_in_steps(blade, view) / 4.0 : view.tolerance_in_steps());

    // Step 6: split the triangles that the stroke runs over.
    return split_skin(overlay, near, ties);
}

CutResult carve(const ShapeData& model, const SweptStroke& blade, const SweepView& view,
                const CapOptions& options) {
    // Steps 1 to 3: sweep the stroke into facets, and look along the sweep to see them as a planar graph.
    SweptSurface surface = sweep_surface(blade.line, blade.sweep, blade.width);
    StrokeGraph graph = project_stroke(surface, view);
    StrokeOverlay overlay{&model, &view, std::move(surface), std::move(graph), view.images_of(model.mesh)};

    std::optional<Carving> split = split_near_triangles(overlay, blade);
    if (!split) return {};
    Carving& carving = *split;

    // Steps 7 and 8: pair the hits of each node's ray into creases, and fill the walls between them.
    add_walls(overlay, options, carving);
    give_caps_part_materials(model, options, carving);

    // Step 9: find the parts that are left, copy them, and gather those that hold together.
    const Regions regions = regions_of(overlay, width_in_steps(blade, view));
    const Parts parts = find_parts(model, carving, regions);
    const bool removes_material = std::ranges::any_of(parts.list, [&](const Part& part) {
        return part.shell != kNone && regions.list[part.region].is_removed;
    });
    if (carving.replaced.empty() && !removes_material && !passes_between_shells(overlay)) return {};
    if (blade.width == 0.0 && needs_width(overlay, carving, parts))
        return carve(model, hairline(blade, view), view, options);
    carving.free_working_memory();
    Pieces pieces = make_pieces(model, carving, regions, parts);
    if (pieces.list.size() < 2 && blade.width == 0.0 && pieces.has_dropped_films)
        return {Outcome::TooThin, {}};
    if (pieces.list.size() == 1 && carving.arcs.empty() && !removes_material) return {Outcome::Missed, {}};
    return {Outcome::Cut, std::move(pieces.list)};
}

}  // namespace

CutResult carve(const Shape& shape, const Stroke& stroke, const CapOptions& walls) {
    const ShapeData& model = ShapeData::of(shape);
    validate(stroke);
    validate(walls);
    const SweptStroke blade{line_of(stroke), sweep_of(stroke), stroke.width};
    const SweepView view(model, blade.sweep);
    const bool is_too_narrow =
        blade.width > 0.0 && width_in_steps(blade, view) < 2.0 * view.tolerance_in_steps();
    return carve(model, is_too_narrow ? hairline(blade, view) : blade, view, walls);
}

}  // namespace kerf
