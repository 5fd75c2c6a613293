#include "library/repair/rims.hpp"

#include <utility>

#include "library/geometry/channel_values.hpp"
#include "library/geometry/index_map.hpp"
#include "library/polygon/triangulate.hpp"

namespace kerf {
namespace {

// A lid across a seam in the UVs would show everything that lies between the two places in the texture. Such
// a rim lends its lid one UV only.
bool crosses_a_seam(const Mesh& mesh, std::span<const HalfEdge> edges) {
    HalfEdge before = edges.back();
    return std::ranges::any_of(edges, [&](HalfEdge half) {
        return vertex_at(mesh, std::exchange(before, half)).uv != vertex_at(mesh, next_half_edge(half)).uv;
    });
}

Rim make_rim(const Mesh& mesh, Index shell, std::vector<HalfEdge> edges) {
    Rim rim{shell, {}, std::move(edges), {}, {}};
    std::vector<glm::vec3> points;
    for (const HalfEdge half : rim.edges) {
        points.push_back(vertex_at(mesh, next_half_edge(half)).position);
        rim.corners.push_back({points.back(), next_half_edge(half), next_half_edge(half)});
        rim.bounds.add(points.back());
    }
    if (crosses_a_seam(mesh, rim.edges)) {
        for (PatchCorner& corner : rim.corners) corner.uv_source = rim.edges.front();
    }
    rim.facing = polygon_area_vector(points);
    return rim;
}

std::vector<Rim> rims_of(RepairMesh& repair, Index shell, const std::vector<HalfEdge>& border) {
    if (border.empty()) return {};
    IndexMap<1> numbers;
    std::vector<Segment> segments;
    segments.reserve(border.size());
    for (const HalfEdge half : border)
        segments.push_back(
            {numbers.intern({repair.edges().to(half)}), numbers.intern({repair.edges().from(half)})});
    // Rims that touch need not lie in one plane. Any pairing of their edges closes them, so no real
    // positions are passed.
    std::vector<Rim> rims;
    for (Loop& loop : chain_segments(segments, std::vector<GridPoint>(numbers.size(), GridPoint(0)))) {
        for (Index& entry : loop) entry = border[entry];
        rims.push_back(make_rim(repair.mesh(), shell, std::move(loop)));
    }
    return rims;
}

}  // namespace

VolumeAccumulator RepairShell::totals_with_cones() const {
    VolumeAccumulator sum = totals;
    for (const Rim& rim : rims) {
        for (std::size_t k = 0; k < rim.corners.size(); ++k)
            sum.add({rim.bounds.centre(), rim.corners[k].position,
                     rim.corners[(k + 1) % rim.corners.size()].position});
    }
    return sum;
}

std::vector<RepairShell> find_repair_shells(RepairMesh& repair) {
    const Mesh& mesh = repair.mesh();
    const std::vector<HalfEdge>& twins = repair.twins();
    std::vector<RepairShell> shells;
    for (std::vector<Index>& triangles : repair.shells().members()) {
        if (is_sheet(mesh.triangles[triangles.front()])) continue;
        VolumeAccumulator totals;
        std::vector<HalfEdge> border;
        for (const Index t : triangles) {
            totals.add(corners_of(mesh, mesh.triangles[t]));
            for (HalfEdge half = 3 * t; half < 3 * t + 3; ++half) {
                if (twins[half] == kNone) border.push_back(half);
            }
        }
        shells.push_back({std::move(triangles), rims_of(repair, count_of(shells), border), totals});
    }
    return shells;
}

std::vector<Corners> corners_of(const Patch& patch) {
    std::vector<Corners> triangles(patch.size());
    std::ranges::transform(patch, triangles.begin(),
                           [](const PatchTriangle& triangle) { return corners_of(triangle); });
    return triangles;
}

double area_of(const Patch& patch) {
    double area = 0.0;
    for (const PatchTriangle& triangle : patch) area += glm::length(area_vector(corners_of(triangle)));
    return area;
}

void add_patch(const Patch& patch, RepairMesh& repair) {
    for (const PatchTriangle& triangle : patch) {
        if (const auto [a, b, c] = corners_of(triangle); a == b || b == c || c == a) continue;
        Mesh& mesh = repair.edit();
        const Index first = count_of(mesh.vertices);
        for (const auto& [position, source, uv_source] : triangle) {
            append_copy(repair.channels(), repair.channels(),
                        mesh.triangles[triangle_of(source)].corners[source % 3]);
            mesh.vertices.push_back(
                {position, glm::vec3(0.0F), vertex_at(mesh, uv_source).uv, vertex_at(mesh, source).color});
        }
        mesh.triangles.push_back({{first, first + 1, first + 2},
                                  mesh.triangles[triangle_of(triangle[0].uv_source)].material,
                                  flag::kPatch});
    }
}

}  // namespace kerf
