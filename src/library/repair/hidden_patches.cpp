#include "library/repair/hidden_patches.hpp"

#include "library/geometry/mesh_query.hpp"
#include "library/repair/enclosure.hpp"
#include "library/repair/lids.hpp"

namespace kerf {
namespace {

// Patches count as hidden if what shows of them is at most this fraction of their shell's area. It cannot be
// zero, because some rays always graze a lid that is not flat.
constexpr double kHidden = 0.004;
// A shell that nearly encloses space, such as a scan, is closed even if a little more shows.
constexpr double kNearlyHidden = 0.02;
constexpr double kNearlyEnclosed = 0.8;
constexpr double kFlatness = 1e-4;  // Points count as coplanar within this fraction of their shell's size.

struct TriedOpening {
    Index shell = 0;
    Opening opening;
    double visible = 0.0;
    bool is_free = false;  // The opening's lid will not do, so it may become one end of a tunnel.
};

// The shells that tunnels have joined, with all of their patches.
struct PatchedSolid {
    VolumeAccumulator totals;
    double own_area = 0.0;
    double visible = 0.0;
    double enclosure = 0.0;
    double shown_fronts = 0.0;
    bool has_strips = false;
    std::vector<Index> triangles{};
    std::vector<Corners> patches{};
};

bool encloses_nothing(const PatchedSolid& solid, double crack_width) {
    // Filling a nearly flat surface doubles its area. Such a surface must be thicker to count as a solid.
    constexpr double kAreaDoubled = 1.9;
    constexpr double kExtraThickness = 8.0;
    const double flatness = std::max(crack_width, kFlatness * std::sqrt(solid.own_area));
    return solid.totals.is_flat(
        solid.totals.area() > kAreaDoubled * solid.own_area ? kExtraThickness * flatness : crack_width);
}

Mesh mesh_of(std::span<const Corners> triangles) {
    Mesh mesh;
    for (const Corners& corners : triangles) {
        const Index first = count_of(mesh.vertices);
        for (const glm::dvec3& corner : corners) mesh.vertices.push_back({corner});
        mesh.triangles.push_back({{first, first + 1, first + 2}});
    }
    return mesh;
}

// The lid of a cloth is hidden too, but it lies on the cloth or passes through it. A true lid has material
// right behind it.
bool has_empty_lids(const Mesh& mesh, const PatchedSolid& solid, double crack_width) {
    constexpr double kMostEmpty = 0.02;  // This is a fraction of the solid's own area.
    if (solid.totals.area() - solid.own_area <= kMostEmpty * solid.own_area) return false;
    const int inside = solid.totals.volume() > 0.0 ? 1 : -1;
    const double depth = inside * std::max(crack_width, 0.5 * kFlatness * std::sqrt(solid.own_area));
    const Mesh lids = mesh_of(solid.patches);
    MeshQuery own_query(mesh, solid.triangles);
    MeshQuery lid_query(lids);
    double empty_area = 0.0;
    for (const Corners& corners : solid.patches) {
        const glm::dvec3 facing = area_vector(corners);
        for (const glm::dvec3& corner : corners) {
            const glm::dvec3 point =
                glm::mix(centroid(corners), corner, 0.5) - depth * normalize_or(facing, facing);
            if (inside * (own_query.winding_at(point) + lid_query.winding_at(point)) <= 0)
                empty_area += glm::length(facing) / 3.0;
        }
    }
    return empty_area > kMostEmpty * solid.own_area;
}

class PatchSearch {
public:
    PatchSearch(const RepairMesh& repair, std::span<const RepairShell> shells, Visibility& visibility)
        : repair_(&repair),
          shells_(shells),
          visibility_(&visibility),
          joined_(shells.size()),
          has_body_(shells.size()),
          shown_fronts_(shells.size()) {}

