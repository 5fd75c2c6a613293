#include "lesson/shortcuts/shortcuts.hpp"

#include <glm/trigonometric.hpp>

#include "library/geometry/bvh.hpp"
#include "library/geometry/edge_table.hpp"
#include "library/geometry/index_map.hpp"
#include "library/geometry/measure.hpp"

namespace kerf {
namespace {

using Cap = std::vector<Corners>;

void add_fan(const TracedCut& traced, const Section& section, const Loop& loop, const glm::dvec3& hub,
             Cap& cap) {
    const std::vector<glm::vec3>& points = traced.trace.geometry.points;
    for (const Index s : loop)
        cap.push_back({glm::vec3(hub), points[section.segments[s].from], points[section.segments[s].to]});
}

Cap centroid_fans(const TracedCut& traced, const Section& section) {
    Cap cap;
    for (const Loop& loop : section.loops) {
        glm::dvec3 sum(0.0);
        for (const Index s : loop) sum += traced.trace.geometry.points[section.segments[s].from];
        add_fan(traced, section, loop, sum / static_cast<double>(loop.size()), cap);
    }
    return cap;
}

// Fans all segments from one point, which spares tracing the outlines at all.
Cap midpoint_fan(const TracedCut& traced, const Section& section) {
    const std::vector<glm::vec3>& points = traced.trace.geometry.points;
    const glm::vec3 opposite =
        std::ranges::max(points, {}, [&](const glm::vec3& point) { return glm::distance(point, points[0]); });
    Cap cap;
    for (const Loop& loop : section.loops) add_fan(traced, section, loop, (points[0] + opposite) / 2.0F, cap);
    return cap;
}

// Ends that are "near enough" count as one point, so the cap skips points that the skin has.
Cap matched_by_distance(const TracedCut& traced, const Section& section) {
    const std::vector<glm::vec3>& points = traced.trace.geometry.points;
    const float near_enough = 0.01F * glm::length(bounds_of(traced.mesh()).size());
    std::vector<Bvh<glm::vec3>::Item> items;
    for (Index p = 0; p < points.size(); ++p) items.push_back({{points[p], points[p]}, p});
    const Bvh<glm::vec3> tree(std::move(items));
    std::vector<Index> same(points.size(), kNone);
    for (Index p = 0; p < points.size(); ++p) {
        if (same[p] != kNone) continue;
        tree.for_each_in(Box{points[p], points[p]}.expanded(near_enough),
                         [&](Index other) { same[other] = std::min(same[other], p); });
    }
    std::vector<Loop> loops = section.loops;
    for (Loop& loop : loops) {
        for (Index& entry : loop) entry = same[section.segments[entry].from];
    }
    const ProjectedSection view =
        project_section(ShapeData::of(traced.body.shape), traced.trace.geometry, traced.local_plane, section);
    Cap cap;
    for (const Ear& ear : triangulate(view.points, loops, view.tolerance).ears)
        cap.push_back(traced.corners_of(ear));
    return cap;
}

Mesh capped_with(const TracedCut& traced, const Section& section, const Cap& cap) {
    Mesh mesh = traced.side_mesh(section.side, false);
    const CapUvs uvs(ShapeData::of(traced.body.shape).source_info, traced.local_plane.normal);
    for (const Corners& corners : cap) {
        const Index first = count_of(mesh.vertices);
        for (const glm::dvec3& corner : corners)
            mesh.vertices.push_back({corner, cap_normal(traced.local_plane, section.side), uvs(corner)});
        mesh.triangles.push_back({{first, first + 1, first + 2}, kCapMaterial});
    }
    return mesh;
}

// Each new vertex takes the normal of the end of its edge that is cut away.
void copy_normals(const TracedCut& traced, Side side, Mesh& mesh, CappedSide& result) {
    const std::vector<Side>& sides = traced.trace.classes.vertices;
    IndexMap<3> source;
    for (const Index t : traced.trace.classes.crossed_or_touching) {
        for (Index k = 0; k < 3; ++k) {
            const Index above = traced.mesh().triangles[t].corners[k];
            const Index below = traced.mesh().triangles[t].corners[next_corner(k)];
            if (sides[above] != Side::Above || sides[below] != Side::Below) continue;
            const Vertex& a = traced.mesh().vertices[above];
            const Vertex& b = traced.mesh().vertices[below];
            source.insert(
                position_key(
                    interpolate(a, b, crossing_t(traced.local_plane, a.position, b.position)).normal),
                side == Side::Above ? below : above);
        }
    }
    for (Vertex& vertex : mesh.vertices) {
        const Index from = source.find(position_key(vertex.normal));
        if (from == kNone) continue;
        const glm::vec3 right = std::exchange(vertex.normal, traced.mesh().vertices[from].normal);
        const double error = glm::degrees(
            2.0 * std::asin(std::min(1.0, static_cast<double>(glm::distance(right, vertex.normal)) / 2.0)));
        result.normal_error = std::max(result.normal_error, error);
        if (error > 1.0) result.bad_normals.push_back(vertex);
    }
}

void measure(const TracedCut& traced, const Section& section, CappedSide& result) {
    Mesh all;
    for (const Mesh& body : result.bodies) append(all, body);
    std::erase_if(all.triangles, is_sheet);
    const EdgeTable edges(all);
    for (Index e = 0; e < edges.size(); ++e) {
        if (edges.open(e))
            result.open_edges.push_back(
                {vertex_at(all, edges[e][0]).position, vertex_at(all, next_half_edge(edges[e][0])).position});
    }
    const glm::dvec3 normal = cap_normal(traced.local_plane, section.side);
    double section_area = 0.0;
    for (const Ear& ear : section.triangulation.ears)
        section_area += glm::dot(area_vector(traced.corners_of(ear)), normal);
    for (const Triangle& triangle : all.triangles) {
        const double area = glm::dot(area_vector(corners_of(all, triangle)), normal);
        if (area >= -1e-7 * section_area || !traced.is_new_cap(all, triangle)) continue;
        result.backward.push_back(corners_of(all, triangle));
        // The area counts twice, because a backward triangle cancels an equal area that is covered wrongly.
        result.overlap -= 2.0 * area / section_area;
    }
    const double volume = measure_volume(traced.side_mesh(section.side, true)).volume();
    if (volume > 0.0) result.volume_error = std::abs(measure_volume(all).volume() / volume - 1.0);
}

}  // namespace

CappedSide cap_side(const TracedCut& traced, const Section& section, std::optional<Shortcut> shortcut) {
    CappedSide result;
    if (shortcut == Shortcut::NoCap) result.bodies = {capped_with(traced, section, {})};
    if (shortcut == Shortcut::CentroidFan)
        result.bodies = {capped_with(traced, section, centroid_fans(traced, section))};
    if (shortcut == Shortcut::MidpointFan)
        result.bodies = {capped_with(traced, section, midpoint_fan(traced, section))};
    if (shortcut == Shortcut::MatchByDistance)
        result.bodies = {capped_with(traced, section, matched_by_distance(traced, section))};
    if (shortcut == Shortcut::NoIslands || shortcut == Shortcut::CopiedNormals)
        result.bodies = {traced.side_mesh(section.side, true)};
    if (shortcut == Shortcut::CopiedNormals) copy_normals(traced, section.side, result.bodies[0], result);
    for (const Piece& piece : traced.result.pieces) {
        if (!shortcut && piece.above == (section.side == Side::Above))
            result.bodies.push_back(piece.shape.mesh());
    }
    measure(traced, section, result);
    return result;
}

}  // namespace kerf
