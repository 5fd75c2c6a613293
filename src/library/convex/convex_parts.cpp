// Divides a shape into nearly convex parts. The part whose hull fits worst is cut by a plane, again and
// again.
#include <cmath>

#include "kerf/solid.hpp"
#include "library/convex/quickhull.hpp"
#include "library/geometry/index_map.hpp"
#include "library/geometry/mesh_query.hpp"
#include "library/geometry/plane.hpp"
#include "library/shape/shape_data.hpp"

namespace kerf {
namespace {

// A hull leaves out the points that lie less than this share of the error outside it.
constexpr double kHullShare = 0.25;

ConvexPart hull_of(const Mesh& mesh, std::size_t stride, double tolerance, std::size_t max_points) {
    std::vector<glm::vec3> points;
    for (std::size_t v = 0; v < mesh.vertices.size(); v += stride)
        points.push_back(mesh.vertices[v].position);
    return quickhull(points, tolerance, max_points);
}

Corners corners_of(const ConvexPart& hull, const std::array<Index, 3>& triangle) {
    return {hull.points[triangle[0]], hull.points[triangle[1]], hull.points[triangle[2]]};
}

// Of the triangles that are far smaller than the error, one in each cell of a grid is enough.
std::vector<Index> thinned_triangles(const Mesh& mesh, double max_error) {
    const auto cell_size = static_cast<float>(max_error / 8.0);
    IndexMap<3> cells;
    std::vector<Index> triangles;
    for (Index t = 0; t < mesh.triangles.size(); ++t) {
        const Box box = bounds_of(mesh, mesh.triangles[t]);
        if (max_component(box.size()) > cell_size ||
            cells.insert(position_key(glm::floor(box.low / cell_size)), t) == t)
            triangles.push_back(t);
    }
    return triangles;
}

// Finds the point of a hull's faces that is farthest from a mesh.
class GapSearch {
public:
    struct Gap {
        double width = 0.0;
        Index nearest = kNone;  // This triangle of the mesh is the nearest to that point.
    };

    GapSearch(const Mesh& mesh, double max_error)
        : mesh_(&mesh), surface_(mesh, thinned_triangles(mesh, max_error)), max_error_(max_error) {}

    // Halves the face for as long as a part of it could hold a much wider gap than is known. The distance to
    // one triangle is greatest at a corner, which gives the bound.
    void search(const Corners& face, int depth = 0) {
        constexpr int kMostHalvings = 12;
        constexpr double kMuchWider = 1.25;
        const glm::dvec3 middle = centroid(face);
        Index nearest = kNone;
        for (double limit = max_error_; nearest == kNone; limit *= 4.0)
            nearest = surface_.nearest_triangle(middle, limit);
        const auto distance_of = [&](const glm::dvec3& point) {
            return glm::distance(closest_point(corners_of(*mesh_, mesh_->triangles[nearest]), point), point);
        };
        if (const double width = distance_of(middle); width > widest_.width) widest_ = {width, nearest};
        const double bound = std::max({distance_of(face[0]), distance_of(face[1]), distance_of(face[2])});
        if (bound <= std::max(max_error_, kMuchWider * widest_.width) || depth == kMostHalvings) return;
        const auto k = static_cast<Index>(
            largest_axis(glm::dvec3(glm::distance(face[0], face[1]), glm::distance(face[1], face[2]),
                                    glm::distance(face[2], face[0]))));
        const glm::dvec3 half_way = (face[k] + face[next_corner(k)]) / 2.0;
        search({face[k], half_way, face[previous_corner(k)]}, depth + 1);
        search({half_way, face[next_corner(k)], face[previous_corner(k)]}, depth + 1);
    }

    [[nodiscard]] Gap widest() const { return widest_; }

private:
    const Mesh* mesh_;
    MeshQuery surface_;
    double max_error_;
    Gap widest_;
};

// No face of a hull shows that it fills a cavity. This returns the radius that the widest has, if it is
// round.
double cavity_radius(const ShapeData& shape) {
    double radius = 0.0;
    for (const Shell& shell : shape.shells) {
        if (shell.kind != ShellKind::Cavity) continue;
        VolumeAccumulator totals;
        for (Index t = shell.triangles.begin; t < shell.triangles.end; ++t) totals.add(shape.corners_of(t));
        radius = std::max(radius, -3.0 * totals.volume() / totals.area());
    }
    return radius;
}

struct HullFit {
    Shape shape;
    ConvexPart hull;
    GapSearch::Gap gap;  // The gap is set to zero once the part has turned out to be indivisible.
};

class Decomposer {
public:
    Decomposer(double max_error, std::size_t max_points) : max_error_(max_error), max_points_(max_points) {}

