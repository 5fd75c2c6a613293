#include "library/cut/outline.hpp"

#include <algorithm>

#include "library/geometry/index_map.hpp"
#include "library/geometry/solid_finder.hpp"

namespace kerf {
namespace {

// An edge that lies in the plane, with the triangle that it belongs to.
struct PlaneEdge {
    Segment along;
    Index triangle = 0;
    Index apex = 0;  // This is the triangle's third vertex.
    // This chains to an unpaired edge that runs between the same points in the same direction.
    Index earlier = kNone;
    bool paired = false;
};

std::vector<PlaneEdge> edges_in_plane(const CutGeometry& geometry, Side side) {
    std::vector<PlaneEdge> edges;
    edges.reserve(geometry.points.size());
    for (Index t = 0; t < geometry.triangles.size(); ++t) {
        const auto& corners = geometry.triangles[t].triangle.corners;
        // New vertices have the highest indices, so two corners are on the plane exactly if the median is.
        const Index median_index = std::max(std::min(corners[0], corners[1]),
                                            std::min(std::max(corners[0], corners[1]), corners[2]));
        if (geometry.triangles[t].side != side || !geometry.is_new_vertex(median_index)) continue;
        for (Index k = 0; k < 3; ++k) {
            const Index from = corners[k];
            const Index to = corners[next_corner(k)];
            if (!geometry.is_new_vertex(from) || !geometry.is_new_vertex(to)) continue;
            PlaneEdge& edge = edges.emplace_back();
            edge.along = {geometry[from].point, geometry[to].point};
            edge.triangle = t;
            edge.apex = corners[previous_corner(k)];
        }
    }
    return edges;
}

// Two faces that meet in the plane form either a ridge, which needs no cap, or a groove, which needs a cap on
// each side.
bool is_groove(const Mesh& mesh, const CutGeometry& geometry, const PlaneEdge& a, const PlaneEdge& b) {
    if (geometry.is_new_vertex(a.apex) || geometry.is_new_vertex(b.apex)) return false;
    const Corners face{geometry.points[a.along.from], geometry.points[a.along.to],
                       geometry.position(mesh, a.apex)};
    return glm::dot(area_vector(face), geometry.position(mesh, b.apex) - face[0]) > 0.0;
}

// Removes each pair of edges that run against each other, since the surface is not open there. The edges that
// remain form the outline.
void pair_edges(const Mesh& mesh, CutGeometry& geometry, std::vector<PlaneEdge>& edges) {
    const auto sheet = [&](const PlaneEdge& edge) {
        return is_sheet(geometry.triangles[edge.triangle].triangle);
    };
    IndexMap<3> directed_edge_ids(edges.size());
    std::vector<Index> unpaired(edges.size(), kNone);  // Holds the latest unpaired edge for each key.
    for (Index e = 0; e < edges.size(); ++e) {
        PlaneEdge& edge = edges[e];
        const Index sheet_bit = sheet(edge) ? 1 : 0;
        const Index reverse = directed_edge_ids.find({edge.along.to, edge.along.from, sheet_bit});
        const Index other = reverse == kNone ? kNone : unpaired[reverse];
        if (other != kNone && (sheet(edge) || !is_groove(mesh, geometry, edge, edges[other]))) {
            edge.paired = edges[other].paired = true;
            unpaired[reverse] = edges[other].earlier;
            geometry.joins.emplace_back(edge.triangle, edges[other].triangle);
        } else {
            edge.earlier = std::exchange(
                unpaired[directed_edge_ids.intern({edge.along.from, edge.along.to, sheet_bit})], e);
        }
    }
    std::erase_if(edges, [&](const PlaneEdge& edge) { return edge.paired; });
}

// This quick test usually spares the pairing. A pair shows as a point with two outgoing edges, or as an edge
// whose reverse exists too.
bool may_have_pairs(const CutGeometry& geometry, const std::vector<PlaneEdge>& edges) {
    std::vector<Index> next(geometry.points.size(), kNone);
    return std::ranges::any_of(edges, [&](const PlaneEdge& edge) {
        const auto [from, to] = edge.along;
        return std::exchange(next[from], to) != kNone || next[to] == from;
    });
}

Section open_edges(const Mesh& mesh, CutGeometry& geometry, Side side) {
    Section section;
    section.side = side;
    if (side == geometry.discarded) return section;
    std::vector<PlaneEdge> edges = edges_in_plane(geometry, side);
    if (may_have_pairs(geometry, edges)) pair_edges(mesh, geometry, edges);

    section.segments.reserve(edges.size());
    section.owners.reserve(edges.size());
    for (const PlaneEdge& edge : edges) {
        if (is_sheet(geometry.triangles[edge.triangle].triangle)) {
            section.sheet_edges.push_back({edge.along, edge.triangle});
            continue;
        }
        // The cap must walk each edge the other way, for the piece to be closed.
        section.segments.push_back({edge.along.to, edge.along.from});
        section.owners.push_back(edge.triangle);
    }
    return section;
}

}  // namespace

ProjectedPoints project_points(const ShapeData& model, const CutGeometry& geometry,
                               const glm::dvec3& normal) {
    const Projection project(normal, model.source_info.reach);
    ProjectedPoints view{std::vector<GridPoint>(geometry.points.size()), project.tolerance()};
    std::ranges::transform(geometry.points, view.points.begin(), project);
    return view;
}

void chain_outlines(const ShapeData& model, const CutGeometry& geometry, const Plane& plane,
                    Sections& sections) {
    auto& [above, below] = sections.sides;
    sections.mirrored = std::ranges::equal(
        above.segments, below.segments,
        [](const Segment& a, const Segment& b) { return a.from == b.to && a.to == b.from; });
    const auto loops_of = [&](const Section& section) {
        if (section.segments.empty()) return std::vector<Loop>();
        return chain_segments(section.segments,
                              project_points(model, geometry, cap_normal(plane, section.side)).points);
    };
    above.loops = loops_of(above);
    below.loops = sections.mirrored ? above.loops : loops_of(below);
}

Sections trace_outlines(const ShapeData& model, CutGeometry& geometry, const Plane& plane) {
    Sections sections{
        {open_edges(model.mesh, geometry, Side::Above), open_edges(model.mesh, geometry, Side::Below)}};
    chain_outlines(model, geometry, plane, sections);
    return sections;
}

std::vector<Loop> loops_of_points(const Section& section) {
    std::vector<Loop> loops = section.loops;
    for (Loop& loop : loops) {
        for (Index& entry : loop) entry = section.segments[entry].from;
    }
    return loops;
}

std::vector<Index> solids_of_loops(const ShapeData& model, const CutGeometry& geometry,
                                   const Section& section) {
    if (model.contacts.empty()) return {};
    SolidFinder solids(model);
    std::vector<Index> result(section.loops.size(), kNone);
    for (Index loop = 0; loop < result.size(); ++loop) {
        for (Index k = 0; result[loop] == kNone && k < section.loops[loop].size(); ++k) {
            const Index corner =
                std::ranges::min(geometry.triangles[section.owners[section.loops[loop][k]]].triangle.corners);
            if (!geometry.is_new_vertex(corner)) result[loop] = solids.of_vertex(corner);
        }
    }
    return result;
}

std::vector<Outline> outlines_of(const Sections& sections, const CutGeometry& geometry) {
    const Section& section = sections.sides[geometry.discarded == Side::Above ? 1 : 0];
    std::vector<Outline> outlines;
    outlines.reserve(section.loops.size());
    for (const Loop& loop : section.loops) {
        Outline outline{std::vector<glm::vec3>(loop.size()), section.triangulation.is_hole(outlines.size())};
        std::ranges::transform(loop, outline.points.begin(), [&](Index segment) {
            return geometry.points[section.segments[segment].from];
        });
        // The upper section is seen from below.
        if (section.side == Side::Above) std::ranges::reverse(outline.points);
        outlines.push_back(std::move(outline));
    }
    return outlines;
}

}  // namespace kerf