    void try_lids(Index s) {
        const RepairShell& shell = shells_[s];
        const double area = shell.totals.area();
        PatchedSolid solid{shell.totals, area};
        const std::size_t first = openings_.size();
        for (Opening& opening :
             make_lids(shell.rims, std::max(repair_->crack_width(), kFlatness * std::sqrt(area)))) {
            for (const Corners& corners : corners_of(opening.patch)) solid.totals.add(corners);
            openings_.push_back({s, std::move(opening)});
        }
        const bool is_flat = encloses_nothing(solid, repair_->crack_width());
        has_body_[s] = !is_flat && solid.totals.volume() > 0.0;
        // A shell that faces inward is a cavity only if nobody can look into it. Otherwise it is a basin or a
        // lining.
        if (!is_flat && !has_body_[s]) shown_fronts_[s] = visibility_->exposure(shell.triangles).front;
        const bool needs_a_partner = is_flat || shown_fronts_[s] > kHidden * area;
        // No rays are cast at lids that are too small to matter even if all of them show.
        const bool needs_rays = !is_flat && solid.totals.area() - area > 0.01 * kHidden * area;
        for (TriedOpening& tried : std::span(openings_).subspan(first)) {
            if (needs_rays) tried.visible = visibility_->visible_area(corners_of(tried.opening.patch));
            tried.is_free =
                tried.opening.sole_rim != nullptr && (needs_a_partner || is_worth_improving(tried));
        }
    }

    void improve_lids() {
        // Each search scans all openings, so a limit keeps this from being quadratic.
        constexpr std::size_t kMostSearches = 2000;
        std::size_t searches = 0;
        for (TriedOpening& tried : openings_) {
            if (!tried.is_free || !has_body_[tried.shell] || ++searches > kMostSearches) continue;
            try_other_lids(tried);
            tried.is_free = is_worth_improving(tried);
            if (tried.is_free && !try_tunnels(tried) && is_nearly_flat(tried.opening)) try_pocket(tried);
        }
    }

    [[nodiscard]] Closure finish() && {
        const SetLabels groups = std::move(joined_).labels();
        const std::vector<PatchedSolid> solids = measure_solids(groups);
        std::vector<bool> is_accepted;
        is_accepted.reserve(solids.size());
        for (const PatchedSolid& solid : solids) is_accepted.push_back(is_acceptable(solid));
        Closure closure{{}, 0, std::vector<bool>(shells_.size())};
        for (const TriedOpening& tried : openings_) {
            if (!is_accepted[groups.of[tried.shell]]) continue;
            closure.is_closed[tried.shell] = true;
            closure.patch.insert(closure.patch.end(), tried.opening.patch.begin(), tried.opening.patch.end());
            ++closure.filled_holes;
        }
        return closure;
    }

private:
    // A lid that plugs a window is wrong however small it is. One of which only a little shows must be large
    // to matter.
    [[nodiscard]] bool is_worth_improving(const TriedOpening& tried) const {
        constexpr double kPlainlySeen = 0.2;
        return tried.visible > std::min(kPlainlySeen * area_of(tried.opening.patch),
                                        kHidden * shells_[tried.shell].totals.area());
    }

    // A rim that is not flat has other lids. Each of those tried avoids one direction in which this one
    // faces.
    void try_other_lids(TriedOpening& tried) const {
        const Rim& rim = *tried.opening.sole_rim;
        if (is_nearly_flat(tried.opening)) return;
        for (const glm::dvec3& direction : main_directions(tried.opening.patch)) {
            if (is_worth_improving(tried)) replace_if_better(tried, make_lid_avoiding(rim, direction));
        }
    }

    // Another shape must be much better than the lid, or the difference may be mere chance.
    bool replace_if_better(TriedOpening& tried, Patch patch) const {
        constexpr double kMuchLess = 0.4;
        const double visible = visibility_->visible_area(corners_of(patch));
        if (visible >= kMuchLess * tried.visible) return false;
        tried.opening.patch = std::move(patch);
        tried.visible = visible;
        return true;
    }

    // The other end of a tunnel faces the other way, and is of a similar size. The nearest come first.
    [[nodiscard]] std::vector<std::pair<float, std::size_t>> tunnel_ends(const Rim& rim) const {
        constexpr double kOpposedCosine = -0.5;
        constexpr double kSimilarAreas = 5.0;
        constexpr std::size_t kMostTried = 3;
        std::vector<std::pair<float, std::size_t>> ends;
        for (std::size_t k = 0; k < openings_.size(); ++k) {
            if (!openings_[k].is_free) continue;
            const Rim& other = *openings_[k].opening.sole_rim;
            const double area = glm::length(rim.facing);
            const double other_area = glm::length(other.facing);
            if (glm::dot(rim.facing, other.facing) < kOpposedCosine * area * other_area &&
                std::max(area, other_area) < kSimilarAreas * std::min(area, other_area))
                ends.emplace_back(glm::distance(rim.bounds.low, other.bounds.low) +
                                      glm::distance(rim.bounds.high, other.bounds.high),
                                  k);
        }
        std::ranges::sort(ends);
        ends.resize(std::min(ends.size(), kMostTried));
        return ends;
    }

