// Drops faces that add nothing to the surface. Those are faces without an area, tiny fins, and faces that
// share all three corners: copies, walls between solids, and surfaces that were saved with both sides.
#include <algorithm>
#include <set>

#include "library/repair/repair.hpp"
#include "library/repair/visibility.hpp"

namespace kerf {
namespace {

// A group of faces that share all three corners.
struct DuplicateFaces {
    std::vector<Index> faces;  // They are in the order of the mesh.
    Index back = kNone;        // This is the earliest face that is wound against the first.

    [[nodiscard]] bool two_sided() const { return back != kNone; }
    [[nodiscard]] Index first() const { return faces.front(); }
};

// Each group is found exactly once, at the edge between its two lowest-numbered points.
std::vector<DuplicateFaces> find_duplicate_faces(const EdgeTable& edges) {
    std::vector<DuplicateFaces> groups;
    std::vector<std::pair<Index, HalfEdge>> by_apex;
    for (Index e = 0; e < edges.size(); ++e) {
        by_apex.clear();
        for (const HalfEdge half : edges[e]) {
            const Index apex = edges.from(previous_half_edge(half));
            if (apex > std::max(edges.from(half), edges.to(half))) by_apex.emplace_back(apex, half);
        }
        std::ranges::sort(by_apex);
        for (std::size_t first = 0, last = 0; first < by_apex.size(); first = last) {
            while (last < by_apex.size() && by_apex[last].first == by_apex[first].first) ++last;
            if (last - first < 2) continue;
            DuplicateFaces& duplicates = groups.emplace_back();
            for (const auto& [apex, half] : std::span(by_apex).subspan(first, last - first)) {
                duplicates.faces.push_back(triangle_of(half));
                if (edges.forward(half) != edges.forward(by_apex[first].second))
                    duplicates.back = std::min(duplicates.back, triangle_of(half));
            }
        }
    }
    return groups;
}

// Back-to-back faces that adjoin each other form a wall, which is one of three kinds.
enum class WallKind {
    Free,   // The wall touches nothing else, so it is a surface that was saved with both its sides.
    Fin,    // The wall stands on other faces.
    Inner,  // The other faces are closed without the wall, all round its border.
};

struct DoubledWall {
    std::vector<Index> groups;
    std::vector<Index> first_faces;
    WallKind kind = WallKind::Free;
    double area = 0.0;
};

std::vector<DoubledWall> find_walls(const Mesh& mesh, const EdgeTable& edges,
                                    const std::vector<DuplicateFaces>& groups) {
    std::vector<Index> group_of(mesh.triangles.size(), kNone);
    std::vector<bool> copy(mesh.triangles.size());
    for (Index s = 0; s < groups.size(); ++s) {
        if (groups[s].two_sided()) group_of[groups[s].first()] = s;
        for (const Index t : groups[s].faces) copy[t] = t != groups[s].first();
    }
    DisjointSets sets(groups.size());
    std::vector<Index> touching_other_faces;
    std::vector<Index> needed;
    for (Index e = 0; e < edges.size(); ++e) {
        std::vector<Index> here;
        std::size_t others = 0;
        for (const HalfEdge half : edges[e]) {
            const Index t = triangle_of(half);
            if (group_of[t] != kNone) here.push_back(group_of[t]);
            if (group_of[t] == kNone && !copy[t]) ++others;
        }
        for (const Index s : here) {
            if (others == 0) sets.join(s, here.front());
            if (others % 2 == 1 || others + here.size() == 1) needed.push_back(s);
            if (others > 0) touching_other_faces.push_back(s);
        }
    }
    const SetLabels labels = std::move(sets).labels();
    std::vector<DoubledWall> walls(labels.count);
    for (Index s = 0; s < groups.size(); ++s) {
        DoubledWall& wall = walls[labels.of[s]];
        wall.groups.push_back(s);
        wall.first_faces.push_back(groups[s].first());
        wall.area += area_of(corners_of(mesh, groups[s].first()));
    }
    for (const Index s : touching_other_faces) walls[labels.of[s]].kind = WallKind::Inner;
    for (const Index s : needed) {
        if (walls[labels.of[s]].kind == WallKind::Inner) walls[labels.of[s]].kind = WallKind::Fin;
    }
    return walls;
}

std::array<Index, 3> sorted_corners(const Triangle& triangle) {
    std::array<Index, 3> corners = triangle.corners;
    std::ranges::sort(corners);
    return corners;
}

// If the materials of a group differ and one is translucent, this adds a face of each material to the layers.
void list_layers(const Mesh& mesh, const DuplicateFaces& group, const std::set<std::uint16_t>& translucent,
                 std::vector<Triangle>& layers) {
    std::map<std::uint16_t, Index> by_material;
    for (const Index t : group.faces) by_material.emplace(mesh.triangles[t].material, t);
    if (by_material.size() == 1 || std::ranges::none_of(by_material, [&](const auto& entry) {
            return translucent.contains(entry.first);
        }))
        return;
    for (const auto& [material, t] : by_material)
        layers.push_back({mesh.triangles[t].corners, material, flag::kSheet});
}

void restore_back_faces(const DoubledFaces& doubled, RepairMesh& repair) {
    const auto& backs = doubled.backs;
    const std::size_t count = backs.empty() ? 0 : repair.mesh().triangles.size();
    for (std::size_t t = 0; t < count; ++t) {
        const Triangle face = repair.mesh().triangles[t];
        if ((face.flags & flag::kTwoSided) == 0) continue;
        // A face that has been split meanwhile is not in the map, so its back copies the attributes of its
        // front.
        const auto found = backs.find(sorted_corners(face));
        Triangle other = reversed(face);
        if (found != backs.end()) {
            Triangle& saved_side = (face.flags & flag::kFlipped) != 0 ? repair.edit().triangles[t] : other;
            saved_side = {found->second.corners, found->second.material,
                          static_cast<std::uint16_t>(face.flags & flag::kSheet)};
        }
        if (!is_sheet(face)) continue;
        repair.edit().triangles.push_back(other);
        if (found != backs.end()) --repair.repairs().doubled_faces;
    }
}

// One layer of each group has stayed in the mesh, unless the group was a wall between two solids.
void restore_layers(std::span<const Triangle> layers, RepairMesh& repair) {
    if (layers.empty()) return;
    std::set<std::pair<std::array<Index, 3>, std::uint16_t>> present;
    for (const Triangle& face : repair.mesh().triangles) present.emplace(sorted_corners(face), face.material);
    for (const Triangle& layer : layers) {
        if (present.contains({sorted_corners(layer), layer.material})) continue;
        repair.edit().triangles.push_back(layer);
        repair.repairs().doubled_faces -= std::min<std::size_t>(1, repair.repairs().doubled_faces);
    }
    count_sheets(repair);
}

}  // namespace

DoubledFaces drop_doubled_faces(RepairMesh& repair, std::span<const std::uint16_t> translucent_materials) {
    // In a closed manifold, two faces with the same corners would be a shell without a volume.
    if (repair.is_clean()) return {};
    const std::vector<DuplicateFaces> groups = find_duplicate_faces(repair.edges());
    if (groups.empty()) return {};
    Mesh& mesh = repair.edit_attributes();
    std::vector<DoubledWall> walls = find_walls(mesh, repair.edges(), groups);
    const double least_area = kLeastSheetArea * measure_volume(mesh).area();
    // A window pane in a closed frame has the same edges as a wall between two solids, but it can be seen.
    Visibility visibility(mesh);
    for (DoubledWall& wall : walls) {
        if (wall.kind != WallKind::Inner || wall.area < least_area) continue;
        const Exposure seen = visibility.exposure(wall.first_faces);
        if (seen.front + seen.back > 0.0) wall.kind = WallKind::Fin;
    }
    // Rounding can fold a closed mesh flat at a sharp tip. Dropping just one face there would open it.
    const double largest_fold = repair.edges().closed() ? least_area : 0.0;
    std::vector<bool> to_drop(mesh.triangles.size());
    DoubledFaces doubled;
    const std::set translucent(translucent_materials.begin(), translucent_materials.end());
    for (const DoubledWall& wall : walls) {
        if (wall.kind == WallKind::Fin && wall.area < largest_fold) continue;
        for (const Index group : wall.groups) {
            const DuplicateFaces& duplicates = groups[group];
            if (!translucent.empty()) list_layers(mesh, duplicates, translucent, doubled.layers);
            for (const Index t : duplicates.faces) to_drop[t] = true;
            to_drop[duplicates.first()] = wall.kind == WallKind::Inner;
            if (!duplicates.two_sided() || wall.kind == WallKind::Inner) continue;
            mesh.triangles[duplicates.first()].flags |= flag::kTwoSided;
            doubled.backs[sorted_corners(mesh.triangles[duplicates.first()])] =
                mesh.triangles[duplicates.back];
        }
    }
    repair.repairs().doubled_faces += repair.drop_if([&](Index t) -> bool { return to_drop[t]; });
    return doubled;
}

void restore_doubled_faces(const DoubledFaces& doubled, RepairMesh& repair) {
    restore_back_faces(doubled, repair);
    restore_layers(doubled.layers, repair);
}

void drop_empty_faces(RepairMesh& repair) {
    if (repair.is_closed_manifold()) return;
    repair.repairs().empty_faces += repair.drop_if([&](Index t) {
        const auto [a, b, c] = corners_of(repair.mesh(), t);
        return a == b || b == c || c == a;
    });
}

void drop_empty_shells(RepairMesh& repair) {
    if (repair.is_clean()) return;
    const std::vector<VolumeAccumulator>& totals = repair.shell_totals();
    const SetLabels& shells = repair.shells();
    repair.repairs().empty_faces += repair.drop_if(
        [&](Index t) { return totals[shells.of[t]].area() <= repair.tolerance() * repair.tolerance(); });
}

void close_or_drop_small_sheets(RepairMesh& repair) {
    constexpr double kSmall = 0.02;  // This is a fraction of the solids' area.
    if (repair.repairs().sheets == 0) return;
    const Mesh& mesh = repair.mesh();
    const SetLabels shells = repair.shells();
    const double solid_area = measure_volume(mesh).area();
    const std::vector<VolumeAccumulator> totals = repair.shell_totals();

    const auto on_sheet = [&](HalfEdge half) { return is_sheet(mesh.triangles[triangle_of(half)]); };
    std::vector<bool> stray(shells.count);
    std::vector<bool> open(shells.count);
    for (HalfEdge half = 0; half < repair.twins().size(); ++half) {
        if (repair.twins()[half] == kNone) open[shells.of[triangle_of(half)]] = true;
    }
    for (Index e = 0; e < repair.edges().size(); ++e) {
        if (std::ranges::all_of(repair.edges()[e], on_sheet)) continue;
        for (const HalfEdge half : repair.edges()[e]) {
            const Index shell = shells.of[triangle_of(half)];
            if (open[shell] && on_sheet(half) && totals[shell].area() < kLeastSheetArea * solid_area)
                stray[shell] = true;
        }
    }
    for (Index t = 0; t < shells.of.size(); ++t) {
        const Index shell = shells.of[t];
        if (stray[shell] || !open[shell] || !is_sheet(mesh.triangles[t]) ||
            totals[shell].area() >= kSmall * solid_area)
            continue;
        Triangle back = reversed(mesh.triangles[t]);
        back.flags |= flag::kPatch;
        repair.edit().triangles.push_back(back);
    }

    repair.repairs().sheets -= static_cast<std::size_t>(std::ranges::count(stray, true));
    repair.repairs().stray_faces +=
        repair.drop_if([&](Index t) { return t < shells.of.size() && stray[shells.of[t]]; });
}

}  // namespace kerf
