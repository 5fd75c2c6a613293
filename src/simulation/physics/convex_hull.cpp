#include "simulation/physics/convex_hull.hpp"

#include <LinearMath/btConvexHullComputer.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace kerf {
namespace {

struct BulletHull : btConvexHullComputer {
    explicit BulletHull(const ConvexHull& hull) {
        compute(&hull.front().x, sizeof(glm::vec3), static_cast<int>(hull.size()), 0.0F, 0.0F);
    }

    [[nodiscard]] glm::dvec3 corner(int v) const {
        return {vertices[v].x(), vertices[v].y(), vertices[v].z()};
    }
};

}  // namespace

std::vector<std::array<glm::vec3, 2>> edges_of(const ConvexHull& hull) {
    const BulletHull computed(hull);
    std::vector<std::array<glm::vec3, 2>> edges;
    for (int e = 0; e < computed.edges.size(); ++e) {
        const int from = computed.edges[e].getSourceVertex();
        const int to = computed.edges[e].getTargetVertex();
        if (from < to) edges.push_back({computed.corner(from), computed.corner(to)});
    }
    return edges;
}

Box bounds_of(std::span<const glm::vec3> points) {
    Box box;
    for (const glm::vec3& point : points) box.add(point);
    return box;
}

glm::vec3 centre_of(const ConvexHull& hull) {
    return std::accumulate(hull.begin(), hull.end(), glm::vec3(0.0F)) / static_cast<float>(hull.size());
}

std::vector<glm::vec3> sample_points(const Mesh& mesh) {
    constexpr std::size_t kEnough = 20'000;
    std::vector<glm::vec3> points;
    const std::size_t stride = mesh.vertices.size() / kEnough + 1;
    points.reserve(mesh.vertices.size() / stride + 1);
    for (std::size_t v = 0; v < mesh.vertices.size(); v += stride)
        points.push_back(mesh.vertices[v].position);
    return points;
}

MassProperties mass_of(const ConvexHull& hull) {
    if (hull.size() < 4) return {};
    const BulletHull computer(hull);
    Mesh mesh;
    for (int face = 0; face < computer.faces.size(); ++face) {
        const btConvexHullComputer::Edge* first = &computer.edges[computer.faces[face]];
        for (const auto* edge = first->getNextEdgeOfFace(); edge != first; edge = edge->getNextEdgeOfFace()) {
            add_flat_triangle(
                mesh, {computer.corner(first->getSourceVertex()), computer.corner(edge->getSourceVertex()),
                       computer.corner(edge->getTargetVertex())});
        }
    }
    return mass_properties(mesh);
}

}  // namespace kerf
