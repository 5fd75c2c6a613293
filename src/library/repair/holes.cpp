// Closes each open shell with patches that cannot be seen from outside, or else marks it as a sheet. Each
// opening gets a lid. If that would show, another lid, a tunnel and a pocket are tried in turn.
#include <algorithm>

#include "library/geometry/index_map.hpp"
#include "library/geometry/mesh_query.hpp"
#include "library/repair/holes.hpp"
#include "library/repair/visibility.hpp"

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
    bool is_free = false;  // The lid is unacceptable, so the opening may become one end of a tunnel.
};

// The shells that tunnels have joined, with all of their patches.
struct PatchedSolid {
    VolumeAccumulator totals;
    double own_area = 0.0;
    double visible = 0.0;
    double enclosure = 0.0;
    double visible_fronts = 0.0;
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

// Tells whether much of the lids has no material right behind it. That is so for a cloth, whose lid is hidden
// only because it lies on the cloth or passes through it.
bool has_empty_lids(const Mesh& mesh, const PatchedSolid& solid, double crack_width) {
    constexpr double kMostEmpty = 0.02;  // This is a fraction of the solid's own area.
    if (solid.totals.area() - solid.own_area <= kMostEmpty * solid.own_area) return false;
    const int inside = solid.totals.volume() > 0.0 ? 1 : -1;
    const double depth = inside * std::max(crack_width, 0.5 * kFlatness * std::sqrt(solid.own_area));
    Mesh lids;
    for (const Corners& corners : solid.patches) add_flat_triangle(lids, corners);
    MeshQuery own_query(mesh, solid.triangles);
    MeshQuery lid_query(lids);
    double empty_area = 0.0;
    for (const Corners& corners : solid.patches) {
        for (const glm::dvec3& corner : corners) {
            const glm::dvec3 point = glm::mix(centroid(corners), corner, 0.5) - depth * normal_of(corners);
            if (inside * (own_query.winding_at(point) + lid_query.winding_at(point)) <= 0)
                empty_area += area_of(corners) / 3.0;
        }
    }
    return empty_area > kMostEmpty * solid.own_area;
}

class PatchSearch {
public:
    PatchSearch(RepairMesh& repair, std::span<const RepairShell> shells, Visibility& visibility)
        : repair_(&repair),
          shells_(shells),
          visibility_(&visibility),
          joined_(shells.size()),
          is_flat_(shells.size()),
          has_volume_(shells.size()),
          visible_fronts_(shells.size()) {}

    void try_lids(Index s) {
        const RepairShell& shell = shells_[s];
        const double area = shell.totals.area();
        PatchedSolid solid{shell.totals, area};
        const std::size_t first = openings_.size();
        for (Opening& opening :
             make_lids(shell.boundaries, std::max(repair_->crack_width(), kFlatness * std::sqrt(area)))) {
            for (const Corners& corners : corners_of(opening.patch)) solid.totals.add(corners);
            openings_.push_back({s, std::move(opening)});
        }
        const bool is_flat = encloses_nothing(solid, repair_->crack_width());
        is_flat_[s] = is_flat;
        has_volume_[s] = !is_flat && solid.totals.volume() > 0.0;
        // A shell that faces inward is a cavity only if its front cannot be seen. Otherwise it is something
        // like a basin, and only a tunnel to an outer shell can close it.
        if (!is_flat && !has_volume_[s]) visible_fronts_[s] = visibility_->exposure(shell.triangles).front;
        const bool needs_a_partner = is_flat || visible_fronts_[s] > kHidden * area;
        // No rays are cast at lids that are too small to matter even if all of them show.
        const bool needs_rays = !is_flat && solid.totals.area() - area > 0.01 * kHidden * area;
        for (TriedOpening& tried : std::span(openings_).subspan(first)) {
            if (needs_rays) tried.visible = visibility_->visible_area(corners_of(tried.opening.patch));
            tried.is_free =
                tried.opening.sole_boundary != nullptr && (needs_a_partner || is_worth_improving(tried));
        }
    }

    void improve_lids() {
        // Each search scans all openings, so a limit keeps this from being quadratic.
        constexpr std::size_t kMostSearches = 2000;
        std::size_t searches = 0;
        for (TriedOpening& tried : openings_) {
            if (!tried.is_free || !has_volume_[tried.shell] || ++searches > kMostSearches) continue;
            try_other_lids(tried);
            tried.is_free = is_worth_improving(tried);
            if (tried.is_free && !try_tunnels(tried) && is_nearly_flat(tried.opening)) try_pocket(tried);
        }
        for (TriedOpening& tried : openings_) {
            if (tried.is_free && is_flat_[tried.shell] && ++searches <= kMostSearches) try_slab(tried);
        }
    }

