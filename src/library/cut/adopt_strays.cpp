#include "library/cut/adopt_strays.hpp"

#include <algorithm>

#include "library/geometry/disjoint_sets.hpp"
#include "library/geometry/mass.hpp"
#include "library/geometry/mesh_query.hpp"

namespace kerf {
namespace {

std::vector<Index> sheets_without_a_solid(const std::vector<ShapeData>& parts,
                                          std::span<const Contact> contacts) {
    DisjointSets groups(parts.size());
    for (const Contact& contact : contacts) groups.join(contact.shell, contact.other);
    std::vector<bool> has_solid(parts.size());
    for (Index p = 0; p < parts.size(); ++p) {
        if (kind_of(parts[p]) != ShellKind::Sheet) has_solid[groups.root(p)] = true;
    }
    std::vector<Index> sheets;
    for (Index p = 0; p < parts.size(); ++p) {
        if (!has_solid[groups.root(p)]) sheets.push_back(p);
    }
    return sheets;
}

// Returns the largest gap between a few points of the sheet and the solid, or nothing if that is beyond
// `limit`.
std::optional<double> height_above(const Mesh& sheet, const Mesh& solid, MeshQuery& query, double limit) {
    constexpr std::size_t kSamples = 4;
    double height = 0.0;
    for (std::size_t t = 0; t < sheet.triangles.size(); t += 1 + sheet.triangles.size() / kSamples) {
        const glm::dvec3 point = centroid(corners_of(sheet, sheet.triangles[t]));
        if (!query.bounds().overlaps(Box{point - limit, point + limit})) return std::nullopt;
        const Index nearest = query.nearest_triangle(point, limit);
        if (nearest == kNone) return std::nullopt;
        height = std::max(
            height, glm::distance(closest_point(corners_of(solid, solid.triangles[nearest]), point), point));
    }
    return height;
}

}  // namespace

void adopt_stray_cavities(const std::vector<ShapeData>& parts, std::span<const Part> labels,
                          std::vector<Contact>& contacts) {
    std::vector<bool> is_stray(parts.size());
    for (Index p = 0; p < parts.size(); ++p) is_stray[p] = kind_of(parts[p]) == ShellKind::Cavity;
    for (const Contact& contact : contacts) is_stray[contact.shell] = is_stray[contact.other] = false;
    if (std::ranges::count(is_stray, true) == 0) return;

    std::vector<MeshQuery> queries;
    std::vector<double> volumes;
    std::array<Index, 2> biggest{kNone, kNone};
    for (Index p = 0; p < parts.size(); ++p) {
        queries.emplace_back(parts[p].mesh);
        volumes.push_back(measure_volume(parts[p].mesh).volume());
        Index& best = biggest[index_of(labels[p].side)];
        if (kind_of(parts[p]) == ShellKind::Solid && (best == kNone || volumes[p] > volumes[best])) best = p;
    }
    const std::vector<Index> containers = find_containers(queries, volumes);
    for (Index p = 0; p < parts.size(); ++p) {
        const bool is_enclosed = containers[p] != kNone && kind_of(parts[containers[p]]) == ShellKind::Solid;
        const Index solid = is_enclosed ? containers[p] : biggest[index_of(labels[p].side)];
        if (is_stray[p] && solid != kNone)
            contacts.push_back({p, solid, {parts[p].mesh.vertices.front().position}});
    }
}

void adopt_stray_decals(const std::vector<ShapeData>& parts, std::span<const Part> labels,
                        std::vector<Contact>& contacts) {
    constexpr double kHighestDecal = 0.02;  // This is a fraction of the uncut model's diagonal.
    if (std::ranges::count(parts, ShellKind::Sheet, kind_of) == 0) return;
    std::vector<std::optional<MeshQuery>> queries(parts.size());
    std::vector<Index> solids;
    for (Index p = 0; p < parts.size(); ++p) {
        if (kind_of(parts[p]) == ShellKind::Solid) solids.push_back(p);
    }
    for (const Index p : sheets_without_a_solid(parts, contacts)) {
        const Mesh& sheet = parts[p].mesh;
        double lowest = kHighestDecal * glm::length(glm::dvec3(parts[p].source_info.bounds.size()));
        Index owner = kNone;
        for (const Index solid : solids) {
            if (!labels[solid].is_beside(labels[p])) continue;
            std::optional<MeshQuery>& query = queries[solid];
            if (!query) query.emplace(parts[solid].mesh);
            if (const std::optional<double> height = height_above(sheet, parts[solid].mesh, *query, lowest))
                std::tie(lowest, owner) = std::pair(*height, solid);
        }
        if (owner != kNone)
            contacts.push_back({p, owner, {centroid(corners_of(sheet, sheet.triangles.front()))}});
    }
}

}  // namespace kerf
