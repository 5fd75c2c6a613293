// The knife's top-level function. The steps are numbered as in docs/how-the-knife-cuts.md.
#include "kerf/carve.hpp"

#include <algorithm>

#include "library/cut/assemble.hpp"
#include "library/cut/cut_trace.hpp"
#include "library/cut/group_shells.hpp"
#include "library/knife/carved_contacts.hpp"
#include "library/knife/project_stroke.hpp"
#include "library/knife/split_skin.hpp"
#include "library/knife/walls.hpp"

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
            overlay.images[overlay.mesh().triangles[shell.first_triangle].corners[0]]);
    };
    const Index first = region_of(overlay.model->shells.front());
    return std::ranges::any_of(overlay.model->shells,
                               [&](const Shell& shell) { return region_of(shell) != first; });
}

bool has_wall_inside_one_part(const Carving& carving, const Islands& islands) {
    return std::ranges::any_of(carving.back_to_back, [&](const std::array<Index, 2>& faces) {
        return islands.part_of_face[faces[0]] == islands.part_of_face[faces[1]];
    });
}

CutResult make_pieces(const StrokeOverlay& overlay, const Carving& carving, const Islands& islands) {
    // A film that is left beside a wall can be a whole tolerance thick, so the limit is wider than a plane's.
    constexpr double kFilmFactor = 8.0;
    const ShapeData& model = *overlay.model;
    const std::vector<Side> one_side(model.mesh.vertices.size(), Side::Above);
    std::vector<ShapeData> parts = assemble(model, {islands.links, one_side}, carving.geometry,
                                            islands.labels, kFilmFactor * model.source_info.tolerance);
    const bool drops_films = std::ranges::any_of(
        parts, [](const ShapeData& part) { return part.shells[0].kind == ShellKind::Flat; });
    std::vector<Contact> contacts = carved_contacts(overlay, carving, islands, parts);
    std::vector<Piece> pieces = group_shells(std::move(parts), islands.labels.parts, std::move(contacts));
    if (pieces.size() < 2 && !overlay.surface.has_width && drops_films) return {Outcome::TooThin, {}};
    if (pieces.size() == 1 && carving.arcs.empty() && !islands.removes_material) return {Outcome::Missed, {}};
    return {Outcome::Cut, std::move(pieces)};
}

CutResult carve(const ShapeData& model, const SweptStroke& blade, const SweepView& view,
                const CapOptions& options) {
    // Steps 1 to 3: sweep the stroke into facets, and look along the sweep to see them as a planar graph.
    SweptSurface surface = sweep_surface(blade.line, blade.sweep, blade.width);
    StrokeGraph graph = project_stroke(surface, view);
    StrokeOverlay overlay{&model, &view, std::move(surface), std::move(graph), view.images_of(model.mesh)};

    // Step 4: find the triangles near the stroke.
    const StrokeMask mask(overlay.graph, view, overlay.images);
    const NearTriangles near = find_near_triangles(model.mesh, overlay.images, overlay.graph, mask, view);
    if (near.triangles.empty() && blade.width == 0.0 && !passes_between_shells(overlay)) return {};

    // Step 5: choose a side for whatever lies in a wall. Nothing may count as on both walls of a narrow
    // blade.
    const double tie_limit =
        blade.width > 0.0 ? width_in_steps(blade, view) / 4.0 : view.tolerance_in_steps();
    const Ties ties = break_ties(overlay, near, tie_limit);

    // Step 6: split the triangles that the stroke runs over.
    Carving carving = split_skin(overlay, near, ties);

    // Steps 7 and 8: pair the hits of each node's ray into creases, and fill the walls between them.
    add_walls(overlay, pair_hits(std::move(carving.hits)), options, carving);

    // Step 9: find the parts that are left, and copy each into a mesh.
    const Islands islands = find_islands(overlay, mask, carving);
    if (carving.replaced.empty() && !islands.removes_material && !passes_between_shells(overlay)) return {};
    if (blade.width == 0.0 && has_wall_inside_one_part(carving, islands))
        return carve(model, hairline(blade, view), view, options);
    return make_pieces(overlay, carving, islands);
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
