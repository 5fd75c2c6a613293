#include "library/repair/repair_mesh.hpp"

#include <algorithm>

#include "library/repair/twin_edges.hpp"

namespace kerf {

RepairMesh::RepairMesh(Mesh mesh, Channels channels)
    : mesh_(std::move(mesh)), channels_(std::move(channels)) {
    Box bounds;  // Only the vertices that a triangle uses count.
    for (const Triangle& triangle : mesh_.triangles) {
        for (const Index corner : triangle.corners) bounds.add(mesh_.vertices[corner].position);
    }
    if (bounds.empty()) return;
    tolerance_ = tolerance_for(bounds);
    crack_width_ = crack_width_for(bounds);
}

Mesh& RepairMesh::edit() {
    edges_.reset();
    twins_.reset();
    return mesh_;
}

const EdgeTable& RepairMesh::edges() {
    if (!edges_) edges_.emplace(mesh_);
    return *edges_;
}

const std::vector<HalfEdge>& RepairMesh::twins() {
    if (!twins_) twins_ = find_twins(mesh_, edges());
    return *twins_;
}

SetLabels RepairMesh::shells() {
    const std::vector<HalfEdge>& twin = twins();
    DisjointSets sets(mesh_.triangles.size());
    for (HalfEdge half = 0; half < twin.size(); ++half) {
        if (twin[half] < half) sets.join(triangle_of(half), triangle_of(twin[half]));
    }
    return std::move(sets).labels();
}

void RepairMesh::drop(const std::vector<bool>& to_drop) {
    if (std::ranges::count(to_drop, true) == 0) return;
    std::vector<Triangle>& triangles = edit().triangles;
    std::size_t kept = 0;
    for (std::size_t t = 0; t < triangles.size(); ++t) {
        if (!to_drop[t]) triangles[kept++] = triangles[t];
    }
    triangles.resize(kept);
}

void RepairMesh::flip(const std::vector<bool>& to_flip) {
    for (std::size_t t = 0; t < to_flip.size(); ++t) {
        if (to_flip[t]) edit().triangles[t] = reversed(mesh_.triangles[t]);
    }
}

void RepairMesh::reorder(const std::vector<Index>& order) {
    std::vector<Index> place(order.size());
    for (Index t = 0; t < order.size(); ++t) place[order[t]] = t;
    const std::vector<HalfEdge>& old_twins = twins();
    std::vector<HalfEdge> new_twins;
    std::vector<Triangle> triangles;
    new_twins.reserve(old_twins.size());
    triangles.reserve(order.size());
    for (const Index t : order) {
        triangles.push_back(mesh_.triangles[t]);
        for (Index k = 0; k < 3; ++k) {
            const HalfEdge twin = old_twins[3 * t + k];
            new_twins.push_back(twin == kNone ? kNone : 3 * place[triangle_of(twin)] + twin % 3);
        }
    }
    edit().triangles = std::move(triangles);
    twins_ = std::move(new_twins);
}

}  // namespace kerf