    // Adds the patches of each solid that is acceptable as a whole, and tells for each shell whether it got
    // them.
    [[nodiscard]] std::vector<bool> add_patches() && {
        const SetLabels groups = std::move(joined_).labels();
        std::vector<bool> is_accepted;
        for (const PatchedSolid& solid : measure_solids(groups)) is_accepted.push_back(is_acceptable(solid));
        std::vector<bool> is_closed(shells_.size());
        for (const TriedOpening& tried : openings_) {
            if (!is_accepted[groups.of[tried.shell]]) continue;
            is_closed[tried.shell] = true;
            add_patch(tried.opening.patch, *repair_);
            ++repair_->repairs().filled_holes;
        }
        return is_closed;
    }

private:
    // A lid is worth replacing if a large part of it shows, however small it is, as when it blocks a window.
    // It is also worth it if the part that shows is large compared with the shell.
    [[nodiscard]] bool is_worth_improving(const TriedOpening& tried) const {
        constexpr double kPlainlySeen = 0.2;
        return tried.visible > std::min(kPlainlySeen * area_of(tried.opening.patch),
                                        kHidden * shells_[tried.shell].totals.area());
    }

    // A boundary that is not flat can be spanned in several ways. Each attempt avoids one of the directions
    // in which the present lid faces.
    void try_other_lids(TriedOpening& tried) const {
        const BoundaryLoop& boundary = *tried.opening.sole_boundary;
        if (is_nearly_flat(tried.opening)) return;
        for (const glm::dvec3& direction : main_directions(tried.opening.patch)) {
            if (is_worth_improving(tried)) replace_if_better(tried, make_lid_avoiding(boundary, direction));
        }
    }

    // The rays are only a sample, so a patch replaces the lid only if much less of it shows.
    bool replace_if_better(TriedOpening& tried, Patch patch) const {
        constexpr double kMuchLess = 0.4;
        const double visible = visibility_->visible_area(corners_of(patch));
        if (visible >= kMuchLess * tried.visible) return false;
        tried.opening.patch = std::move(patch);
        tried.visible = visible;
        return true;
    }

    // The other end of a tunnel faces the other way, and is of a similar size. The nearest come first.
    [[nodiscard]] std::vector<std::pair<float, std::size_t>> tunnel_ends(const BoundaryLoop& boundary) const {
        constexpr double kOpposedCosine = -0.5;
        constexpr double kSimilarAreas = 5.0;
        constexpr std::size_t kMostTried = 3;
        std::vector<std::pair<float, std::size_t>> ends;
        for (std::size_t k = 0; k < openings_.size(); ++k) {
            if (!openings_[k].is_free) continue;
            const BoundaryLoop& other = *openings_[k].opening.sole_boundary;
            const double area = glm::length(boundary.facing);
            const double other_area = glm::length(other.facing);
            if (glm::dot(boundary.facing, other.facing) < kOpposedCosine * area * other_area &&
                std::max(area, other_area) < kSimilarAreas * std::min(area, other_area))
                ends.emplace_back(glm::distance(boundary.bounds.low, other.bounds.low) +
                                      glm::distance(boundary.bounds.high, other.bounds.high),
                                  k);
        }
        std::ranges::sort(ends);
        ends.resize(std::min(ends.size(), kMostTried));
        return ends;
    }

    bool try_tunnels(TriedOpening& tried) {
        // Two holes in a scan must not be joined right through it. The limit is a multiple of the lid's area.
        constexpr double kLargestTunnel = 12.0;
        const BoundaryLoop& boundary = *tried.opening.sole_boundary;
        for (const auto& [distance, k] : tunnel_ends(boundary)) {
            TriedOpening& other = openings_[k];
            Patch tunnel = make_tunnel(boundary, *other.opening.sole_boundary);
            if (area_of(tunnel) > kLargestTunnel * glm::length(boundary.facing) ||
                !replace_if_better(tried, std::move(tunnel)))
                continue;
            join_by_tunnel(tried, other);
            return true;
        }
        return false;
    }

    void join_by_tunnel(TriedOpening& tried, TriedOpening& other) {
        joined_.join(tried.shell, other.shell);
        other = {other.shell, {}};
        tried.is_free = false;
    }

    // Two flat faces that lie back to back are a slab whose sides were left out, if those sides would be
    // hidden. The floor of a crate is often made so.
    void try_slab(TriedOpening& tried) {
        constexpr double kParallelCosine = 0.95;
        const BoundaryLoop& boundary = *tried.opening.sole_boundary;
        const glm::dvec3 behind = normalize_or(boundary.facing, glm::dvec3(0.0));
        const double area = shells_[tried.shell].totals.area();
        for (const auto& [distance, k] : tunnel_ends(boundary)) {
            const BoundaryLoop& other = *openings_[k].opening.sole_boundary;
            const double thickness =
                glm::dot(glm::dvec3(other.corners[0].position - boundary.corners[0].position), behind);
            if (!is_flat_[openings_[k].shell] || thickness <= repair_->crack_width() ||
                -glm::dot(glm::normalize(other.facing), behind) < kParallelCosine)
                continue;
            Patch tunnel = make_tunnel(boundary, other);
            if (area_of(tunnel) > area) continue;
            const double visible = visibility_->visible_area(corners_of(tunnel));
            if (visible > kHidden * area) continue;
            tried.opening.patch = std::move(tunnel);
            tried.visible = visible;
            return join_by_tunnel(tried, openings_[k]);
        }
    }

