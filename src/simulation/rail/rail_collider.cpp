#include "simulation/rail/rail_collider.hpp"

#include <algorithm>
#include <map>

#include "library/bend/bend_plan.hpp"
#include "library/geometry/edge_table.hpp"

namespace kerf {
namespace {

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

std::vector<Index> shells_of(const Mesh& mesh) {
    SetLabels points = weld_positions(mesh);
    DisjointSets sets(points.count);
    for (const auto& [corners, material, flags] : mesh.triangles)
        sets.join(std::array{points.of[corners[0]], points.of[corners[1]], points.of[corners[2]]});
    for (Index& point : points.of) point = sets.root(point);
    return points.of;
}

std::vector<ConvexHull> convex_parts(const Mesh& straight_mesh, const Path& path) {
    constexpr double kSmoothStepsPerLength = 5.0;
    constexpr double kFewestLengths = 4.0;
    constexpr double kMostPartsPerLength = 7.5;
    // A track with many knots has many bends, which need more lengths.
    const double most_lengths = std::clamp(2.0 * static_cast<double>(path.knots().size()), 80.0, 4000.0);
    const auto extent = static_cast<double>(bounds_of(straight_mesh).size().z);
    const double length =
        std::max({std::min(kSmoothStepsPerLength * path.smooth_step(), extent / kFewestLengths),
                  extent / most_lengths, 1e-6});
    Channels none;
    const Mesh mesh = subdivide(straight_mesh, Stations::every(length), kMaxTriangles, none);
    std::vector<ConvexHull> parts = gather(mesh, shells_of(mesh), length);
    return static_cast<double>(parts.size()) <= kMostPartsPerLength * std::min(most_lengths, 600.0)
               ? parts
               : gather(mesh, std::vector<Index>(mesh.vertices.size()), length);
}

std::vector<ConvexHull> rigid_parts(const Mesh& mesh) {
    constexpr std::size_t kMostParts = 40;
    std::vector<ConvexHull> parts = gather(mesh, shells_of(mesh), HUGE_VAL);
    return parts.size() <= kMostParts ? parts
                                      : gather(mesh, std::vector<Index>(mesh.vertices.size()), HUGE_VAL);
}

}  // namespace kerf
