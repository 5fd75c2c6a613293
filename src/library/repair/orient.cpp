// Makes the winding of all faces consistent, and facing outward.
#include <algorithm>
#include <numeric>
#include <utility>

#include "library/geometry/mesh_query.hpp"
#include "library/repair/holes.hpp"
#include "library/repair/visibility.hpp"

namespace kerf {
namespace {

// A surface whose front can be seen is flipped only if this many times more of its back is seen.
constexpr double kMostlyFromBehind = 9.0;

// Flipping a surface hides its front. All flips of one step together may hide only a sliver of the view.
class FlipBudget {
public:
    explicit FlipBudget(Visibility& visibility) : visibility_(&visibility) {}

    // Tells whether a surface that is seen so may be flipped, and if it may, counts what that hides.
    [[nodiscard]] bool spend(const Exposure& seen) {
        constexpr double kUnnoticed = 0.005;
        if (seen.front == 0.0) return true;
        const Exposure view = visibility_->model_exposure();
        if (seen.back <= kMostlyFromBehind * seen.front ||
            hidden_ + seen.front > kUnnoticed * (view.front + view.back))
            return false;
        hidden_ += seen.front;
        return true;
    }

private:
    Visibility* visibility_;
    double hidden_ = 0.0;
};

// Connected faces whose winding agrees. The border and its parts are lengths.
struct ConsistentPatch {
    std::vector<Index> triangles;
    double area = 0.0;
    double border = 0.0;
    double disagreeing = 0.0;  // Along this much of the border, the neighbour is wound the other way.
    double smoothly_disagreeing = 0.0;  // Along this much of that, the two form one smooth surface.
    std::vector<Index> neighbours{};
};

std::vector<ConsistentPatch> find_consistent_patches(const Mesh& mesh, const EdgeTable& edges) {
    constexpr double kSmoothCosine = 0.75;
    const auto agrees = [&](Index e) { return edges[e].size() == 2 && !edges.open(e); };
    DisjointSets sets(mesh.triangles.size());
    for (Index e = 0; e < edges.size(); ++e) {
        if (agrees(e)) sets.join(triangle_of(edges[e][0]), triangle_of(edges[e][1]));
    }
    const SetLabels labels = std::move(sets).labels();
    std::vector<ConsistentPatch> patches;
    for (std::vector<Index>& members : labels.members()) patches.push_back({std::move(members)});
    for (Index t = 0; t < labels.of.size(); ++t) patches[labels.of[t]].area += area_of(corners_of(mesh, t));
    const auto normal_at = [&](HalfEdge half) { return normal_of(corners_of(mesh, triangle_of(half))); };
    for (Index e = 0; e < edges.size(); ++e) {
        for (std::size_t k = 0; k < edges[e].size() && !agrees(e); ++k) {
            const HalfEdge half = edges[e][k];
            ConsistentPatch& patch = patches[labels.of[triangle_of(half)]];
            const auto length = static_cast<double>(glm::distance(
                vertex_at(mesh, half).position, vertex_at(mesh, next_half_edge(half)).position));
            patch.border += length;
            if (edges[e].size() != 2) continue;
            patch.neighbours.push_back(labels.of[triangle_of(edges[e][1 - k])]);
            patch.disagreeing += length;
            if (-glm::dot(normal_at(half), normal_at(edges[e][1 - k])) > kSmoothCosine)
                patch.smoothly_disagreeing += length;
        }
    }
    return patches;
}

// Game art often has a floor that ends at the foot of a wall which faces away from it. The two disagree, but
// both are right, and their fronts are seen. Nobody means a smooth surface to change its side, though, or a
// speck to differ from all round it.
bool must_keep_winding(const ConsistentPatch& patch, double model_area, Visibility& visibility,
                       FlipBudget& budget) {
    constexpr double kSpeck = 1e-3;
    constexpr double kAllRound = 0.95;
    const bool is_smooth = patch.smoothly_disagreeing > 0.5 * patch.disagreeing;
    const bool is_surrounded = patch.disagreeing > kAllRound * patch.border;
    if (patch.neighbours.empty() || (patch.area < kSpeck * model_area && (is_smooth || is_surrounded)))
        return false;
    const Exposure seen = visibility.exposure(patch.triangles);
    const bool is_plain_mistake = is_smooth && seen.back > (is_surrounded ? 0.5 : 2.0) * seen.front;
    return !is_plain_mistake && !budget.spend(seen);
}

// Spreads the winding of the decided patches in `reached` to all that are connected to them, and adds those
// to it.
void spread_winding(std::span<const ConsistentPatch> patches, std::vector<Index>& reached,
                    std::vector<std::optional<bool>>& to_flip) {
    for (std::size_t next = 0; next < reached.size(); ++next) {
        for (const Index neighbour : patches[reached[next]].neighbours) {
            if (to_flip[neighbour]) continue;
            to_flip[neighbour] = to_flip[reached[next]] != true;
            reached.push_back(neighbour);
        }
    }
}

// A room is seen mostly from behind too, but what stands in it faces outward.
bool is_inside_out(std::span<const RepairShell> shells, double crack_width, Visibility& visibility) {
    constexpr double kFew = 0.01;
    double area = 0.0;
    double outward_area = 0.0;
    for (const RepairShell& shell : shells) {
        const VolumeAccumulator totals = shell.totals_with_cones();
        area += shell.totals.area();
        if (!totals.is_flat(crack_width) && totals.volume() > 0.0) outward_area += shell.totals.area();
    }
    return outward_area < kFew * area &&
           visibility.model_exposure().back > kMostlyFromBehind * visibility.model_exposure().front;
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
    const std::vector<ConsistentPatch> patches = find_consistent_patches(repair.mesh(), repair.edges());
    double model_area = 0.0;
    for (const ConsistentPatch& patch : patches) model_area += patch.area;
    std::vector<std::optional<bool>> to_flip(patches.size());
    std::vector<Index> reached;
    FlipBudget budget(visibility);
    for (Index p = 0; p < patches.size(); ++p) {
        if (must_keep_winding(patches[p], model_area, visibility, budget))
            to_flip[reached.emplace_back(p)] = false;
    }
    spread_winding(patches, reached, to_flip);
    for (Index seed = 0; seed < patches.size(); ++seed) {
        if (to_flip[seed]) continue;
        to_flip[seed] = false;
        reached = {seed};
        spread_winding(patches, reached, to_flip);
        double kept_area = 0.0;
        for (const Index p : reached) kept_area += to_flip[p] == true ? -patches[p].area : patches[p].area;
        for (const Index p : reached) to_flip[p] = to_flip[p] != (kept_area < 0.0);
    }
    std::vector<bool> is_flipped(repair.mesh().triangles.size());
    for (Index p = 0; p < patches.size(); ++p) {
        for (const Index t : patches[p].triangles) is_flipped[t] = to_flip[p] == true;
    }
    repair.flip(is_flipped);
}

void orient_open_shells(RepairMesh& repair, Visibility& visibility) {
    if (!repair.has_boundaries()) return;
    const std::vector<RepairShell> shells = find_repair_shells(repair);
    const bool model_is_inside_out = is_inside_out(shells, repair.crack_width(), visibility);
    std::vector<bool> to_flip(repair.mesh().triangles.size());
    FlipBudget budget(visibility);
    for (const RepairShell& shell : shells) {
        const VolumeAccumulator totals = shell.totals_with_cones();
        const bool is_flat = totals.is_flat(repair.crack_width());
        // A floor is seen mostly from below if much stands on it, so a flat shell is judged by the whole
        // model.
        if (shell.boundaries.empty() || (is_flat ? !model_is_inside_out : totals.volume() > 0.0)) continue;
        const Exposure seen = visibility.exposure(shell.triangles);
        // A scan that is inside out shows some fronts through its holes, and is turned all the same.
        const bool is_mistake = model_is_inside_out && (is_flat || !is_boxy(repair.mesh(), shell.triangles));
        if (seen.back <= (is_mistake ? 2.0 : kMostlyFromBehind) * seen.front ||
            (!is_mistake && !budget.spend(seen)))
            continue;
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
