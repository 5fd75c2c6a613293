// Spatial queries on a surface: whether it encloses a point, and which triangle is nearest to one.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "library/geometry/bvh.hpp"
#include "library/geometry/mesh_utils.hpp"

namespace kerf {

/// Returns the fraction of the way from `from` to `to` at which the segment meets the triangle. The
/// triangle's edges count as part of it.
[[nodiscard]] std::optional<double> intersect(const glm::dvec3& from, const glm::dvec3& to,
                                              const Corners& triangle);

[[nodiscard]] glm::dvec3 closest_point(const Corners& triangle, const glm::dvec3& point);

/// Returns +1 if a ray along x leaves through the triangle's front, -1 if it enters there, and 0 if it
/// misses.
[[nodiscard]] int signed_ray_crossing(const glm::dvec3& origin, const Corners& triangle);

/// Tells for each point whether the closed surface encloses it. For a few dozen points, this one pass over
/// the triangles is quicker than a MeshQuery.
[[nodiscard]] std::vector<bool> encloses_each(const Mesh& mesh, std::span<const glm::vec3> points);

/// Answers queries on some or all triangles of a mesh. The mesh must outlive it.
class MeshQuery {
public:
    explicit MeshQuery(const Mesh& mesh);
    MeshQuery(const Mesh& mesh, Index first_triangle, Index end_triangle);
    MeshQuery(const Mesh& mesh, std::vector<Index> triangles);

    [[nodiscard]] const Box& bounds() const { return bounds_; }

    /// Counts how often a ray along x leaves through the surface, less how often it enters. For a closed
    /// surface that is the winding number, and the counts of its parts add up to it.
    [[nodiscard]] int winding_at(const glm::dvec3& point);
    /// Tells whether the point is inside the closed surface, whichever way that faces.
    [[nodiscard]] bool encloses(const glm::dvec3& point) { return winding_at(point) != 0; }
    /// Tells whether most of another surface is inside. The two may touch here and there.
    [[nodiscard]] bool encloses(const MeshQuery& other);
    /// Returns how far a ray along x goes before it leaves the solid, or zero if it never does.
    [[nodiscard]] double distance_to_exit(const glm::dvec3& point);
    /// Returns the triangle nearest to the point, or kNone if none comes within `limit`.
    [[nodiscard]] Index nearest_triangle(const glm::dvec3& point, double limit);

private:
    [[nodiscard]] Corners corners(Index triangle) const {
        return corners_of(*mesh_, mesh_->triangles[triangle]);
    }
    template <class Hit>
    bool any_in(const Box& box, const Hit& hit);

    const Mesh* mesh_;
    std::vector<Index> triangles_;
    Box bounds_;
    // Building the BVH costs about as much as this many scans of every triangle, so it waits until then.
    int scans_left_ = 24;
    std::optional<Bvh<glm::vec3>> tree_;
};

/// For each closed shell, returns the smallest other shell that encloses it, or kNone. `volumes` may be
/// signed. If given, `wants_next(shell, container)` is called for a shell's containers from the innermost
/// outward, until it returns false.
[[nodiscard]] std::vector<Index> find_containers(std::vector<MeshQuery>& shells,
                                                 std::span<const double> volumes,
                                                 const std::function<bool(Index, Index)>& wants_next = {});

}  // namespace kerf
