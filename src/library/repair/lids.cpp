#include "library/repair/lids.hpp"

#include <algorithm>

#include "library/geometry/index_map.hpp"
#include "library/geometry/mesh_query.hpp"
#include "library/polygon/least_area.hpp"
#include "library/polygon/triangulate.hpp"

namespace kerf {
namespace {

// Fills the rims as they look along `facing`. Where rims touch, they share a numbered point.
std::vector<Opening> projected_lids(std::span<const Rim* const> rims, const glm::dvec3& facing) {
    Box bounds;
    for (const Rim* rim : rims) bounds.add(rim->bounds);
    const Projection project(facing, bounds.max_abs_coordinate());
    IndexMap<3> numbers;
    std::vector<PatchCorner> corners;
    std::vector<GridPoint> flat;
    std::vector<Loop> loops;
    for (const Rim* rim : rims) {
        loops.emplace_back();
        for (const PatchCorner& corner : rim->corners) {
            loops.back().push_back(numbers.intern(position_key(corner.position)));
            if (loops.back().back() < corners.size()) continue;
            corners.push_back(corner);
            flat.push_back(project(corner.position));
        }
    }
    const Triangulation filled = triangulate(flat, loops, project.tolerance());
    std::vector<Opening> openings(rims.size());
    for (const auto& [p, loop] : filled.ears)
        openings[filled.outer_of[loop]].patch.push_back({corners[p[0]], corners[p[1]], corners[p[2]]});
    for (std::size_t k = 0; k < rims.size(); ++k) {
        if (openings[k].patch.size() + 2 == loops[k].size()) openings[k].sole_rim = rims[k];
        if (openings[k].sole_rim == nullptr) share_one_uv(openings[k].patch);
    }
    std::erase_if(openings, [](const Opening& opening) { return opening.patch.empty(); });
    return openings;
}

// Areas are measured after `distortion`.
Patch least_area_lid(const Rim& rim, const glm::dmat3& distortion) {
    std::vector<glm::dvec3> points;
    points.reserve(rim.corners.size());
    for (const PatchCorner& corner : rim.corners) points.push_back(distortion * glm::dvec3(corner.position));
    Patch lid;
    for (const auto& [a, b, c] : triangulate_with_least_area(points))
        lid.push_back({rim.corners[a], rim.corners[b], rim.corners[c]});
    return lid;
}

// No lid has less area than the rim's area vector. One that comes near that is good enough, and far cheaper
// to find.
Opening lid_in_space(const Rim& rim, const glm::dvec3& normal) {
    constexpr double kNearlyLeast = 1.05;
    std::vector<Opening> projected = projected_lids(std::array{&rim}, normal);
    if (projected.size() == 1 && area_of(projected[0].patch) <= kNearlyLeast * glm::length(rim.facing))
        return std::move(projected[0]);
    return {&rim, least_area_lid(rim, glm::dmat3(1.0))};
}

// A pocket's floor is a little smaller than its rim, so that its walls do not coincide with the shell's.
PatchCorner pocket_corner(PatchCorner corner, const Rim& rim, const glm::dvec3& offset) {
    constexpr double kInset = 0.02;
    corner.position = glm::mix(glm::dvec3(corner.position), glm::dvec3(rim.bounds.centre()), kInset) + offset;
    return corner;
}

double gap_between(const PatchCorner& a, const PatchCorner& b) {
    return glm::distance(glm::dvec3(a.position), glm::dvec3(b.position));
}

}  // namespace

std::vector<Opening> make_lids(std::span<const Rim> rims, double flatness) {
    // Each search scans all rims, so a limit keeps this from being quadratic.
    constexpr std::size_t kMaxPlanesSearched = 64;
    std::vector<const Rim*> remaining;
    for (const Rim& rim : rims) remaining.push_back(&rim);
    std::ranges::stable_sort(remaining, {}, [](const Rim* rim) { return glm::length(rim->facing); });
    std::vector<Opening> openings;
    for (std::size_t round = 0; !remaining.empty(); ++round) {
        const Rim& largest = *remaining.back();
        const glm::dvec3 normal = normalize_or(largest.facing, glm::dvec3(0, 0, 1));
        const auto leaves_plane = [&](const Rim* rim) {
            return std::ranges::any_of(rim->corners, [&](const PatchCorner& corner) {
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

// Squashing space along the direction shrinks every face but those that look along it.
Patch make_lid_avoiding(const Rim& rim, const glm::dvec3& direction) {
    constexpr double kSquash = 0.9;
    return least_area_lid(rim, glm::dmat3(1.0) - kSquash * glm::outerProduct(direction, direction));
}

Patch make_tunnel(const Rim& a, const Rim& b) {
    // The rims run opposite ways, so the tunnel goes forward along one and backward along the other. Each
    // step takes the shorter of the two edges that could come next.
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

Patch make_pocket(const Rim& rim, const Patch& lid, const glm::dvec3& offset) {
    const auto sunk = [&](const PatchCorner& corner) { return pocket_corner(corner, rim, offset); };
    Patch pocket;
    for (const auto& [a, b, c] : lid) pocket.push_back({sunk(a), sunk(b), sunk(c)});
    for (std::size_t k = 0; k < rim.corners.size(); ++k) {
        const PatchCorner& from = rim.corners[k];
        const PatchCorner& to = rim.corners[(k + 1) % rim.corners.size()];
        pocket.push_back({from, to, sunk(to)});
        pocket.push_back({from, sunk(to), sunk(from)});
    }
    return pocket;
}

bool is_nearly_flat(const Opening& opening) {
    constexpr double kMostExcessArea = 1.2;
    return area_of(opening.patch) < kMostExcessArea * glm::length(opening.sole_rim->facing);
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

double room_behind(const Mesh& mesh, const RepairShell& shell, const Rim& rim, const glm::dvec3& inward) {
    constexpr std::size_t kSamples = 16;
    const double far = 10.0 * std::sqrt(shell.totals.area());
    double room = 2.0 * glm::length(glm::dvec3(rim.bounds.size()));
    for (std::size_t k = 0; k < rim.corners.size() && room > 0.0; k += 1 + rim.corners.size() / kSamples) {
        const glm::dvec3 start = pocket_corner(rim.corners[k], rim, glm::dvec3(0.0)).position;
        double nearest = 1.0;
        for (const Index t : shell.triangles)
            nearest = std::min(
                nearest,
                intersect(start, start + far * inward, corners_of(mesh, mesh.triangles[t])).value_or(1.0));
        room = nearest < 1.0 ? std::min(room, nearest * far) : 0.0;
    }
    return room;
}

}  // namespace kerf
