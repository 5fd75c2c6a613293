#include "simulation/physics/collider.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "kerf/convex.hpp"
#include "library/geometry/measure.hpp"
#include "library/geometry/mesh_query.hpp"
#include "library/geometry/plane.hpp"
#include "simulation/physics/hull_edges.hpp"

namespace kerf {
namespace {

constexpr std::size_t kMaxParts = 48;
constexpr double kNearlyFull = 0.9;  // A shape that fills this much of its hull passes for convex.
// These limit how far a hull may be from the surface, as a fraction of the model's diagonal. A model within
// the first gets one hull, and a part within the second is not split further.
constexpr double kMaxErrorOfWhole = 0.07;
constexpr double kMaxErrorOfPart = 0.018;

double diagonal_of(const Box& box) {
    return glm::length(glm::dvec3(box.size()));
}

// Finding a hull's edges is slow, so only a hull that the plane crosses is clipped.
Collider cells_above(const Collider& hulls, const Plane& plane) {
    Collider cells;
    for (const ConvexHull& hull : hulls) {
        const auto above = std::ranges::count_if(
            hull, [&](const glm::vec3& corner) { return signed_distance(plane, corner) > 0.0; });
        if (above == 0) continue;
        ConvexHull cell = above == std::ssize(hull) ? hull : corners_of(part_above(edges_of(hull), plane));
        if (!cell.empty()) cells.push_back(std::move(cell));
    }
    return cells;
}

std::size_t nearest_piece(const glm::vec3& centre, std::span<const Piece> pieces) {
    if (pieces.size() == 1) return 0;
    std::pair<float, std::size_t> nearest{std::numeric_limits<float>::max(), 0};
    for (std::size_t p = 0; p < pieces.size(); ++p) {
        for (const Vertex& vertex : pieces[p].shape.mesh().vertices)
            nearest = std::min(nearest, {glm::dot(vertex.position - centre, vertex.position - centre), p});
    }
    return nearest.second;
}

void keep_largest_cells(Collider& collider) {
    // A step of the physics costs about as much for a cell as for a whole body.
    constexpr std::size_t kMaxCells = 96;
    if (collider.size() <= kMaxCells) return;
    std::ranges::stable_sort(collider, std::greater<>(), [](const ConvexHull& cell) {
        const glm::vec3 size = bounds_of(cell).size();
        return size.x * size.y * size.z;
    });
    collider.resize(kMaxCells);
}

// Each side is shared out alone, since the piece that is nearest to a cell may lie across the plane.
std::vector<Collider> share_out_by_sides(const Collider& hulls, const Plane& plane,
                                         std::span<const Piece> pieces) {
    std::vector<Collider> colliders(pieces.size());
    for (const bool above : {true, false}) {
        std::vector<Piece> side;
        std::ranges::copy_if(pieces, std::back_inserter(side),
                             [&](const Piece& piece) { return piece.above == above; });
        std::vector<Collider> shares =
            share_out(cells_above(hulls, above ? plane : Plane{-plane.normal, -plane.distance}), side);
        for (std::size_t p = 0, next = 0; p < pieces.size(); ++p) {
            if (pieces[p].above == above) colliders[p] = std::move(shares[next++]);
        }
    }
    return colliders;
}

// These point from the middle of a cube to its faces, edges and corners.
std::vector<glm::dvec3> cube_directions() {
    std::vector<glm::dvec3> directions;
    for (int k = 0; k < 27; ++k) {
        const glm::ivec3 step = glm::ivec3(k, k / 3, k / 9) % 3 - 1;
        if (step != glm::ivec3(0)) directions.push_back(glm::normalize(glm::dvec3(step)));
    }
    return directions;
}

// Returns what the hulls have outside a convex hollow, whose walls face outward. The cells overlap each
// other, which does no harm within one body.
Collider cells_beyond(const Collider& hulls, std::span<const Plane> walls) {
    Collider cells;
    for (const ConvexHull& hull : hulls) {
        const auto is_wholly_beyond = [&](const Plane& wall) {
            return std::ranges::all_of(hull,
                                       [&](const glm::vec3& p) { return signed_distance(wall, p) > 0.0; });
        };
        if (std::ranges::any_of(walls, is_wholly_beyond)) {
            cells.push_back(hull);
            continue;
        }
        const HullEdges edges = edges_of(hull);
        for (const Plane& wall : walls) {
            if (ConvexHull cell = corners_of(part_above(edges, wall)); !cell.empty())
                cells.push_back(std::move(cell));
        }
    }
    keep_largest_cells(cells);
    return cells.empty() ? hulls : cells;
}

// A nearly convex piece does better with its own hull, which is cheaper and fits more closely than clipped
// parts.
bool is_nearly_convex(const Shape& shape, const ConvexHull& hull) {
    return measure_volume(shape.mesh()).volume() >= kNearlyFull * mass_of(hull).volume;
}

}  // namespace

// A large piece gets more corners than a small one, or it would seem to sink into the board.
ConvexHull own_hull(const Shape& shape) {
    constexpr int kFewestDirections = 32;
    constexpr double kExtraDirectionsAtFullSize = 200.0;
    const std::vector<glm::vec3> points = sample_points(shape.mesh());
    const double fraction = diagonal_of(bounds_of(points)) / shape.model_size();
    return extreme_points(points, kFewestDirections + static_cast<int>(kExtraDirectionsAtFullSize * fraction *
                                                                       (0.5 + 0.5 * fraction * fraction)));
}

Collider convex_decomposition(const Shape& shape) {
    const double diagonal = diagonal_of(bounds_of(shape.mesh()));
    const ConvexHull whole = own_hull(shape);
    if (is_nearly_convex(shape, whole) ||
        convex_parts(shape, {kMaxErrorOfWhole * diagonal, 1}).front().error < kMaxErrorOfWhole * diagonal)
        return {whole};
    Collider collider;
    for (ConvexPart& part : convex_parts(shape, {kMaxErrorOfPart * diagonal, kMaxParts, kPartDirections}))
        collider.push_back(std::move(part.points));
    return collider;
}

Collider without_hollow(const Collider& hulls, const Mesh& hollow) {
    std::vector<Plane> walls;
    for (const glm::dvec3& direction : cube_directions()) {
        const auto reach = [&](const Vertex& vertex) {
            return glm::dot(direction, glm::dvec3(vertex.position));
        };
        walls.push_back({direction, reach(std::ranges::max(hollow.vertices, {}, reach))});
    }
    return cells_beyond(hulls, walls);
}

// What the shape lacks of its hull is the hollow. Rays from the middle of that find its walls.
Collider hollowed_collider(const Shape& shape) {
    const Mesh& mesh = shape.mesh();
    const ConvexHull hull = own_hull(shape);
    const MassProperties full = mass_of(hull);
    const MassProperties own = mass_properties(mesh);
    if (own.volume >= kNearlyFull * full.volume) return {hull};
    const glm::dvec3 middle =
        (full.volume * full.centre - own.volume * own.centre) / (full.volume - own.volume);
    if (encloses_each(mesh, std::array{glm::vec3(middle)})[0]) return {hull};
    const double reach = diagonal_of(bounds_of(hull));
    std::vector<Plane> walls;
    for (const glm::dvec3& direction : cube_directions()) {
        double nearest = 1.0;
        for (const Triangle& triangle : mesh.triangles)
            nearest = std::min(
                nearest,
                intersect(middle, middle + reach * direction, corners_of(mesh, triangle)).value_or(1.0));
        if (nearest < 1.0) walls.push_back(plane_through(middle + nearest * reach * direction, direction));
    }
    return cells_beyond({hull}, walls);
}

Collider collider_by_groups(const Shape& shape, const Mesh& mesh, std::span<const Index> group_of,
                            int directions) {
    // A triangle goes whole to one group, so that the hulls leave no gaps.
    std::map<Index, std::vector<glm::vec3>> groups;
    for (const Triangle& triangle : mesh.triangles) {
        std::vector<glm::vec3>& points = groups[group_of[triangle.corners[0]]];
        for (const Index corner : triangle.corners) points.push_back(mesh.vertices[corner].position);
    }
    if (groups.size() < 2 || groups.size() > 2 * kMaxParts) return convex_decomposition(shape);
    Collider collider;
    for (const auto& [group, points] : groups) collider.push_back(extreme_points(points, directions));
    return collider;
}

std::vector<Collider> share_out(Collider cells, std::span<const Piece> pieces) {
    std::vector<Collider> colliders(pieces.size());
    if (pieces.empty()) return colliders;
    std::vector<glm::vec3> centres(cells.size());
    std::ranges::transform(cells, centres.begin(), centre_of);
    for (std::size_t p = 0; pieces.size() > 1 && p < pieces.size(); ++p) {
        const std::vector<bool> inside = encloses_each(pieces[p].shape.mesh(), centres);
        for (std::size_t c = 0; c < cells.size(); ++c) {
            if (inside[c] && !cells[c].empty()) colliders[p].push_back(std::exchange(cells[c], {}));
        }
    }
    // A cell of a curved shell may have its centre outside every piece.
    for (std::size_t c = 0; c < cells.size(); ++c) {
        if (!cells[c].empty()) colliders[nearest_piece(centres[c], pieces)].push_back(std::move(cells[c]));
    }
    for (std::size_t p = 0; p < pieces.size(); ++p) {
        keep_largest_cells(colliders[p]);
        if (colliders[p].empty()) colliders[p] = {own_hull(pieces[p].shape)};
    }
    return colliders;
}

std::vector<Collider> colliders_for_pieces(const Collider& parent, const Plane& plane,
                                           std::span<const Piece> pieces, bool keep_notches) {
    std::vector<Collider> colliders =
        parent.size() > 1 ? share_out_by_sides(parent, plane, pieces) : std::vector<Collider>(pieces.size());
    for (std::size_t p = 0; p < pieces.size(); ++p) {
        if (keep_notches && !colliders[p].empty()) continue;
        const ConvexHull whole = own_hull(pieces[p].shape);
        if (colliders[p].size() < 2 || is_nearly_convex(pieces[p].shape, whole)) colliders[p] = {whole};
    }
    return colliders;
}

}  // namespace kerf
