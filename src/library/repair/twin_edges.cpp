#include "library/repair/twin_edges.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>

#include "library/geometry/pair_brackets.hpp"

namespace kerf {
namespace {

// A face as seen along one of its edges, with its angle round that edge.
struct FaceAtEdge {
    double angle = 0.0;
    bool opens = false;  // True if the solid lies on the side of greater angles.
    HalfEdge half = 0;
};

std::vector<FaceAtEdge> faces_round_edge(const Mesh& mesh, const EdgeTable& edges,
                                         std::span<const HalfEdge> halves) {
    const auto at = [&](HalfEdge half) { return glm::dvec3(vertex_at(mesh, half).position); };
    const HalfEdge first = halves.front();
    const glm::dvec3 axis =
        glm::normalize(at(next_half_edge(first)) - at(first)) * (edges.forward(first) ? 1.0 : -1.0);
    const glm::dvec3 across = perpendicular(axis);
    const glm::dvec3 up = glm::cross(axis, across);
    std::vector<FaceAtEdge> faces;
    for (const HalfEdge half : halves) {
        const glm::dvec3 out = at(previous_half_edge(half)) - at(first);
        faces.push_back(
            {std::atan2(glm::dot(out, up) + 0.0, glm::dot(out, across)), !edges.forward(half), half});
    }
    std::ranges::sort(faces, {},
                      [](const FaceAtEdge& face) { return std::tie(face.angle, face.opens, face.half); });
    return faces;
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

}  // namespace

SetLabels patches_of(const Mesh& mesh, const EdgeTable& edges) {
    DisjointSets sets(mesh.triangles.size());
    for (Index e = 0; e < edges.size(); ++e) {
        if (edges[e].size() == 2) sets.join(triangle_of(edges[e][0]), triangle_of(edges[e][1]));
    }
    return std::move(sets).labels();
}

std::vector<HalfEdge> find_twins(const Mesh& mesh, const EdgeTable& edges) {
    std::vector<HalfEdge> twins(3 * mesh.triangles.size(), kNone);
    std::optional<SetLabels> patches;
    for (Index e = 0; e < edges.size(); ++e) {
        const std::span<const HalfEdge> halves = edges[e];
        if (halves.size() == 2 && !edges.open(e)) {
            if (is_sheet(mesh.triangles[triangle_of(halves[0])]) !=
                is_sheet(mesh.triangles[triangle_of(halves[1])]))
                continue;
            twins[halves[0]] = halves[1];
            twins[halves[1]] = halves[0];
        } else if (halves.size() > 2) {
            if (edges.open(e) && !patches) patches = patches_of(mesh, edges);
            // Sheets pair only with sheets, and solids only with solids.
            for (const bool sheets : {false, true}) {
                std::vector<FaceAtEdge> faces = faces_round_edge(mesh, edges, halves);
                std::erase_if(faces, [&](const FaceAtEdge& face) {
                    return is_sheet(mesh.triangles[triangle_of(face.half)]) != sheets;
                });
                if (edges.open(e)) pair_within_patches(faces, *patches, twins);
                pair_faces(faces, twins);
            }
        }
    }
    return twins;
}

}  // namespace kerf
