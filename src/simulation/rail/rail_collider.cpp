#include "simulation/rail/rail_collider.hpp"

#include <algorithm>
#include <map>

#include "library/bend/bend_plan.hpp"
#include "library/geometry/edge_table.hpp"

namespace kerf {
namespace {

constexpr double kMaxLengths = 80.0;
constexpr std::size_t kMaxRailParts = 600;

// Maps each vertex to the shell that it is part of.
std::vector<Index> shells_of(const Mesh& mesh) {
    SetLabels points = weld_positions(mesh);
    DisjointSets sets(points.count);
    for (const auto& [corners, material, flags] : mesh.triangles)
        sets.join(std::array{points.of[corners[0]], points.of[corners[1]], points.of[corners[2]]});
    for (Index& point : points.of) point = sets.root(point);
    return points.of;
}

std::vector<ConvexHull> gather(const Mesh& mesh, const std::vector<Index>& shells, double length) {
    constexpr int kHullDirections = 32;
    std::map<std::pair<Index, double>, ConvexHull> parts;
    for (const Triangle& triangle : mesh.triangles) {
        const Corners corners = corners_of(mesh, triangle);
        ConvexHull& part = parts[{shells[triangle.corners[0]], std::floor(centroid(corners).z / length)}];
        part.insert(part.end(), corners.begin(), corners.end());
    }
    std::vector<ConvexHull> hulls;
    hulls.reserve(parts.size());
    for (const auto& [key, points] : parts) {
        // The part is scaled to a cube first, or evenly spread directions would miss the corners of a long,
        // thin one.
        const glm::vec3 size = glm::max(bounds_of(points).size(), 1e-6F);
        ConvexHull hull = points;
        for (glm::vec3& point : hull) point /= size;
        hull = extreme_points(hull, kHullDirections);
        for (glm::vec3& point : hull) point *= size;
        hulls.push_back(std::move(hull));
    }
    return hulls;
}

}  // namespace

std::vector<ConvexHull> convex_parts(const Mesh& straight_mesh, const Path& path) {
    constexpr double kSmoothStepsPerLength = 5.0;
    constexpr double kFewestLengths = 4.0;
    const auto extent = static_cast<double>(bounds_of(straight_mesh).size().z);
    const double length =
        std::max({std::min(kSmoothStepsPerLength * path.smooth_step(), extent / kFewestLengths),
                  extent / kMaxLengths, 1e-6});
    Channels none;
    const Mesh mesh = subdivide(straight_mesh, Stations::every(length), kMaxTriangles, none);
    std::vector<ConvexHull> parts = gather(mesh, shells_of(mesh), length);
    return parts.size() <= kMaxRailParts ? parts
                                         : gather(mesh, std::vector<Index>(mesh.vertices.size()), length);
}

std::vector<KinematicCollider> bend_parts(std::span<const ConvexHull> parts, const Path& path,
                                          const glm::dvec3& shift) {
    std::vector<KinematicCollider> kinematics;
    kinematics.reserve(parts.size());
    std::vector<Vertex> vertices;
    for (const ConvexHull& part : parts) {
        const glm::vec3 middle = bounds_of(part).centre();
        vertices.assign({Vertex{middle}});
        for (const glm::vec3& point : part) vertices.push_back({point});
        path.bend(vertices, shift);
        const Frame frame = path.frame_at(static_cast<double>(middle.z) + shift.z);
        KinematicCollider& kinematic = kinematics.emplace_back();
        kinematic.pose = {vertices[0].position,
                          glm::normalize(glm::quat_cast(glm::dmat3(frame.side(), frame.up, frame.tangent)))};
        for (const Vertex& vertex : std::span(vertices).subspan(1)) kinematic.hull.push_back(vertex.position);
    }
    return kinematics;
}

}  // namespace kerf
