// The hull starts as a tetrahedron. Each step takes a point outside it, removes the faces that the point
// sees, and joins the point to the rim of the hole. See Barber, Dobkin and Huhdanpaa, "The Quickhull
// Algorithm for Convex Hulls", 1996. The points are rounded to a grid, where the test of a face has an exact
// answer.
#include "library/convex/quickhull.hpp"

#include <glm/ext/vector_int3_sized.hpp>
#include <numeric>

#include "library/geometry/index_map.hpp"
#include "library/geometry/mesh_query.hpp"

namespace kerf {
namespace {

using Grid3 = glm::i64vec3;

// A product of three differences of twice this size still fits 64 bits.
constexpr std::int64_t kGridSize = std::int64_t{1} << 19;

Grid3 normal_of(const Grid3& a, const Grid3& b, const Grid3& c) {
    const Grid3 u = b - a;
    const Grid3 v = c - a;
    return {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

std::int64_t sum_of(const Grid3& vector) {
    return vector.x + vector.y + vector.z;
}

class HullBuilder {
public:
    explicit HullBuilder(std::span<const glm::vec3> points) : points_(points) {
        BoxOf<glm::dvec3> bounds;
        for (const glm::vec3& point : points) bounds.add(point);
        const glm::dvec3 scale = static_cast<double>(kGridSize) / glm::max(bounds.size(), 1e-100);
        for (const glm::dvec3 point : points) grid_.emplace_back((point - bounds.low) * scale + 0.5);
        start();
    }

    void grow(double tolerance, std::size_t max_points) {
        // A closed surface of triangles has two more corners than half its faces.
        while (!faces_.empty() && faces_.size() / 2 + 2 < max_points && worst_face().distance > tolerance) {
            const HullFace& face = worst_face();
            add_point(std::ranges::max(face.outside, {}, [&](Index point) { return height(face, point); }));
        }
    }

    [[nodiscard]] ConvexPart hull() const {
        if (faces_.empty()) return {{points_[line_[0]], points_[line_[1]]}, {}};
        ConvexPart part{{}, {}, worst_face().distance};
        IndexMap<1> numbers(faces_.size());
        for (const HullFace& face : faces_) {
            std::array<Index, 3> corners{};
            for (Index k = 0; k < 3; ++k) {
                corners[k] = numbers.intern({source_of(face.corners[k])});
                if (corners[k] == part.points.size())
                    part.points.push_back(points_[source_of(face.corners[k])]);
            }
            if (corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0])
                part.triangles.push_back(corners);
        }
        return part;
    }

private:
    struct HullFace {
        std::array<Index, 3> corners{};
        Grid3 normal{0};
        double scale = 0.0;  // A height times this is a distance in steps of the grid.
        std::vector<Index>
            outside{};          // Each point that is not yet in the hull is listed at one face that it sees.
        double distance = 0.0;  // This is how far the farthest of them is from the face.
    };

    // Points in one plane get an apex off it. In the result, a corner of the hull takes the apex's place.
    [[nodiscard]] Index source_of(Index point) const { return point < points_.size() ? point : line_[0]; }

    [[nodiscard]] std::int64_t height(const HullFace& face, Index point) const {
        return sum_of(face.normal * (grid_[point] - grid_[face.corners[0]]));
    }

    [[nodiscard]] HullFace face_of(Index a, Index b, Index c) const {
        const Grid3 normal = normal_of(grid_[a], grid_[b], grid_[c]);
        return {{a, b, c}, normal, 1.0 / std::max(glm::length(glm::dvec3(normal)), 1.0)};
    }

    [[nodiscard]] const HullFace& worst_face() const {
        return *std::ranges::max_element(faces_, {}, &HullFace::distance);
    }

    void start() {
        std::vector<Index> all(points_.size());
        std::iota(all.begin(), all.end(), Index{0});
        const auto [a, b] = std::ranges::minmax(all, {}, [&](Index p) {
            return std::array{grid_[p].x, grid_[p].y, grid_[p].z};
        });
        line_ = {a, b};
        const Index c = std::ranges::max(all, {}, [&](Index p) {
            return sum_of(glm::abs(normal_of(grid_[line_[0]], grid_[line_[1]], grid_[p])));
        });
        HullFace base = face_of(a, b, c);
        if (base.normal == Grid3(0)) return;
        Index apex = std::ranges::max(all, {}, [&](Index p) { return std::abs(height(base, p)); });
        if (height(base, apex) == 0) {
            apex = count_of(grid_);
            grid_.push_back(grid_[a]);
            grid_.back()[largest_axis(glm::abs(base.normal))] += kGridSize;
        }
        if (height(base, apex) > 0) base = face_of(b, a, c);
        const auto [p, q, r] = base.corners;
        faces_ = {base, face_of(q, p, apex), face_of(r, q, apex), face_of(p, r, apex)};
        share_out(all, 0);
    }

    void share_out(std::span<const Index> points, std::size_t first_face) {
        const std::span<HullFace> faces = std::span(faces_).subspan(first_face);
        for (const Index point : points) {
            const auto seen = std::ranges::max_element(faces, {}, [&](const HullFace& face) {
                return static_cast<double>(height(face, point)) * face.scale;
            });
            if (height(*seen, point) <= 0) continue;
            const auto [a, b, c] = seen->corners;
            const glm::dvec3 position = points_[point];
            const Corners corners{points_[source_of(a)], points_[source_of(b)], points_[source_of(c)]};
            seen->outside.push_back(point);
            seen->distance =
                std::max(seen->distance, glm::distance(closest_point(corners, position), position));
        }
    }

    void add_point(Index point) {
        std::vector<std::pair<Index, Index>> edges;
        std::vector<Index> outside;
        std::erase_if(faces_, [&](const HullFace& face) {
            if (height(face, point) <= 0) return false;
            for (Index k = 0; k < 3; ++k) edges.emplace_back(face.corners[k], face.corners[next_corner(k)]);
            append_range(outside, std::span(face.outside));
            return true;
        });
        std::ranges::sort(edges);
        const std::size_t first_face = faces_.size();
        for (const auto& [from, to] : edges) {
            if (!std::ranges::binary_search(edges, std::pair(to, from)))
                faces_.push_back(face_of(from, to, point));
        }
        share_out(outside, first_face);
    }

    std::span<const glm::vec3> points_;
    std::vector<Grid3> grid_;
    std::array<Index, 2> line_{};  // These two are the first and the last point in the order of x, y and z.
    std::vector<HullFace> faces_;
};

}  // namespace

ConvexPart quickhull(std::span<const glm::vec3> points, double tolerance, std::size_t max_points) {
    HullBuilder builder(points);
    builder.grow(tolerance, max_points);
    return builder.hull();
}

}  // namespace kerf