    // A pocket reaches just past whatever the lid would hide.
    void try_pocket(TriedOpening& tried) const {
        constexpr double kClearance = 1.05;
        const BoundaryLoop& boundary = *tried.opening.sole_boundary;
        // Measuring the room scans the whole shell, which the many pinholes of a scan are not worth.
        if (glm::length(boundary.facing) < 0.25 * kHidden * shells_[tried.shell].totals.area()) return;
        const glm::dvec3 inward = -normalize_or(boundary.facing, glm::dvec3(0, 1, 0));
        const double depth = kClearance * visibility_->hidden_depth(corners_of(tried.opening.patch), inward);
        if (depth > 0.0 && depth < room_behind(repair_->mesh(), shells_[tried.shell], boundary, inward))
            replace_if_better(tried, make_pocket(boundary, tried.opening.patch, depth * inward));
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
                solid.totals.add(corners_of(mesh, t));
                solid.has_strips = solid.has_strips || (mesh.triangles[t].flags & flag::kPatch) != 0;
            }
            solid.own_area += shells_[s].totals.area();
            solid.visible_fronts += visible_fronts_[s];
            if (has_volume_[s])
                solid.enclosure = std::max(solid.enclosure, greatest_enclosure(mesh, shells_[s]));
        }
        return solids;
    }

    [[nodiscard]] bool is_acceptable(const PatchedSolid& solid) const {
        // Two leaves that strips have joined along one edge must not become a solid, even if their lid is
        // hidden.
        constexpr double kMostGrowthAfterJoining = 1.5;
        if (solid.has_strips && solid.totals.area() > kMostGrowthAfterJoining * solid.own_area) return false;
        const double visible = solid.visible + (solid.totals.volume() < 0.0 ? solid.visible_fronts : 0.0);
        if (visible > (solid.enclosure > kNearlyEnclosed ? kNearlyHidden : kHidden) * solid.own_area ||
            encloses_nothing(solid, repair_->crack_width()) ||
            has_empty_lids(repair_->mesh(), solid, repair_->crack_width()))
            return false;
        if (visible <= kHidden * solid.own_area || !is_boxy(repair_->mesh(), solid.triangles)) return true;
        // A shell that is meant to be open gets that allowance only if it is a small part of the model.
        const Exposure view = visibility_->model_exposure();
        return visible <= kHidden * (view.front + view.back);
    }

    RepairMesh* repair_;
    std::span<const RepairShell> shells_;
    Visibility* visibility_;
    std::vector<TriedOpening> openings_;
    DisjointSets joined_;
    std::vector<bool> is_flat_;
    std::vector<bool> has_volume_;        // With lids, such a shell faces outward and has a volume.
    std::vector<double> visible_fronts_;  // This is measured only for shells that face inward.
};

// In a one-sided shell, two faces still run the same way along some edge after orienting. A flaw in a solid
// can cause that too, so a shell with few boundary edges always passes.
bool is_orientable(const EdgeTable& edges, const RepairShell& shell) {
    constexpr std::size_t kTrianglesPerBoundaryEdge = 20;
    std::size_t boundary_edges = 0;
    IndexMap<2> distinct;
    for (const BoundaryLoop& boundary : shell.boundaries) {
        boundary_edges += boundary.edges.size();
        for (const HalfEdge half : boundary.edges) distinct.intern({edges.from(half), edges.to(half)});
    }
    return distinct.size() == boundary_edges ||
           kTrianglesPerBoundaryEdge * boundary_edges <= shell.triangles.size();
}

// Tells for each shell whether it shares a point with another.
std::vector<bool> find_attached(const EdgeTable& edges, std::span<const RepairShell> shells) {
    std::vector<bool> attached(shells.size());
    std::vector<Index> first_at(edges.point_count(), kNone);
    for (Index shell = 0; shell < shells.size(); ++shell) {
        for (const Index t : shells[shell].triangles) {
            for (HalfEdge corner = 3 * t; corner < 3 * t + 3; ++corner) {
                Index& first = first_at[edges.from(corner)];
                if (first == kNone) first = shell;
                if (first != shell) attached[first] = attached[shell] = true;
            }
        }
    }
    return attached;
}

