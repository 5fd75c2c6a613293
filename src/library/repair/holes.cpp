#include "library/repair/holes.hpp"

#include <algorithm>

#include "library/geometry/index_map.hpp"
#include "library/repair/enclosure.hpp"
#include "library/repair/hidden_patches.hpp"
#include "library/repair/join_rims.hpp"

namespace kerf {
namespace {

// In a one-sided shell, two faces still run the same way along an edge after orienting. A flaw in a solid can
// look like that too, but then little of the surface is rim.
std::vector<bool> find_two_sided(RepairMesh& repair, std::span<const RepairShell> shells) {
    constexpr std::size_t kTrianglesPerRimEdge = 20;
    std::vector<bool> is_two_sided;
    for (const RepairShell& shell : shells) {
        std::size_t rim_edges = 0;
        IndexMap<2> walked;
        for (const Rim& rim : shell.rims) {
            rim_edges += rim.edges.size();
            for (const HalfEdge half : rim.edges)
                walked.intern({repair.edges().from(half), repair.edges().to(half)});
        }
        is_two_sided.push_back(walked.size() == rim_edges ||
                               kTrianglesPerRimEdge * rim_edges <= shell.triangles.size());
    }
    return is_two_sided;
}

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

// A flat shell without a rim is a card that was saved with both its sides. But a tiny one that is attached to
// a solid is a sliver of that, and must get caps or the solid's pieces would be open.
void mark_cards_and_open_shells(RepairMesh& repair) {
    const std::vector<RepairShell> shells = find_repair_shells(repair);
    const auto is_flat = [&](const RepairShell& shell) { return shell.totals.is_flat(repair.tolerance()); };
    if (!repair.has_rims() && std::ranges::none_of(shells, is_flat)) return;
    const std::vector<bool> attached = find_attached(repair.edges(), shells);
    double largest_sliver = 0.0;
    for (const RepairShell& shell : shells) largest_sliver += kLeastSheetArea * shell.totals.area();
    std::vector<Index> sheets;
    for (Index s = 0; s < shells.size(); ++s) {
        const bool is_sliver = attached[s] && shells[s].totals.area() < largest_sliver;
        if (!shells[s].rims.empty() || (!is_sliver && is_flat(shells[s])))
            sheets.insert(sheets.end(), shells[s].triangles.begin(), shells[s].triangles.end());
    }
    for (const Index t : sheets) repair.edit().triangles[t].flags |= flag::kSheet;
}

// Returns the triangles of the shells that stay open, which keep their places in the mesh.
std::vector<Index> close_what_can_be_hidden(RepairMesh& repair, Visibility& visibility, Skirts skirts) {
    mark_skirts_as_sheets(repair, skirts);
    const std::vector<RepairShell> shells = find_repair_shells(repair);
    const Closure closure = find_hidden_patches(repair, shells, find_two_sided(repair, shells), visibility);
    add_patch(closure.patch, repair);
    repair.repairs().filled_holes += closure.filled_holes;
    std::vector<Index> still_open;
    for (Index s = 0; s < shells.size(); ++s) {
        if (!shells[s].rims.empty() && !closure.is_closed[s])
            still_open.insert(still_open.end(), shells[s].triangles.begin(), shells[s].triangles.end());
    }
    return still_open;
}

// The gaps between the slats of a crate are no seams, because its contents show through them. Strips come in
// pairs of triangles, and are tested one by one only if they show as a whole.
Patch hidden_strips(RepairMesh& repair, Visibility& visibility) {
    constexpr double kPlainlySeen = 0.25;
    Patch strips = strips_between_near_rims(repair.mesh(), find_repair_shells(repair));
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

// Strips that have not helped to make a solid are taken away again. The shells that are still open are then
// tried one by one, and without any part that encloses nothing.
void join_and_close(RepairMesh& repair, Visibility& visibility) {
    const std::size_t first_strip = repair.mesh().triangles.size();
    add_patch(hidden_strips(repair, visibility), repair);
    const std::size_t end_strip = repair.mesh().triangles.size();
    const std::vector<Index> still_open = close_what_can_be_hidden(repair, visibility, Skirts::Flat);

    std::vector<bool> is_useless(repair.mesh().triangles.size());
    for (const Index t : still_open) is_useless[t] = t >= first_strip;
    for (std::size_t t = first_strip; t < end_strip; ++t)
        is_useless[t] = is_useless[t] || is_sheet(repair.mesh().triangles[t]);
    const auto useless = static_cast<std::size_t>(std::ranges::count(is_useless, true));
    repair.repairs().stitched_edges += (end_strip - first_strip - useless + 1) / 2;
    repair.drop(is_useless);
    if (!still_open.empty() || useless > 0) close_what_can_be_hidden(repair, visibility, Skirts::Any);
}

std::size_t count_sheets(RepairMesh& repair) {
    if (std::ranges::none_of(repair.mesh().triangles, is_sheet)) return 0;
    return static_cast<std::size_t>(
        std::ranges::count_if(repair.shells().members(), [&](const std::vector<Index>& triangles) {
            return is_sheet(repair.mesh().triangles[triangles.front()]);
        }));
}

}  // namespace

void fill_holes(RepairMesh& repair, Visibility& visibility, bool may_fill) {
    if (may_fill && repair.has_rims()) join_and_close(repair, visibility);
    mark_cards_and_open_shells(repair);
    repair.repairs().sheets = count_sheets(repair);
}

}  // namespace kerf
