// Makes the patches that can close a hole: lids, tunnels and pockets.
#include <algorithm>

#include "library/geometry/index_map.hpp"
#include "library/geometry/mesh_query.hpp"
#include "library/polygon/triangulate.hpp"
#include "library/repair/holes.hpp"

namespace kerf {
namespace {

// Fills the boundaries as they look along `facing`. Where boundaries touch, they share a numbered point.
std::vector<Opening> projected_lids(std::span<const BoundaryLoop* const> boundaries,
                                    const glm::dvec3& facing) {
    Box bounds;
    for (const BoundaryLoop* boundary : boundaries) bounds.add(boundary->bounds);
    const Projection project(facing, bounds.max_abs_coordinate());
    IndexMap<3> numbers;
    std::vector<PatchCorner> corners;
    std::vector<GridPoint> flat;
    std::vector<Loop> loops;
    for (const BoundaryLoop* boundary : boundaries) {
        loops.emplace_back();
        for (const PatchCorner& corner : boundary->corners) {
            loops.back().push_back(numbers.intern(position_key(corner.position)));
            if (loops.back().back() < corners.size()) continue;
            corners.push_back(corner);
            flat.push_back(project(corner.position));
        }
    }
    const Triangulation filled = triangulate(flat, loops, project.tolerance());
    std::vector<Opening> openings(boundaries.size());
    for (const auto& [p, loop] : filled.ears)
        openings[filled.outer_of[loop]].patch.push_back({corners[p[0]], corners[p[1]], corners[p[2]]});
    for (std::size_t k = 0; k < boundaries.size(); ++k) {
        if (openings[k].patch.size() + 2 == loops[k].size()) openings[k].sole_boundary = boundaries[k];
        if (openings[k].sole_boundary == nullptr) share_one_uv(openings[k].patch);
    }
    std::erase_if(openings, [](const Opening& opening) { return opening.patch.empty(); });
    return openings;
}

// Areas are measured after `distortion`.
Patch least_area_lid(const BoundaryLoop& boundary, const glm::dmat3& distortion) {
    std::vector<glm::dvec3> points;
    points.reserve(boundary.corners.size());
    for (const PatchCorner& corner : boundary.corners)
        points.push_back(distortion * glm::dvec3(corner.position));
    Patch lid;
    for (const auto& [a, b, c] : triangulate_with_least_area(points))
        lid.push_back({boundary.corners[a], boundary.corners[b], boundary.corners[c]});
    return lid;
}

// No lid can have less area than the length of the boundary's area vector. If the projected lid comes near
// that, the slow search for the least area is skipped.
Opening lid_in_space(const BoundaryLoop& boundary, const glm::dvec3& normal) {
    constexpr double kNearlyLeast = 1.05;
    std::vector<Opening> projected = projected_lids(std::array{&boundary}, normal);
    if (projected.size() == 1 && area_of(projected[0].patch) <= kNearlyLeast * glm::length(boundary.facing))
        return std::move(projected[0]);
    return {&boundary, least_area_lid(boundary, glm::dmat3(1.0))};
}

// A pocket's floor is a little smaller than its boundary, so that its walls do not coincide with the shell's.
PatchCorner pocket_corner(PatchCorner corner, const BoundaryLoop& boundary, const glm::dvec3& offset) {
    constexpr double kInset = 0.02;
    corner.position =
        glm::mix(glm::dvec3(corner.position), glm::dvec3(boundary.bounds.centre()), kInset) + offset;
    return corner;
}

double gap_between(const PatchCorner& a, const PatchCorner& b) {
    return glm::distance(glm::dvec3(a.position), glm::dvec3(b.position));
}

}  // namespace

std::vector<Opening> make_lids(std::span<const BoundaryLoop> boundaries, double flatness) {
    // Each search scans all boundaries, so a limit keeps this from being quadratic.
    constexpr std::size_t kMaxPlanesSearched = 64;
    std::vector<const BoundaryLoop*> remaining;
    for (const BoundaryLoop& boundary : boundaries) remaining.push_back(&boundary);
    std::ranges::stable_sort(remaining, {},
                             [](const BoundaryLoop* boundary) { return glm::length(boundary->facing); });
    std::vector<Opening> openings;
    for (std::size_t round = 0; !remaining.empty(); ++round) {
        const BoundaryLoop& largest = *remaining.back();
        const glm::dvec3 normal = normalize_or(largest.facing, glm::dvec3(0, 0, 1));
        const auto leaves_plane = [&](const BoundaryLoop* boundary) {
            return std::ranges::any_of(boundary->corners, [&](const PatchCorner& corner) {
                return std::abs(glm::dot(
                           glm::dvec3(corner.position) - glm::dvec3(largest.corners[0].position), normal)) >
                       flatness;
            });
        };
        auto first = remaining.end() - 1;
        if (leaves_plane(&largest)) {
            openings.push_back(lid_in_space(largest, normal));
        } else {
            if (round < kMaxPlanesSearched)
                first = std::stable_partition(remaining.begin(), first, leaves_plane);
            std::ranges::move(projected_lids({first, remaining.end()}, normal), std::back_inserter(openings));
        }
        remaining.erase(first, remaining.end());
    }
    return openings;
}

// Squashing space along the direction shrinks every face except those whose normal is that direction, so the
// lid of least area avoids them.
Patch make_lid_avoiding(const BoundaryLoop& boundary, const glm::dvec3& direction) {
    constexpr double kSquash = 0.9;
    return least_area_lid(boundary, glm::dmat3(1.0) - kSquash * glm::outerProduct(direction, direction));
}

Patch make_tunnel(const BoundaryLoop& a, const BoundaryLoop& b) {
    // The boundaries run opposite ways, so the tunnel goes forward along one and backward along the other.
    // Each step takes the shorter of the two edges that could come next.
    const std::size_t a_count = a.corners.size();
    const std::size_t b_count = b.corners.size();
    const auto nearest = std::ranges::min_element(
        b.corners, {}, [&](const PatchCorner& c) { return gap_between(c, a.corners[0]); });
    const auto on_a = [&](std::size_t step) { return a.corners[step % a_count]; };
    const auto on_b = [&](std::size_t step) {
        return b.corners[(static_cast<std::size_t>(nearest - b.corners.begin()) + b_count - step) % b_count];
    };
    Patch tunnel;
    for (std::size_t i = 0, j = 0; i < a_count || j < b_count;) {
        if (j == b_count ||
            (i < a_count && gap_between(on_a(i + 1), on_b(j)) < gap_between(on_a(i), on_b(j + 1)))) {
            tunnel.push_back({on_a(i), on_a(i + 1), on_b(j)});
            ++i;
        } else {
            tunnel.push_back({on_a(i), on_b(j + 1), on_b(j)});
            ++j;
        }
    }
    share_one_uv(tunnel);
    return tunnel;
}

Patch make_pocket(const BoundaryLoop& boundary, const Patch& lid, const glm::dvec3& offset) {
    const auto sunk = [&](const PatchCorner& corner) { return pocket_corner(corner, boundary, offset); };
    Patch pocket;
    for (const auto& [a, b, c] : lid) pocket.push_back({sunk(a), sunk(b), sunk(c)});
    for (std::size_t k = 0; k < boundary.corners.size(); ++k) {
        const PatchCorner& from = boundary.corners[k];
        const PatchCorner& to = boundary.corners[(k + 1) % boundary.corners.size()];
        pocket.push_back({from, to, sunk(to)});
        pocket.push_back({from, sunk(to), sunk(from)});
    }
    return pocket;
}

bool is_nearly_flat(const Opening& opening) {
    constexpr double kMostExcessArea = 1.2;
    return area_of(opening.patch) < kMostExcessArea * glm::length(opening.sole_boundary->facing);
}

std::vector<glm::dvec3> main_directions(const Patch& patch) {
    constexpr double kParallelCosine = 0.8;
    std::vector<glm::dvec3> facings;
    for (const Corners& corners : corners_of(patch)) facings.push_back(area_vector(corners));
    std::ranges::stable_sort(facings, {}, [](const glm::dvec3& facing) { return -glm::length(facing); });
    std::vector<glm::dvec3> directions;
    for (const glm::dvec3& facing : facings) {
        const glm::dvec3 normal = normalize_or(facing, glm::dvec3(0, 1, 0));
        const auto is_parallel = [&](const glm::dvec3& other) {
            return std::abs(glm::dot(normal, other)) > kParallelCosine;
        };
        if (directions.size() < 3 && std::ranges::none_of(directions, is_parallel))
            directions.push_back(normal);
    }
    return directions;
}

double room_behind(const Mesh& mesh, const RepairShell& shell, const BoundaryLoop& boundary,
                   const glm::dvec3& inward) {
    constexpr std::size_t kSamples = 16;
    const double far = 10.0 * std::sqrt(shell.totals.area());
    double room = 2.0 * glm::length(glm::dvec3(boundary.bounds.size()));
    for (std::size_t k = 0; k < boundary.corners.size() && room > 0.0;
         k += 1 + boundary.corners.size() / kSamples) {
        const glm::dvec3 start = pocket_corner(boundary.corners[k], boundary, glm::dvec3(0.0)).position;
        double nearest = 1.0;
        for (const Index t : shell.triangles)
            nearest =
                std::min(nearest, intersect(start, start + far * inward, corners_of(mesh, t)).value_or(1.0));
        room = nearest < 1.0 ? std::min(room, nearest * far) : 0.0;
    }
    return room;
}

}  // namespace kerf