// Marks as sheets the shells that are still open, and closed ones without volume, which were saved with both
// sides. A tiny flat shell that is attached to a solid is a sliver of it. That one needs caps, or the solid's
// pieces would be open.
void mark_sheets(RepairMesh& repair) {
    const std::vector<RepairShell> shells = find_repair_shells(repair);
    const auto is_flat = [&](const RepairShell& shell) { return shell.totals.is_flat(repair.tolerance()); };
    if (!repair.has_boundaries() && std::ranges::none_of(shells, is_flat)) return;
    const std::vector<bool> attached = find_attached(repair.edges(), shells);
    double largest_sliver = 0.0;
    for (const RepairShell& shell : shells) largest_sliver += kLeastSheetArea * shell.totals.area();
    std::vector<Index> sheets;
    for (Index s = 0; s < shells.size(); ++s) {
        const bool is_sliver = attached[s] && shells[s].totals.area() < largest_sliver;
        if (!shells[s].boundaries.empty() || (!is_sliver && is_flat(shells[s])))
            sheets.insert(sheets.end(), shells[s].triangles.begin(), shells[s].triangles.end());
    }
    for (const Index t : sheets) repair.edit().triangles[t].flags |= flag::kSheet;
}

// Returns the triangles of the shells that stay open, which keep their places in the mesh.
std::vector<Index> close_what_can_be_hidden(RepairMesh& repair, Visibility& visibility, Margins margins) {
    mark_margins_as_sheets(repair, margins);
    const std::vector<RepairShell> shells = find_repair_shells(repair);
    PatchSearch search(repair, shells, visibility);
    for (Index s = 0; s < shells.size(); ++s) {
        if (!shells[s].boundaries.empty() && is_orientable(repair.edges(), shells[s])) search.try_lids(s);
    }
    search.improve_lids();
    const std::vector<bool> is_closed = std::move(search).add_patches();
    std::vector<Index> still_open;
    for (Index s = 0; s < shells.size(); ++s) {
        if (!shells[s].boundaries.empty() && !is_closed[s])
            still_open.insert(still_open.end(), shells[s].triangles.begin(), shells[s].triangles.end());
    }
    return still_open;
}

// Returns the strips that cannot be seen. Those between the slats of a crate would hide its contents, for
// example. Each strip is two triangles, and they are tested one by one only if they show as a whole.
Patch hidden_strips(RepairMesh& repair, Visibility& visibility) {
    constexpr double kPlainlySeen = 0.25;
    Patch strips = strips_between_near_boundaries(repair.mesh(), find_repair_shells(repair));
    const auto shows = [&](const Patch& patch, double fraction) {
        return visibility.visible_area(corners_of(patch)) > fraction * area_of(patch);
    };
    if (strips.empty() || !shows(strips, 0.2 * kPlainlySeen)) return strips;
    Patch hidden;
    for (std::size_t k = 0; k < strips.size(); k += 2) {
        const Patch strip{strips[k], strips[k + 1]};
        if (!shows(strip, kPlainlySeen)) hidden.insert(hidden.end(), strip.begin(), strip.end());
    }
    return hidden;
}

// Closes the shells together with the strips that join them. Strips that did not become part of a solid are
// removed again, and the shells that are still open get a second try, without their margins.
void join_and_close(RepairMesh& repair, Visibility& visibility) {
    const std::size_t first_strip = repair.mesh().triangles.size();
    add_patch(hidden_strips(repair, visibility), repair);
    const std::size_t end_strip = repair.mesh().triangles.size();
    const std::vector<Index> still_open = close_what_can_be_hidden(repair, visibility, Margins::Flat);

    std::vector<bool> is_useless(repair.mesh().triangles.size());
    for (const Index t : still_open) is_useless[t] = t >= first_strip;
    for (std::size_t t = first_strip; t < end_strip; ++t)
        is_useless[t] = is_useless[t] || is_sheet(repair.mesh().triangles[t]);
    const std::size_t useless = repair.drop_if([&](Index t) -> bool { return is_useless[t]; });
    repair.repairs().stitched_edges += (end_strip - first_strip - useless + 1) / 2;
    if (!still_open.empty() || useless > 0) close_what_can_be_hidden(repair, visibility, Margins::Any);
}

}  // namespace

void fill_holes(RepairMesh& repair, Visibility& visibility, bool may_fill) {
    if (repair.is_clean()) return;
    if (may_fill && repair.has_boundaries()) join_and_close(repair, visibility);
    mark_sheets(repair);
    count_sheets(repair);
}

void count_sheets(RepairMesh& repair) {
    repair.repairs().sheets = 0;
    if (std::ranges::none_of(repair.mesh().triangles, is_sheet)) return;
    for (const std::vector<Index>& triangles : repair.shells().members())
        repair.repairs().sheets += is_sheet(repair.mesh().triangles[triangles.front()]) ? 1U : 0U;
}

}  // namespace kerf
