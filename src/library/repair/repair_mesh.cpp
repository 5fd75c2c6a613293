// Builds the tables of a RepairMesh. Above all, it finds each half-edge's twin, also where more than two
// faces meet at an edge.
#include <algorithm>
#include <optional>
#include <utility>

#include "library/geometry/ranges.hpp"

#include "library/repair/repair.hpp"

namespace kerf {
namespace {

// Returns the twins if the mesh is a closed manifold. Each half-edge that runs to a higher-numbered point is
// put in a linked list at its start. Each of the others must then find exactly one partner in the list at its
// end. Until a half-edge is paired, its entry in `twins` holds the next one in its list.
std::optional<std::vector<HalfEdge>> find_manifold_twins(const Mesh& mesh) {
    constexpr std::size_t kStepsPerHalfEdge = 16;  // This limit keeps long lists from taking quadratic time.
    const std::vector<Index> points = weld_positions(mesh).of;
    std::vector<HalfEdge> twins(3 * mesh.triangles.size());
    std::vector<Index> ends(twins.size());
    std::vector<HalfEdge> lists(points.size(), kNone);
    std::size_t listed = 0;
    for (Index t = 0; t < mesh.triangles.size(); ++t) {
        if (is_sheet(mesh.triangles[t])) return std::nullopt;
        for (Index k = 0; k < 3; ++k) {
            const Index from = points[mesh.triangles[t].corners[k]];
            ends[3 * t + k] = points[mesh.triangles[t].corners[next_corner(k)]];
            if (from >= ends[3 * t + k]) continue;
            twins[3 * t + k] = std::exchange(lists[from], 3 * t + k);
            ++listed;
        }
    }
    if (2 * listed != twins.size()) return std::nullopt;
    std::size_t steps = 0;
    for (Index t = 0; t < mesh.triangles.size(); ++t) {
        for (Index k = 0; k < 3; ++k) {
            const HalfEdge half = 3 * t + k;
            const Index from = ends[3 * t + previous_corner(k)];
            if (from < ends[half]) continue;
            HalfEdge* match = nullptr;
            for (HalfEdge* link = &lists[ends[half]]; *link != kNone; link = &twins[*link], ++steps) {
                if (ends[*link] == from && std::exchange(match, link) != nullptr) return std::nullopt;
            }
            if (match == nullptr || steps > kStepsPerHalfEdge * twins.size()) return std::nullopt;
            twins[half] = *match;
            *match = std::exchange(twins[twins[half]], half);
        }
    }
    return twins;
}

// Pairs the faces that have no twin yet, each with the one across its wedge of solid.
void pair_faces(std::vector<FaceAtEdge> faces, std::vector<HalfEdge>& twins) {
    std::erase_if(faces, [&](const FaceAtEdge& face) { return twins[face.half] != kNone; });
    pair_brackets(
        faces, [](const FaceAtEdge& face) { return face.opens; },
        [&](const FaceAtEdge& a, const FaceAtEdge& b) {
            twins[a.half] = b.half;
            twins[b.half] = a.half;
        });
}

// At an open edge, such as where a fin stands on a solid, the solid's own two faces must be paired first.
void pair_within_patches(std::vector<FaceAtEdge> faces, const SetLabels& patches,
                         std::vector<HalfEdge>& twins) {
    const auto patch = [&](const FaceAtEdge& face) { return patches.of[triangle_of(face.half)]; };
    std::ranges::stable_sort(faces, {}, patch);
    for (std::size_t k = 1; k < faces.size(); ++k) {
        if (patch(faces[k - 1]) == patch(faces[k])) pair_faces({faces[k - 1], faces[k]}, twins);
    }
}

// Groups the triangles that are connected through edges with exactly two faces.
SetLabels patches_of(const Mesh& mesh, const EdgeTable& edges) {
    DisjointSets sets(mesh.triangles.size());
    for (Index e = 0; e < edges.size(); ++e) {
        if (edges[e].size() == 2) sets.join(triangle_of(edges[e][0]), triangle_of(edges[e][1]));
    }
    return std::move(sets).labels();
}

// Where two solids touch along an edge, each face pairs with the one across its own solid.
std::vector<HalfEdge> find_twins(const Mesh& mesh, const EdgeTable& edges) {
    const auto on_sheet = [&](HalfEdge half) { return is_sheet(mesh.triangles[triangle_of(half)]); };
    std::vector<HalfEdge> twins(3 * mesh.triangles.size(), kNone);
    std::optional<SetLabels> patches;
    for (Index e = 0; e < edges.size(); ++e) {
        const std::span<const HalfEdge> halves = edges[e];
        if (halves.size() == 2 && !edges.open(e) && on_sheet(halves[0]) == on_sheet(halves[1])) {
            twins[halves[0]] = halves[1];
            twins[halves[1]] = halves[0];
        } else if (halves.size() > 2) {
            if (edges.open(e) && !patches) patches = patches_of(mesh, edges);
            // Sheets pair only with sheets, and solids only with solids.
            for (const bool sheets : {false, true}) {
                std::vector<FaceAtEdge> faces = sort_round_edge(
                    halves, [&](HalfEdge half) { return glm::dvec3(vertex_at(mesh, half).position); },
                    [&](HalfEdge half) { return edges.forward(half); });
                std::erase_if(faces, [&](const FaceAtEdge& face) { return on_sheet(face.half) != sheets; });
                if (edges.open(e)) pair_within_patches(faces, *patches, twins);
                pair_faces(faces, twins);
            }
        }
    }
    return twins;
}

}  // namespace

Box bounds_of_used(std::span<const Vertex> vertices, std::span<const Triangle> triangles) {
    std::vector<std::uint8_t> is_used(vertices.size());
    for (const Triangle& triangle : triangles) {
        for (const Index corner : triangle.corners) is_used[corner] = 1;
    }
    Box bounds;
    for (Index v = 0; v < is_used.size(); ++v) {
        if (is_used[v] != 0) bounds.add(vertices[v].position);
    }
    return bounds;
}

RepairMesh::RepairMesh(Mesh mesh, Channels channels)
    : mesh_(std::move(mesh)), channels_(std::move(channels)) {
    const Box bounds = bounds_of_used(mesh_.vertices, mesh_.triangles);
    if (bounds.empty()) return;
    tolerance_ = tolerance_for(bounds);
    crack_width_ = crack_width_for(bounds);
}

Mesh& RepairMesh::edit() {
    tables_ = {};
    return mesh_;
}

bool RepairMesh::is_closed_manifold() {
    if (tables_.is_closed_manifold) return *tables_.is_closed_manifold;
    std::optional<std::vector<HalfEdge>> twins = find_manifold_twins(mesh_);
    tables_.is_closed_manifold = twins.has_value();
    if (twins) tables_.twins = std::move(twins);
    return *tables_.is_closed_manifold;
}

// Each shell's volume must exceed its area times the tolerance. Adding up the components of a normal
// overestimates the area, which is safe and needs no square root.
bool RepairMesh::is_clean() {
    if (tables_.is_clean) return *tables_.is_clean;
    if (!is_closed_manifold()) return false;
    const SetLabels& labels = shells();
    std::vector<double> excess(labels.count);
    for (Index t = 0; t < labels.of.size(); ++t) {
        const auto [a, b, c] = corners_of(mesh_, t);
        const glm::dvec3 normal = glm::cross(b - a, c - a);
        excess[labels.of[t]] +=
            glm::dot(a, normal) -
            3.0 * tolerance_ * (std::abs(normal.x) + std::abs(normal.y) + std::abs(normal.z));
    }
    return tables_.is_clean.emplace(std::ranges::all_of(excess, [](double sum) { return sum > 0.0; }));
}

const EdgeTable& RepairMesh::edges() {
    return tables_.edges ? *tables_.edges : tables_.edges.emplace(mesh_);
}

const std::vector<HalfEdge>& RepairMesh::twins() {
    if (!tables_.twins && !is_closed_manifold()) tables_.twins = find_twins(mesh_, edges());
    return *tables_.twins;
}

const SetLabels& RepairMesh::shells() {
    if (tables_.shells) return *tables_.shells;
    const std::vector<HalfEdge>& twin = twins();
    DisjointSets sets(mesh_.triangles.size());
    for (HalfEdge half = 0; half < twin.size(); ++half) {
        if (twin[half] < half) sets.join(triangle_of(half), triangle_of(twin[half]));
    }
    return tables_.shells.emplace(std::move(sets).labels());
}

const std::vector<VolumeAccumulator>& RepairMesh::shell_totals() {
    if (tables_.totals) return *tables_.totals;
    const SetLabels& labels = shells();
    std::vector<VolumeAccumulator>& totals = tables_.totals.emplace(labels.count);
    for (Index t = 0; t < labels.of.size(); ++t) totals[labels.of[t]].add(corners_of(mesh_, t));
    return totals;
}

void RepairMesh::flip(const std::vector<bool>& to_flip) {
    for (std::size_t t = 0; t < to_flip.size(); ++t) {
        if (to_flip[t]) edit().triangles[t] = reversed(mesh_.triangles[t]);
    }
}

}  // namespace kerf