    [[nodiscard]] HullFit fit(const Shape& shape) const {
        HullFit fit{shape, hull_of(shape.mesh(), 1, kHullShare * max_error_, max_points_), {}};
        GapSearch search(shape.mesh(), max_error_);
        for (const std::array<Index, 3>& triangle : fit.hull.triangles)
            search.search(corners_of(fit.hull, triangle));
        fit.gap = search.widest();
        fit.gap.width = std::max(fit.gap.width, cavity_radius(ShapeData::of(shape)));
        fit.hull.error = std::max(fit.hull.error, fit.gap.width);
        return fit;
    }

    // Returns the pieces of the cut that leaves the least volume in their hulls. A hollow ball gains nothing
    // by any first cut, so a cut across a longer axis gets a bonus.
    [[nodiscard]] std::vector<Piece> best_cut(const HullFit& part, std::size_t most_pieces) const {
        constexpr double kLongAxisBonus = 0.3;
        const Mesh& mesh = part.shape.mesh();
        const glm::dvec3 size = bounds_of(mesh).size();
        const double empty_volume = std::max(hull_volume(mesh) - measure_volume(mesh).volume(), 0.0);
        std::vector<Piece> best;
        double least = std::numeric_limits<double>::max();
        for (const auto& [plane, share] : planes_for(part, size)) {
            std::vector<Piece> pieces = cut(part.shape, plane).pieces;
            if (pieces.empty() || pieces.size() > most_pieces) continue;
            double volume = -kLongAxisBonus * empty_volume * share;
            for (const Piece& piece : pieces) volume += hull_volume(piece.shape.mesh());
            if (volume >= least) continue;
            least = volume;
            best = std::move(pieces);
        }
        return best;
    }

private:
    // The planes go through the middle of each axis, the longest first, and along the face at the bottom of
    // the widest gap. Each comes with its share of the bonus.
    [[nodiscard]] static std::vector<std::pair<Plane, double>> planes_for(const HullFit& part,
                                                                          const glm::dvec3& size) {
        constexpr double kShareOfFace = 0.5;
        const Mesh& mesh = part.shape.mesh();
        std::vector<std::pair<Plane, double>> planes;
        planes.reserve(3);
        for (int axis = 0; axis < 3; ++axis)
            planes.emplace_back(plane_through(bounds_of(mesh).centre(), glm::dmat3(1.0)[axis]),
                                size[axis] / max_component(size));
        std::ranges::stable_sort(planes, std::greater(), &std::pair<Plane, double>::second);
        if (part.gap.nearest == kNone) return planes;
        const Corners face = corners_of(mesh, mesh.triangles[part.gap.nearest]);
        if (area_vector(face) != glm::dvec3(0.0))
            planes.emplace_back(plane_through(face[0], area_vector(face)), kShareOfFace);
        return planes;
    }

    // A sample of the vertices is enough to compare cuts.
    [[nodiscard]] double hull_volume(const Mesh& mesh) const {
        constexpr std::size_t kSamples = 2000;
        constexpr std::size_t kPoints = 96;
        const ConvexPart hull =
            hull_of(mesh, 1 + mesh.vertices.size() / kSamples, kHullShare * max_error_, kPoints);
        VolumeAccumulator totals;
        for (const std::array<Index, 3>& triangle : hull.triangles) totals.add(corners_of(hull, triangle));
        return totals.volume();
    }

    double max_error_;
    std::size_t max_points_;
};

}  // namespace

std::vector<ConvexPart> convex_parts(const Shape& shape, const ConvexOptions& options) {
    constexpr double kDefaultError = 0.02;
    constexpr double kLeastErrorInTolerances = 16.0;
    const double wanted =
        options.max_error.value_or(kDefaultError * glm::length(glm::dvec3(bounds_of(shape.mesh()).size())));
    if (!(wanted > 0.0) || !std::isfinite(wanted)) throw Error("max_error must be a positive, finite number");
    if (options.max_parts == 0) throw Error("max_parts must be at least 1");
    if (options.max_points < 4) throw Error("a hull needs room for at least 4 points");
    const double max_error = std::max(wanted, kLeastErrorInTolerances * shape.tolerance());

    const Decomposer decomposer(max_error, options.max_points);
    std::vector<HullFit> parts{decomposer.fit(unite(shape))};
    while (parts.size() < options.max_parts) {
        const auto worst =
            std::ranges::max_element(parts, {}, [](const HullFit& part) { return part.gap.width; });
        if (worst->gap.width <= max_error) break;
        const std::vector<Piece> pieces = decomposer.best_cut(*worst, options.max_parts - parts.size() + 1);
        worst->gap.width = 0.0;
        if (!pieces.empty()) parts.erase(worst);
        for (const Piece& piece : pieces) parts.push_back(decomposer.fit(piece.shape));
    }
    std::vector<ConvexPart> hulls;
    hulls.reserve(parts.size());
    for (HullFit& part : parts) hulls.push_back(std::move(part.hull));
    return hulls;
}

}  // namespace kerf
