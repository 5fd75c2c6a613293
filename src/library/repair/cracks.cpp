// Closes hairline cracks, by welding boundary vertices and by splitting boundary edges at T-junctions.
#include <algorithm>
#include <map>

#include "library/geometry/bvh.hpp"
#include "library/geometry/channel_values.hpp"
#include "library/geometry/index_map.hpp"
#include "library/repair/repair.hpp"

namespace kerf {
namespace {

struct BoundaryPoints {
    std::vector<HalfEdge> halves;  // These half-edges are alone on their edge.
    IndexMap<3> numbers;
    std::vector<glm::vec3> points;
    Bvh<glm::vec3> tree;

    [[nodiscard]] double distance(Index a, Index b) const {
        return glm::distance(glm::dvec3(points[a]), glm::dvec3(points[b]));
    }
};

BoundaryPoints boundary_of(RepairMesh& repair) {
    BoundaryPoints boundary;
    std::vector<Bvh<glm::vec3>::Item> items;
    if (repair.is_closed_manifold()) return boundary;
    const EdgeTable& edges = repair.edges();
    for (Index e = 0; e < edges.size(); ++e) {
        if (edges[e].size() != 1) continue;
        boundary.halves.push_back(edges[e][0]);
        for (const HalfEdge end : {edges[e][0], next_half_edge(edges[e][0])}) {
            const glm::vec3 point = vertex_at(repair.mesh(), end).position;
            if (boundary.numbers.intern(position_key(point)) < boundary.points.size()) continue;
            items.push_back({{point, point}, count_of(items)});
            boundary.points.push_back(point);
        }
    }
    boundary.tree = Bvh<glm::vec3>(std::move(items));
    return boundary;
}

// Returns the boundary's points that lie on a half-edge, keyed by their fraction of the way along it.
std::map<double, glm::vec3> points_along(const RepairMesh& repair, const BoundaryPoints& boundary,
                                         HalfEdge half) {
    const glm::dvec3 from = vertex_at(repair.mesh(), half).position;
    const glm::dvec3 along = glm::dvec3(vertex_at(repair.mesh(), next_half_edge(half)).position) - from;
    const glm::vec3 apex = vertex_at(repair.mesh(), previous_half_edge(half)).position;
    Box box{from, from};
    box.add(from + along);
    std::map<double, glm::vec3> found;
    boundary.tree.for_each_in(box.expanded(static_cast<float>(repair.crack_width())), [&](Index p) {
        const glm::dvec3 offset = glm::dvec3(boundary.points[p]) - from;
        const double t = glm::dot(offset, along) / glm::dot(along, along);
        const bool on_edge = t > 0.0 && t < 1.0 && glm::distance(offset, t * along) <= repair.crack_width();
        if (on_edge && boundary.points[p] != apex) found[t] = boundary.points[p];
    });
    return found;
}

// Replaces the half-edge's triangle by a fan from its third corner to the points.
void split_edge(RepairMesh& repair, HalfEdge half, const std::map<double, glm::vec3>& points) {
    Mesh& mesh = repair.edit();
    const Index k = half % 3;
    const Triangle whole = mesh.triangles[triangle_of(half)];
    Triangle rest = whole;
    for (const auto& [t, point] : points) {
        mesh.vertices.push_back(
            interpolate(mesh.vertices[whole.corners[k]], mesh.vertices[whole.corners[next_corner(k)]], t));
        mesh.vertices.back().position = point;
        append_blend(repair.channels(), repair.channels(), whole.corners[k], whole.corners[next_corner(k)],
                     t);
        Triangle part = rest;
        part.corners[next_corner(k)] = rest.corners[k] = count_of(mesh.vertices) - 1;
        mesh.triangles.push_back(part);
    }
    mesh.triangles[triangle_of(half)] = rest;
}

// Moves each point of the boundary onto the one that `target` gives for it, and tells whether any moved.
bool weld(RepairMesh& repair, const BoundaryPoints& boundary, std::span<const Index> target) {
    std::size_t moved = 0;
    for (Index p = 0; p < target.size(); ++p) moved += target[p] != p ? 1U : 0U;
    if (moved == 0) return false;
    for (Vertex& vertex : repair.edit().vertices) {
        const Index p = boundary.numbers.find(position_key(vertex.position));
        if (p != kNone) vertex.position = boundary.points[target[p]];
    }
    repair.repairs().welded_vertices += moved;
    drop_empty_faces(repair);
    return true;
}

struct BoundaryEdge {
    Index from = 0;
    Index to = 0;
    glm::dvec3 normal{0.0};
    double widest_seam = 0.0;
};

// Lists the boundary's edges by the point at which each starts. A seam must be narrow compared with the model
// and with the face beside it, or the two sides of a thin ribbon would be welded together.
std::vector<std::vector<BoundaryEdge>> edges_by_start(const Mesh& mesh, const BoundaryPoints& boundary) {
    constexpr double kPerDiagonal = 1e-3;  // This covers grids of 11 bits.
    constexpr double kPerLength = 0.01;
    constexpr double kPerHeight = 0.1;
    const double widest = kPerDiagonal * glm::length(glm::dvec3(bounds_of(mesh).size()));
    const auto point_at = [&](HalfEdge half) {
        return boundary.numbers.find(position_key(vertex_at(mesh, half).position));
    };
    std::vector<std::vector<BoundaryEdge>> edges(boundary.points.size());
    for (const HalfEdge half : boundary.halves) {
        const Index from = point_at(half);
        const Index to = point_at(next_half_edge(half));
        const Corners face = corners_of(mesh, triangle_of(half));
        const double length = boundary.distance(from, to);
        const double height = 2.0 * area_of(face) / length;
        edges[from].push_back(
            {from, to, normal_of(face), std::min({widest, kPerLength * length, kPerHeight * height})});
    }
    return edges;
}

// A compressed file rounds each material to a grid of its own, which leaves seams far wider than a crack. A
// seam is recognised by two edges that run opposite ways between nearly the same ends. If their faces point
// at each other, they belong to two solids that touch, and are not welded.
std::vector<Index> targets_across_seams(const Mesh& mesh, const BoundaryPoints& boundary) {
    constexpr double kOpposedCosine = -0.9;
    const std::vector<std::vector<BoundaryEdge>> edges = edges_by_start(mesh, boundary);
    DisjointSets sets(boundary.points.size());
    const auto join_with_partners = [&](const BoundaryEdge& edge) {
        const Box end{boundary.points[edge.to], boundary.points[edge.to]};
        boundary.tree.for_each_in(end.expanded(static_cast<float>(edge.widest_seam)), [&](Index start) {
            for (const BoundaryEdge& other : edges[start]) {
                const double gap =
                    std::max(boundary.distance(other.to, edge.from), boundary.distance(other.from, edge.to));
                if (gap > std::min(edge.widest_seam, other.widest_seam) ||
                    glm::dot(edge.normal, other.normal) < kOpposedCosine)
                    continue;
                sets.join(edge.from, other.to);
                sets.join(edge.to, other.from);
            }
        });
    };
    for (const std::vector<BoundaryEdge>& leaving : edges) std::ranges::for_each(leaving, join_with_partners);
    std::vector<Index> target(boundary.points.size());
    for (Index p = 0; p < target.size(); ++p) target[p] = sets.root(p);
    return target;
}

std::vector<Index> targets_within(double crack_width, const BoundaryPoints& boundary) {
    std::vector<Index> target(boundary.points.size(), kNone);
    for (Index p = 0; p < target.size(); ++p) {
        if (target[p] != kNone) continue;
        const Box near =
            Box{boundary.points[p], boundary.points[p]}.expanded(static_cast<float>(crack_width));
        boundary.tree.for_each_in(near, [&](Index other) {
            if (target[other] == kNone) target[other] = p;
        });
    }
    return target;
}

}  // namespace

// Seams come first, because welding by nearness alone would also join some corners of solids that only touch.
void weld_cracks(RepairMesh& repair) {
    BoundaryPoints boundary = boundary_of(repair);
    if (boundary.halves.empty()) return;
    if (weld(repair, boundary, targets_across_seams(repair.mesh(), boundary))) boundary = boundary_of(repair);
    weld(repair, boundary, targets_within(repair.crack_width(), boundary));
}

void stitch_cracks(RepairMesh& repair) {
    // Each round splits at most one edge of a triangle, so three rounds reach all of its edges.
    for (int round = 0; round < 3; ++round) {
        const BoundaryPoints boundary = boundary_of(repair);
        std::vector<bool> done(repair.mesh().triangles.size());
        const std::size_t before = repair.repairs().stitched_edges;
        for (const HalfEdge half : boundary.halves) {
            if (done[triangle_of(half)]) continue;
            const std::map<double, glm::vec3> points = points_along(repair, boundary, half);
            if (points.empty() || repair.mesh().triangles.size() + points.size() > kMaxTriangles) continue;
            split_edge(repair, half, points);
            done[triangle_of(half)] = true;
            ++repair.repairs().stitched_edges;
        }
        if (repair.repairs().stitched_edges == before) return;
    }
}

}  // namespace kerf
