#include "simulation/physics/carved_collider.hpp"

#include <algorithm>
#include <utility>

#include "library/geometry/plane.hpp"
#include "library/geometry/swept_surface.hpp"
#include "simulation/physics/hull_edges.hpp"
#include "support/simplify_line.hpp"

namespace kerf {
namespace {

// Each facet adds cells, and a step of the physics costs about as much for a cell as for a whole body.
constexpr std::size_t kMaxFacets = 28;
constexpr double kWidestLine = 6.0;  // This is measured in clearances.

// Returns how far the facet runs inside the hull, measured across the sweep.
double length_inside(const Facet& facet, const std::vector<glm::vec3>& points) {
    double past_start = 0.0;
    double before_end = 0.0;
    BoxOf<glm::dvec1> extent;
    for (const glm::dvec3 point : points) {
        const double along = glm::dot(point - facet.ends[0], facet.end_tangents[0]);
        past_start = std::max(past_start, along);
        before_end = std::max(before_end, glm::dot(facet.ends[1] - point, facet.end_tangents[1]));
        extent.add(glm::dvec1(along));
    }
    const double length = glm::dot(facet.ends[1] - facet.ends[0], facet.end_tangents[0]);
    return points.empty() ? 0.0 : std::min({past_start, before_end, length, extent.size().x});
}

Plane plane_of(const Facet& facet) {
    return plane_through(facet.ends[0], facet.normal);
}

bool comes_near(const Facet& facet, const Box& box) {
    return facet.may_reach(box.centre(), glm::length(glm::dvec3(box.size())) / 2.0);
}

// Straightens the stroke by a fraction of the body's size, or by more if it would have too many facets.
std::vector<Facet> coarse_facets(const Stroke& stroke, double width, const Box& bounds) {
    constexpr double kFinestTolerance = 0.005;
    Stroke coarse = stroke;
    if (std::exchange(coarse.closed, false)) coarse.points.push_back(coarse.points.front());
    for (double tolerance = kFinestTolerance * glm::length(glm::dvec3(bounds.size()));; tolerance *= 1.5) {
        coarse.points = simplify_line(coarse.points, tolerance);
        const Polyline line = line_of(coarse);
        if (line.points.size() < 2) return {};
        std::vector<Facet> facets = sweep_surface(line, sweep_of(stroke), width).facets;
        std::erase_if(facets, [&](const Facet& facet) { return !comes_near(facet, bounds); });
        if (facets.size() <= kMaxFacets) return facets;
    }
}

// Splits a hull by the facet that runs furthest in it, and the halves by the others, until no facet is left.
void partition(const HullEdges& hull, std::vector<const Facet*> facets, double clearance, Collider& cells) {
    if (hull.empty()) return;
    std::pair<double, const Facet*> best{0.0, nullptr};
    std::erase_if(facets, [&](const Facet* facet) {
        const double length = length_inside(*facet, section_of(hull, plane_of(*facet)));
        if (length > best.first) best = {length, facet};
        return length <= clearance;
    });
    if (facets.empty()) return cells.push_back(corners_of(hull));
    std::erase(facets, best.second);
    const Plane plane = plane_of(*best.second);
    partition(part_above(hull, {plane.normal, plane.distance + clearance}), facets, clearance, cells);
    partition(part_above(hull, {-plane.normal, clearance - plane.distance}), facets, clearance, cells);
}

void drop_cells_within(const Stroke& stroke, Collider& cells) {
    const std::vector<Facet> facets = sweep_surface(line_of(stroke), sweep_of(stroke), 0.0).facets;
    std::erase_if(cells, [&](const ConvexHull& cell) {
        const glm::dvec3 centre = centre_of(cell);
        return std::ranges::any_of(facets, [&](const Facet& facet) {
            const double growth =
                stroke.eye ? glm::distance(centre, *stroke.eye) / glm::distance(facet.ends[0], *stroke.eye)
                           : 1.0;
            return facet.may_reach(centre, growth * stroke.width / 2.0);
        });
    });
}

}  // namespace

Collider split_along(const Collider& hulls, const Stroke& stroke, double clearance) {
    Box bounds;
    for (const ConvexHull& hull : hulls) bounds.add(bounds_of(hull));
    // A narrow stroke is treated as its centre line, which halves the number of cells.
    const bool is_wide = stroke.width > kWidestLine * clearance;
    const std::vector<Facet> facets = coarse_facets(stroke, is_wide ? stroke.width : 0.0, bounds);
    Collider cells;
    for (const ConvexHull& hull : hulls) {
        std::vector<const Facet*> near;
        for (const Facet& facet : facets) {
            if (comes_near(facet, bounds_of(hull))) near.push_back(&facet);
        }
        if (near.empty()) {
            cells.push_back(hull);
        } else {
            partition(edges_of(hull), near, clearance, cells);
        }
    }
    if (is_wide) drop_cells_within(stroke, cells);
    return cells;
}

}  // namespace kerf