    bool try_tunnels(TriedOpening& tried) {
        // Two holes in a scan must not be joined right through it. The limit is a multiple of the lid's area.
        constexpr double kLargestTunnel = 12.0;
        const Rim& rim = *tried.opening.sole_rim;
        for (const auto& [distance, k] : tunnel_ends(rim)) {
            TriedOpening& other = openings_[k];
            Patch tunnel = make_tunnel(rim, *other.opening.sole_rim);
            if (area_of(tunnel) > kLargestTunnel * glm::length(rim.facing) ||
                !replace_if_better(tried, std::move(tunnel)))
                continue;
            joined_.join(tried.shell, other.shell);
            other = {other.shell, {}};
            tried.is_free = false;
            return true;
        }
        return false;
    }

    // A pocket reaches just past whatever the lid would hide.
    void try_pocket(TriedOpening& tried) const {
        constexpr double kClearance = 1.05;
        const Rim& rim = *tried.opening.sole_rim;
        // Measuring the room scans the whole shell, which the many pinholes of a scan are not worth.
        if (glm::length(rim.facing) < 0.25 * kHidden * shells_[tried.shell].totals.area()) return;
        const glm::dvec3 inward = -normalize_or(rim.facing, glm::dvec3(0, 1, 0));
        const double depth = kClearance * visibility_->hidden_depth(corners_of(tried.opening.patch), inward);
        if (depth > 0.0 && depth < room_behind(repair_->mesh(), shells_[tried.shell], rim, inward))
            replace_if_better(tried, make_pocket(rim, tried.opening.patch, depth * inward));
    }

    [[nodiscard]] std::vector<PatchedSolid> measure_solids(const SetLabels& groups) const {
        const Mesh& mesh = repair_->mesh();
        std::vector<PatchedSolid> solids(groups.count);
        std::vector<bool> is_added(shells_.size());
        for (const auto& [s, opening, visible, is_free] : openings_) {
            PatchedSolid& solid = solids[groups.of[s]];
            for (const Corners& corners : corners_of(opening.patch))
                solid.totals.add(solid.patches.emplace_back(corners));
            solid.visible += visible;
            if (is_added[s]) continue;
            is_added[s] = true;
            for (const Index t : shells_[s].triangles) {
                solid.triangles.push_back(t);
                solid.totals.add(corners_of(mesh, mesh.triangles[t]));
                solid.has_strips = solid.has_strips || (mesh.triangles[t].flags & flag::kPatch) != 0;
            }
            solid.own_area += shells_[s].totals.area();
            solid.shown_fronts += shown_fronts_[s];
            if (has_body_[s])
                solid.enclosure = std::max(solid.enclosure, greatest_enclosure(mesh, shells_[s]));
        }
        return solids;
    }

    [[nodiscard]] bool is_acceptable(const PatchedSolid& solid) const {
        // Two leaves that happen to meet along an edge are no solid, however well their lid is hidden.
        constexpr double kMostGrowthAfterJoining = 1.5;
        if (solid.has_strips && solid.totals.area() > kMostGrowthAfterJoining * solid.own_area) return false;
        const double visible = solid.visible + (solid.totals.volume() < 0.0 ? solid.shown_fronts : 0.0);
        return visible <= (solid.enclosure > kNearlyEnclosed ? kNearlyHidden : kHidden) * solid.own_area &&
               !encloses_nothing(solid, repair_->crack_width()) &&
               !has_empty_lids(repair_->mesh(), solid, repair_->crack_width());
    }

    const RepairMesh* repair_;
    std::span<const RepairShell> shells_;
    Visibility* visibility_;
    std::vector<TriedOpening> openings_;
    DisjointSets joined_;
    std::vector<bool> has_body_;        // With lids, such a shell faces outward and has a volume.
    std::vector<double> shown_fronts_;  // This is measured only for shells that face inward.
};

}  // namespace

Closure find_hidden_patches(const RepairMesh& repair, std::span<const RepairShell> shells,
                            const std::vector<bool>& may_close, Visibility& visibility) {
    PatchSearch search(repair, shells, visibility);
    for (Index s = 0; s < shells.size(); ++s) {
        if (may_close[s] && !shells[s].rims.empty()) search.try_lids(s);
    }
    search.improve_lids();
    return std::move(search).finish();
}

}  // namespace kerf
