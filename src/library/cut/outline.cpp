// Step 6 of a cut: finds the edges along which each side is now open, and chains them into outlines.
#include <algorithm>

#include "library/cut/cut_trace.hpp"

namespace kerf {
namespace {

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
    IndexMap<3> directed_edge_ids(edges.size());
    std::vector<Index> unpaired(edges.size(), kNone);  // This holds the latest unpaired edge for each key.
    std::vector<Index> earlier(edges.size(), kNone);   // Each edge leads on to the one that waited before it.
    for (Index e = 0; e < edges.size(); ++e) {
        PlaneEdge& edge = edges[e];
        const Index sheet_bit = edge.is_sheet ? 1 : 0;
        const Index reverse = directed_edge_ids.find({edge.along.to, edge.along.from, sheet_bit});
        const Index other = reverse == kNone ? kNone : unpaired[reverse];
        if (other != kNone && (edge.is_sheet || !is_groove(mesh, geometry, edge, edges[other]))) {
            unpaired[reverse] = earlier[other];
            geometry.joined_faces.emplace_back(std::exchange(edge.face, kNone),
                                               std::exchange(edges[other].face, kNone));
        } else {
            earlier[e] = std::exchange(
                unpaired[directed_edge_ids.intern({edge.along.from, edge.along.to, sheet_bit})], e);
        }
    }
    std::erase_if(edges, [&](const PlaneEdge& edge) { return edge.face == kNone; });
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

Section open_edges(const Mesh& mesh, PlaneGeometry& geometry, Side side) {
    Section section;
    section.side = side;
    if (side == geometry.discarded) return section;
    std::vector<PlaneEdge> edges = std::exchange(geometry.plane_edges[index_of(side)], {});
    if (may_have_pairs(geometry, edges)) pair_edges(mesh, geometry, edges);

    section.segments.reserve(edges.size());
    section.faces.reserve(edges.size());
    for (const PlaneEdge& edge : edges) {
        if (edge.is_sheet) {
            section.sheet_edges.push_back(edge);
            continue;
        }
        // The cap must walk each edge the other way, for the piece to be closed.
        section.segments.push_back({edge.along.to, edge.along.from});
        section.faces.push_back(edge.face);
    }
    return section;
}

}  // namespace

ProjectedSection project_section(const ShapeData& model, const CutGeometry& geometry, const Plane& plane,
                                 const Section& section) {
    const Projection project(cap_normal(plane, section.side), model.source_info.reach);
    ProjectedSection view{
        std::vector<GridPoint>(geometry.points.size()), project.tolerance(), section.loops, {}};
    std::ranges::transform(geometry.points, view.points.begin(), project);
    for (Loop& loop : view.loops) {
        for (Index& entry : loop) entry = section.segments[entry].from;
        view.solids.push_back(geometry.solids[loop.front()]);
    }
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
        return chain_segments(section.segments, project_section(model, geometry, plane, section).points);
    };
    above.loops = loops_of(above);
    below.loops = sections.mirrored ? above.loops : loops_of(below);
}

Sections trace_outlines(const ShapeData& model, PlaneGeometry& geometry, const Plane& plane) {
    Sections sections{
        {open_edges(model.mesh, geometry, Side::Above), open_edges(model.mesh, geometry, Side::Below)}};
    chain_outlines(model, geometry, plane, sections);
    return sections;
}

}  // namespace kerf
