#include "simulation/physics/collider.hpp"

#include <algorithm>

#include <map>
#include "library/geometry/mass.hpp"
#include "library/geometry/plane.hpp"

namespace kerf {
namespace {

constexpr std::size_t kMaxParts = 48;
constexpr int kPartDirections = 64;
constexpr double kNearlyFull = 0.9;  // A shape that fills this much of its hull passes for convex.
// These limit the depth of a dent, as a fraction of the model's diagonal. A model within the first gets one
// hull, and a part within the second is not split further.
constexpr double kMaxConcavityOfWhole = 0.07;
constexpr double kMaxConcavityOfPart = 0.018;

double diagonal_of(const Box& box) {
    return glm::length(glm::dvec3(box.size()));
}

struct ConvexPart {
    Shape shape;
    double empty_volume = 0.0;  // This is the volume of the part's hull that the part does not fill.
    double concavity = 0.0;  // This is the depth of the deepest dent, or zero if the part passes for convex.
};

ConvexPart measure_part(const Shape& shape) {
    constexpr int kMeasuringDirections = 96;
    const std::vector<glm::vec3> points = sample_points(shape.mesh());
    const HullMeasure hull = measure_hull(extreme_points(points, kMeasuringDirections), points);
    const double volume = measure_volume(shape.mesh()).volume();
    return {shape, hull.volume - volume, volume < kNearlyFull * hull.volume ? hull.deepest : 0.0};
}

// Cuts through the middle of each axis, and keeps the cut that leaves the least empty volume. A hollow ball
// gains nothing by any first cut, so a longer axis gets a bonus.
std::vector<ConvexPart> best_split(const ConvexPart& part) {
    constexpr double kLongAxisBonus = 0.3;
    const Box box = bounds_of(part.shape.mesh());
    std::vector<ConvexPart> best;
    double least = std::numeric_limits<double>::max();
    for (int axis = 0; axis < 3; ++axis) {
        std::vector<ConvexPart> parts;
        double empty_volume = 0.0;
        for (const Piece& piece :
             cut(part.shape, plane_through(box.centre(), glm::dmat3(1.0)[axis])).pieces) {
            empty_volume += parts.emplace_back(measure_part(piece.shape)).empty_volume;
        }
        empty_volume -= kLongAxisBonus * part.empty_volume *
                        static_cast<double>(box.size()[axis] / max_component(box.size()));
        if (parts.empty() || parts.size() > kMaxParts / 2 || empty_volume >= least) continue;
        least = empty_volume;
        best = std::move(parts);
    }
    return best;
}

// Clips a hull by a plane. Every line between two corners lies in the hull, so their crossings span its
// section.
ConvexHull part_on_side(const ConvexHull& hull, const Plane& plane, double sign) {
    ConvexHull kept;
    bool crossed = false;
    for (const glm::vec3& a : hull) {
        const double height = sign * signed_distance(plane, a);
        if (height <= 0.0) continue;
        kept.push_back(a);
        for (const glm::vec3& b : hull) {
            const double other = sign * signed_distance(plane, b);
            if (other > 0.0) continue;
            kept.push_back(glm::mix(a, b, static_cast<float>(height / (height - other))));
            crossed = true;
        }
    }
    return crossed ? extreme_points(kept, kPartDirections) : kept;
}

// Returns the piece on the given side that comes nearest to the hull's middle.
std::size_t owner_of(const ConvexHull& hull, std::span<const Piece> pieces, bool above) {
    const glm::vec3 middle = bounds_of(hull).centre();
    const bool alone = std::ranges::count(pieces, above, &Piece::above) == 1;
    std::pair<float, std::size_t> best{std::numeric_limits<float>::max(), 0};
    for (std::size_t p = 0; p < pieces.size(); ++p) {
        if (pieces[p].above != above) continue;
        if (alone) return p;
        for (const glm::vec3& point : sample_points(pieces[p].shape.mesh()))
            best = std::min(best, {glm::distance(point, middle), p});
    }
    return best.second;
}

}  // namespace

// A large piece gets more corners than a small one, or it would seem to sink into the board.
ConvexHull own_hull(const Shape& shape) {
    constexpr int kFewestDirections = 32;
    constexpr double kExtraDirectionsAtFullSize = 110.0;
    const std::vector<glm::vec3> points = sample_points(shape.mesh());
    const double fraction = diagonal_of(bounds_of(points)) / shape.model_size();
    return extreme_points(points,
                          kFewestDirections + static_cast<int>(kExtraDirectionsAtFullSize * fraction));
}

Collider convex_decomposition(const Shape& shape) {
    const double diagonal = diagonal_of(bounds_of(shape.mesh()));
    std::vector<ConvexPart> parts{measure_part(shape)};
    if (parts[0].concavity < kMaxConcavityOfWhole * diagonal) return {own_hull(shape)};
    while (parts.size() < kMaxParts) {
        const auto worst = std::ranges::max_element(parts, {}, &ConvexPart::concavity);
        if (worst->concavity < kMaxConcavityOfPart * diagonal) break;
        const std::vector<ConvexPart> finer = best_split(*worst);
        worst->concavity = 0.0;  // A part that cannot be split must not be tried again.
        if (finer.empty()) continue;
        parts.erase(worst);
        parts.insert(parts.end(), finer.begin(), finer.end());
    }
    Collider collider;
    for (const ConvexPart& part : parts)
        collider.push_back(extreme_points(sample_points(part.shape.mesh()), kPartDirections));
    return collider;
}

Collider collider_by_groups(const Shape& shape, const Mesh& mesh, std::span<const Index> group_of) {
    // A triangle goes whole to one group, so that the hulls leave no gaps.
    std::map<Index, std::vector<glm::vec3>> groups;
    for (const Triangle& triangle : mesh.triangles) {
        std::vector<glm::vec3>& points = groups[group_of[triangle.corners[0]]];
        for (const Index corner : triangle.corners) points.push_back(mesh.vertices[corner].position);
    }
    if (groups.size() < 2 || groups.size() > 2 * kMaxParts) return convex_decomposition(shape);
    Collider collider;
    for (const auto& [group, points] : groups) collider.push_back(extreme_points(points, kPartDirections));
    return collider;
}

std::vector<Collider> colliders_for_pieces(const Collider& parent, const Plane& plane,
                                           std::span<const Piece> pieces, bool keep_notches) {
    std::vector<Collider> colliders(pieces.size());
    for (const ConvexHull& hull : parent.size() > 1 ? std::span(parent) : std::span<const ConvexHull>()) {
        for (const bool above : {true, false}) {
            ConvexHull part = part_on_side(hull, plane, above ? 1.0 : -1.0);
            if (!part.empty()) colliders[owner_of(part, pieces, above)].push_back(std::move(part));
        }
    }
    // A piece that is nearly convex gets its own hull, which is cheaper and fits better than clipped parts.
    for (std::size_t p = 0; p < pieces.size(); ++p) {
        if (keep_notches && !colliders[p].empty()) continue;
        const ConvexHull whole = own_hull(pieces[p].shape);
        const bool convex = colliders[p].size() < 2 || measure_volume(pieces[p].shape.mesh()).volume() >=
                                                           kNearlyFull * measure_hull(whole, {}).volume;
        if (convex) colliders[p] = {whole};
    }
    return colliders;
}

}  // namespace kerf
