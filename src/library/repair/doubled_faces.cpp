#include "library/repair/doubled_faces.hpp"

#include <algorithm>

#include "library/geometry/mass.hpp"
#include "library/repair/visibility.hpp"

namespace kerf {
namespace {

// A group of faces that share all three corners, sorted by their winding.
struct DuplicateFaces {
    std::vector<Index> one_way;
    std::vector<Index> other_way;

    [[nodiscard]] bool two_sided() const { return !one_way.empty() && !other_way.empty(); }
    [[nodiscard]] Index first() const {
        return std::min(one_way.empty() ? kNone : one_way.front(),
                        other_way.empty() ? kNone : other_way.front());
    }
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
                (edges.forward(half) ? duplicates.one_way : duplicates.other_way)
                    .push_back(triangle_of(half));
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
    WallKind kind = WallKind::Free;
    std::vector<Index> first_faces{};
    double area = 0.0;
};

std::vector<DoubledWall> measure_walls(const Mesh& mesh, const std::vector<DuplicateFaces>& groups,
                                       const SetLabels& labels) {
    std::vector<DoubledWall> walls;
    for (std::vector<Index>& members : labels.members()) {
        DoubledWall& wall = walls.emplace_back(DoubledWall{std::move(members)});
        for (const Index group : wall.groups) {
            wall.first_faces.push_back(groups[group].first());
            wall.area += glm::length(area_vector(corners_of(mesh, mesh.triangles[groups[group].first()])));
        }
    }
    return walls;
}

std::vector<DoubledWall> find_walls(const Mesh& mesh, const EdgeTable& edges,
                                    const std::vector<DuplicateFaces>& groups) {
    const std::size_t faces = mesh.triangles.size();
    std::vector<Index> group_of(faces, kNone);
    for (Index s = 0; s < groups.size(); ++s) {
        if (groups[s].two_sided()) group_of[groups[s].first()] = s;
    }
    std::vector<bool> copy(faces);
    for (const DuplicateFaces& duplicates : groups) {
        for (const Index t : duplicates.one_way) copy[t] = t != duplicates.first();
        for (const Index t : duplicates.other_way) copy[t] = t != duplicates.first();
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
    std::vector<DoubledWall> walls = measure_walls(mesh, groups, labels);
    for (const Index s : touching_other_faces) walls[labels.of[s]].kind = WallKind::Inner;
    for (const Index s : needed) {
        if (walls[labels.of[s]].kind == WallKind::Inner) walls[labels.of[s]].kind = WallKind::Fin;
    }
    return walls;
}

// A pane across a closed frame has the same edges as a wall between two solids. But it can be seen.
void keep_panes(const Mesh& mesh, double least_area, std::vector<DoubledWall>& walls) {
    Visibility visibility(mesh);
    for (DoubledWall& wall : walls) {
        if (wall.kind != WallKind::Inner || wall.area < least_area) continue;
        const Exposure seen = visibility.exposure(wall.first_faces);
        if (seen.front + seen.back > 0.0) wall.kind = WallKind::Fin;
    }
}

std::array<Index, 3> sorted_corners(const Triangle& triangle) {
    std::array<Index, 3> corners = triangle.corners;
    std::ranges::sort(corners);
    return corners;
}

}  // namespace

BackFaces drop_doubled_faces(RepairMesh& repair) {
    const std::vector<DuplicateFaces> groups = find_duplicate_faces(repair.edges());
    if (groups.empty()) return {};
    Mesh& mesh = repair.edit_attributes();
    std::vector<DoubledWall> walls = find_walls(mesh, repair.edges(), groups);
    const double least_area = kLeastSheetArea * measure_volume(mesh).area();
    keep_panes(mesh, least_area, walls);
    // Rounding can fold a closed mesh flat at a sharp tip. Dropping just one face there would open it.
    const double largest_fold = repair.edges().closed() ? least_area : 0.0;
    std::vector<bool> to_drop(mesh.triangles.size());
    BackFaces backs;
    for (const DoubledWall& wall : walls) {
        if (wall.kind == WallKind::Fin && wall.area < largest_fold) continue;
        for (const Index group : wall.groups) {
            const DuplicateFaces& duplicates = groups[group];
            for (const Index t : duplicates.one_way) to_drop[t] = true;
            for (const Index t : duplicates.other_way) to_drop[t] = true;
            to_drop[duplicates.first()] = wall.kind == WallKind::Inner;
            if (!duplicates.two_sided() || wall.kind == WallKind::Inner) continue;
            mesh.triangles[duplicates.first()].flags |= flag::kTwoSided;
            backs[sorted_corners(mesh.triangles[duplicates.first()])] =
                mesh.triangles[std::max(duplicates.one_way[0], duplicates.other_way[0])];
        }
    }
    repair.repairs().doubled_faces += static_cast<std::size_t>(std::ranges::count(to_drop, true));
    repair.drop(to_drop);
    return backs;
}

void restore_back_faces(const BackFaces& backs, RepairMesh& repair) {
    const std::size_t count = backs.empty() ? 0 : repair.mesh().triangles.size();
    for (std::size_t t = 0; t < count; ++t) {
        const Triangle face = repair.mesh().triangles[t];
        if ((face.flags & flag::kTwoSided) == 0) continue;
        // A face that has been split since is no longer found, and lends its own attributes to its back.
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

}  // namespace kerf
