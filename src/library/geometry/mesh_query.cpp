#include "library/geometry/mesh_query.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "library/geometry/segments.hpp"

namespace kerf {
namespace {

std::vector<Index> range_of(Index first, Index end) {
    std::vector<Index> triangles(end - first);
    std::iota(triangles.begin(), triangles.end(), first);
    return triangles;
}

// Tells on which side of an edge a ray along x passes. Both triangles at an edge compute the very same number
// and break a tie the same way, so the ray cannot slip between them or hit both.
bool passes_left(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& origin) {
    if (std::tie(b.y, b.z) < std::tie(a.y, a.z)) return !passes_left(b, a, origin);
    return (b.y - a.y) * (origin.z - a.z) >= (b.z - a.z) * (origin.y - a.y);
}

}  // namespace

int signed_ray_crossing(const glm::dvec3& origin, const Corners& triangle) {
    const glm::dvec3 facing = area_vector(triangle);
    const bool leaves = facing.x > 0.0;
    for (Index k = 0; k < 3; ++k) {
        if (passes_left(triangle[k], triangle[next_corner(k)], origin) != leaves) return 0;
    }
    const bool ahead = glm::dot(triangle[0] - origin, facing) * facing.x > 0.0;
    if (!ahead) return 0;
    return leaves ? 1 : -1;
}

glm::dvec3 closest_point(const Corners& triangle, const glm::dvec3& point) {
    const glm::dvec3 facing = glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
    const double square = glm::dot(facing, facing);
    std::optional<glm::dvec3> best;
    // The nearest point can only be on an edge that the point lies beyond.
    for (Index k = 0; k < 3; ++k) {
        const std::array edge{triangle[k], triangle[next_corner(k)]};
        if (glm::dot(glm::cross(edge[1] - edge[0], point - edge[0]), facing) >= 0.0 && square > 0.0) continue;
        const glm::dvec3 on_edge = closest_point(edge, point);
        if (!best || glm::dot(on_edge - point, on_edge - point) < glm::dot(*best - point, *best - point))
            best = on_edge;
    }
    return best ? *best : point - facing * (glm::dot(point - triangle[0], facing) / square);
}

std::optional<double> intersect(const glm::dvec3& from, const glm::dvec3& to, const Corners& triangle) {
    const glm::dvec3 facing = area_vector(triangle);
    const double start = glm::dot(from - triangle[0], facing);
    const double end = glm::dot(to - triangle[0], facing);
    if (start * end > 0.0 || start == end) return std::nullopt;
    for (Index k = 0; k < 3; ++k) {
        const double turn =
            glm::dot(to - from, glm::cross(triangle[k] - from, triangle[next_corner(k)] - from));
        if (turn * (end - start) < 0.0) return std::nullopt;
    }
    return start / (start - end);
}

MeshQuery::MeshQuery(const Mesh& mesh) : MeshQuery(mesh, 0, count_of(mesh.triangles)) {}

MeshQuery::MeshQuery(const Mesh& mesh, Index first_triangle, Index end_triangle)
    : MeshQuery(mesh, range_of(first_triangle, end_triangle)) {}

MeshQuery::MeshQuery(const Mesh& mesh, std::vector<Index> triangles)
    : mesh_(&mesh), triangles_(std::move(triangles)) {
    for (const Index triangle : triangles_) {
        for (const Index corner : mesh.triangles[triangle].corners)
            bounds_.add(mesh.vertices[corner].position);
    }
}

template <class Hit>
bool MeshQuery::any_in(const Box& box, const Hit& hit) {
    const auto near = [&](const Box& other) { return other.overlaps(box); };
    if (scans_left_ > 0) {
        --scans_left_;
        return std::ranges::any_of(
            triangles_, [&](Index t) { return near(bounds_of(*mesh_, mesh_->triangles[t])) && hit(t); });
    }
    if (!tree_) {
        std::vector<Bvh<glm::vec3>::Item> items;
        items.reserve(triangles_.size());
        for (const Index triangle : triangles_)
            items.push_back({bounds_of(*mesh_, mesh_->triangles[triangle]), triangle});
        tree_.emplace(std::move(items));
    }
    return tree_->any(near, hit);
}

std::vector<bool> encloses_each(const Mesh& mesh, std::span<const glm::vec3> points) {
    std::vector<std::pair<float, Index>> by_height;
    for (const glm::vec3& point : points) by_height.emplace_back(point.y, count_of(by_height));
    std::ranges::sort(by_height);
    // A ray along x meets a triangle only if its point's rank by height lies between those of the corners.
    std::vector<Index> ranks(mesh.vertices.size());
    std::ranges::transform(mesh.vertices, ranks.begin(), [&](const Vertex& vertex) {
        return static_cast<Index>(
            std::ranges::lower_bound(by_height, std::pair(vertex.position.y, Index{0})) - by_height.begin());
    });
    std::vector<int> windings(points.size());
    for (const Triangle& triangle : mesh.triangles) {
        const auto [first, end] =
            std::minmax({ranks[triangle.corners[0]], ranks[triangle.corners[1]], ranks[triangle.corners[2]]});
        if (first == end || is_sheet(triangle)) continue;
        const Corners corners = corners_of(mesh, triangle);
        for (Index k = first; k < end; ++k)
            windings[by_height[k].second] += signed_ray_crossing(points[by_height[k].second], corners);
    }
    return {windings.begin(), windings.end()};
}

int MeshQuery::winding_at(const glm::dvec3& point) {
    Box ray{point, point};
    ray.high.x = bounds_.high.x;
    int winding = 0;
    any_in(ray, [&](Index triangle) {
        if (!is_sheet(mesh_->triangles[triangle])) winding += signed_ray_crossing(point, corners(triangle));
        return false;
    });
    return winding;
}

bool MeshQuery::encloses(const MeshQuery& other) {
    if (!bounds_.contains(other.bounds_)) return false;
    constexpr std::size_t kVotes = 5;
    std::size_t inside = 0;
    for (std::size_t k = 0; k < kVotes; ++k) {
        const Index triangle = other.triangles_[k * other.triangles_.size() / kVotes];
        if (encloses(centroid(other.corners(triangle)))) ++inside;
    }
    return 2 * inside > kVotes;
}

double MeshQuery::distance_to_exit(const glm::dvec3& point) {
    Box ray{point, point};
    ray.high.x = bounds_.high.x;
    double nearest = 0.0;
    any_in(ray, [&](Index triangle) {
        const Corners exit = corners(triangle);
        if (is_sheet(mesh_->triangles[triangle]) || signed_ray_crossing(point, exit) != 1) return false;
        const glm::dvec3 facing = area_vector(exit);
        const double distance = glm::dot(exit[0] - point, facing) / facing.x;
        if (nearest == 0.0 || distance < nearest) nearest = distance;
        return false;
    });
    return nearest;
}

Index MeshQuery::nearest_triangle(const glm::dvec3& point, double limit) {
    Index nearest = kNone;
    Box within{point - limit, point + limit};  // The search reads this box, so shrinking it prunes the tree.
    any_in(within, [&](Index triangle) {
        const double distance = glm::distance(closest_point(corners(triangle), point), point);
        if (distance > limit) return false;
        nearest = triangle;
        limit = distance;
        within = {point - limit, point + limit};
        return false;
    });
    return nearest;
}

std::vector<Index> find_containers(std::vector<MeshQuery>& shells, std::span<const double> volumes,
                                   const std::function<bool(Index, Index)>& wants_next) {
    std::vector<Bvh<glm::vec3>::Item> items;
    for (Index s = 0; s < shells.size(); ++s) items.push_back({shells[s].bounds(), s});
    const Bvh<glm::vec3> tree(std::move(items));

    std::vector<Index> largest_first(shells.size());
    std::iota(largest_first.begin(), largest_first.end(), Index{0});
    std::ranges::sort(largest_first, {}, [&](Index s) { return std::pair(-std::abs(volumes[s]), s); });
    std::vector<Index> containers(shells.size(), kNone);
    for (const Index s : largest_first) {
        std::vector<std::pair<double, Index>> larger;
        static_cast<void>(tree.any([&](const Box& box) { return box.contains(shells[s].bounds()); },
                                   [&](Index other) {
                                       if (std::abs(volumes[other]) > std::abs(volumes[s]))
                                           larger.emplace_back(-std::abs(volumes[other]), other);
                                       return false;
                                   }));
        // The first candidate is nearly always right, so a heap spares sorting the rest.
        std::ranges::make_heap(larger);
        // The container of a container needs no test.
        for (Index known = kNone; !larger.empty(); larger.pop_back()) {
            std::ranges::pop_heap(larger);
            const Index other = larger.back().second;
            if (other != known && !shells[other].encloses(shells[s])) continue;
            if (containers[s] == kNone) containers[s] = other;
            if (!wants_next || !wants_next(s, other)) break;
            known = containers[other];
        }
    }
    return containers;
}

}  // namespace kerf
