// Makes the winding of all faces consistent, and facing outward.
#include <algorithm>
#include <numeric>
#include <utility>

#include "library/geometry/mesh_query.hpp"
#include "library/repair/holes.hpp"
#include "library/repair/visibility.hpp"

namespace kerf {
namespace {

// A surface is flipped only if this many times more of its back is seen than of its front.
constexpr double kMostlyFromBehind = 9.0;

// Connected faces whose winding agrees. The border and the part of it that disagrees are lengths.
struct ConsistentPatch {
    std::vector<Index> triangles;
    double border = 0.0;
    double disagreeing = 0.0;  // Along this much of the border, the neighbour is wound the other way.
    std::optional<bool> is_deliberate{};

    // Tells whether the winding looks deliberate. It never does if nearly all neighbours disagree with it.
    [[nodiscard]] bool has_deliberate_winding(Visibility& visibility) {
        constexpr double kAllRound = 0.95;
        constexpr double kMostOfTheWay = 0.6;
        // If most neighbours disagree, a smaller share of visible back is enough to call it a mistake.
        constexpr double kSuspectFactor = 0.4;
        if (is_deliberate || disagreeing > kAllRound * border) return is_deliberate.value_or(false);
        const Exposure seen = visibility.exposure(triangles);
        return is_deliberate.emplace(seen.back <
                                     (disagreeing > kMostOfTheWay * border ? kSuspectFactor : 1.0) *
                                         kMostlyFromBehind * seen.front);
    }
};

// Game art often has a floor that ends at the foot of a wall which faces away from it. The two disagree, but
// both are right. Such neighbours are disconnected in `across`, so that neither is turned to match the other.
void disconnect_at_deliberate_creases(const Mesh& mesh, const EdgeTable& edges, Visibility& visibility,
                                      std::vector<HalfEdge>& across) {
    constexpr double kSmoothCosine = 0.75;
    const auto disagrees = [&](HalfEdge half) {
        return across[half] != kNone && edges.forward(half) == edges.forward(across[half]);
    };
    const auto normal_at = [&](HalfEdge half) { return normal_of(corners_of(mesh, triangle_of(half))); };
    DisjointSets sets(mesh.triangles.size());
    std::vector<HalfEdge> creases;
    for (HalfEdge half = 0; half < across.size(); ++half) {
        if (across[half] > half) continue;
        if (!disagrees(half)) sets.join(triangle_of(half), triangle_of(across[half]));
        if (disagrees(half) && -glm::dot(normal_at(half), normal_at(across[half])) < kSmoothCosine)
            creases.push_back(half);
    }
    if (creases.empty()) return;
    const SetLabels labels = std::move(sets).labels();
    std::vector<ConsistentPatch> patches;
    for (std::vector<Index>& members : labels.members()) patches.push_back({std::move(members)});
    const auto patch_at = [&](HalfEdge half) -> ConsistentPatch& {
        return patches[labels.of[triangle_of(half)]];
    };
    for (HalfEdge half = 0; half < across.size(); ++half) {
        const auto length = static_cast<double>(
            glm::distance(vertex_at(mesh, half).position, vertex_at(mesh, next_half_edge(half)).position));
        if (across[half] == kNone || disagrees(half)) patch_at(half).border += length;
        if (disagrees(half)) patch_at(half).disagreeing += length;
    }
    for (const HalfEdge half : creases) {
        if (patch_at(half).has_deliberate_winding(visibility) &&
            patch_at(across[half]).has_deliberate_winding(visibility))
            across[std::exchange(across[half], kNone)] = kNone;
    }
}

// Decides which shells to flip. Larger ones are decided first, since only they can enclose a smaller one.
std::vector<bool> find_inside_out(std::vector<MeshQuery>& shells, std::vector<double> volumes) {
    std::vector<Index> order(shells.size());
    std::iota(order.begin(), order.end(), Index{0});
    std::ranges::stable_sort(order, {}, [&](Index s) { return -std::abs(volumes[s]); });
    const std::vector<Index> containers = find_containers(shells, volumes);
    std::vector<bool> to_flip(shells.size());
    // A depth counts the solids round a shell, less the cavities round it.
    std::vector<int> depths(shells.size());
    for (const Index s : order) {
        const Index container = containers[s];
        if (container != kNone) depths[s] = depths[container] + (volumes[container] > 0.0 ? 1 : -1);
        // A shell inside a solid is flipped exactly if that one was, because they were saved together.
        to_flip[s] = depths[s] <= 0 ? volumes[s] < 0.0 : to_flip[container];
        if (to_flip[s]) volumes[s] = -volumes[s];
    }
    return to_flip;
}

}  // namespace

void orient_neighbours(RepairMesh& repair, Visibility& visibility) {
    if (repair.is_closed_manifold() || repair.edges().closed()) return;
    const EdgeTable& edges = repair.edges();
    const Mesh& mesh = repair.mesh();
    // Unlike twins, the half-edges that are paired here may run the same way.
    std::vector<HalfEdge> across(3 * mesh.triangles.size(), kNone);
    for (Index e = 0; e < edges.size(); ++e) {
        if (edges[e].size() != 2) continue;
        across[edges[e][0]] = edges[e][1];
        across[edges[e][1]] = edges[e][0];
    }
    disconnect_at_deliberate_creases(mesh, edges, visibility, across);
    std::vector<bool> seen(mesh.triangles.size());
    std::vector<bool> to_flip(mesh.triangles.size());
    for (Index seed = 0; seed < seen.size(); ++seed) {
        if (seen[seed]) continue;
        seen[seed] = true;
        std::vector<Index> patch{seed};
        double agreeing_area = 0.0;
        for (std::size_t next = 0; next < patch.size(); ++next) {
            const Index t = patch[next];
            agreeing_area += area_of(corners_of(mesh, t)) * (to_flip[t] ? -1.0 : 1.0);
            for (HalfEdge half = 3 * t; half < 3 * t + 3; ++half) {
                if (across[half] == kNone || seen[triangle_of(across[half])]) continue;
                patch.push_back(triangle_of(across[half]));
                seen[patch.back()] = true;
                to_flip[patch.back()] = to_flip[t] != (edges.forward(half) == edges.forward(across[half]));
            }
        }
        if (agreeing_area >= 0.0) continue;
        for (const Index t : patch) to_flip[t] = !to_flip[t];
    }
    repair.flip(to_flip);
}

void orient_open_shells(RepairMesh& repair, Visibility& visibility) {
    // If the whole model is inside out, its holes show some fronts, so a smaller ratio is enough for a flip.
    constexpr double kInsideOut = 2.0;
    if (!repair.has_boundaries()) return;
    std::vector<bool> to_flip(repair.mesh().triangles.size());
    for (const RepairShell& shell : find_repair_shells(repair)) {
        const VolumeAccumulator totals = shell.totals_with_cones();
        const bool is_flat = totals.is_flat(repair.crack_width());
        if (shell.boundaries.empty() || (!is_flat && totals.volume() > 0.0)) continue;
        const Exposure model = visibility.model_exposure();
        const bool model_is_inside_out = model.back > kInsideOut * model.front;
        // A floor is seen mostly from below if much stands on it, so a flat shell is judged by the whole
        // model.
        if (is_flat && !model_is_inside_out) continue;
        const Exposure seen = visibility.exposure(shell.triangles);
        if (seen.back <= (model_is_inside_out ? kInsideOut : kMostlyFromBehind) * seen.front) continue;
        for (const Index t : shell.triangles) to_flip[t] = true;
    }
    repair.flip(to_flip);
}

void orient_shells(RepairMesh& repair) {
    if (repair.is_clean()) return;
    const Mesh& mesh = repair.mesh();
    const SetLabels& labels = repair.shells();
    std::vector<MeshQuery> shells;
    std::vector<double> volumes;
    for (std::vector<Index>& members : labels.members()) {
        volumes.push_back(
            is_sheet(mesh.triangles[members[0]]) ? 0.0 : repair.shell_totals()[shells.size()].volume());
        shells.emplace_back(mesh, std::move(members));
    }
    const std::vector<bool> inside_out = find_inside_out(shells, volumes);
    std::vector<bool> to_flip(mesh.triangles.size());
    for (std::size_t t = 0; t < to_flip.size(); ++t) to_flip[t] = inside_out[labels.of[t]];
    repair.flip(to_flip);
}

}  // namespace kerf
