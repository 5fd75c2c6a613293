#include "library/repair/details.hpp"

#include <numeric>

#include "library/geometry/disjoint_sets.hpp"
#include "library/geometry/mesh_query.hpp"

namespace kerf {
namespace {

// Shells that hold together already.
struct ShellGroup {
    std::vector<Index> triangles;
    double area = 0.0;
    bool has_solid = false;
};

std::vector<ShellGroup> find_shell_groups(const ShapeData& model) {
    DisjointSets sets(model.shells.size());
    for (const Contact& contact : model.contacts) sets.join(contact.shell, contact.other);
    const SetLabels labels = std::move(sets).labels();
    std::vector<ShellGroup> groups(labels.count);
    for (Index s = 0; s < model.shells.size(); ++s) {
        ShellGroup& group = groups[labels.of[s]];
        group.has_solid = group.has_solid || model.shells[s].kind != ShellKind::Sheet;
        for (Index t = model.shells[s].first_triangle; t < model.shells[s].end_triangle; ++t) {
            group.triangles.push_back(t);
            group.area += glm::length(area_vector(corners_of(model.mesh, model.mesh.triangles[t])));
        }
    }
    return groups;
}

// The witness is the one of a few of the group's corners that lies nearest to a host. There is none if no
// host comes within `limit`.
Contact contact_within(double limit, const ShapeData& model, const ShellGroup& group, MeshQuery& hosts) {
    constexpr std::size_t kSamples = 16;
    const std::size_t corners = 3 * group.triangles.size();
    Contact contact;
    for (std::size_t k = 0; k < corners; k += 1 + corners / kSamples) {
        const Index vertex = model.mesh.triangles[group.triangles[k / 3]].corners[k % 3];
        const glm::dvec3 point = model.mesh.vertices[vertex].position;
        const Index found = hosts.nearest_triangle(point, limit);
        if (found == kNone) continue;
        const Triangle& nearest = model.mesh.triangles[found];
        limit = glm::distance(closest_point(corners_of(model.mesh, nearest), point), point);
        contact = {shell_of_vertex(model, vertex), shell_of_vertex(model, nearest.corners[0]), {point}};
    }
    return contact;
}

// A search with a small limit is quick, so the limit grows only as far as it must.
Contact contact_with_nearest(const ShapeData& model, const ShellGroup& group, MeshQuery& hosts) {
    Contact contact;
    for (double limit = glm::length(glm::dvec3(model.source_info.bounds.size())) / 1024.0;
         contact.witnesses.empty(); limit *= 4.0)
        contact = contact_within(limit, model, group, hosts);
    return contact;
}

}  // namespace

void attach_loose_sheets(ShapeData& model) {
    constexpr double kLargeSheet = 0.1;  // This is a fraction of the model's area.
    if (std::ranges::count(model.shells, ShellKind::Sheet, &Shell::kind) == 0) return;
    const std::vector<ShellGroup> groups = find_shell_groups(model);
    double area = 0.0;
    for (const ShellGroup& group : groups) area += group.area;
    // Large sheets look for solids first. Then they count as hosts themselves, for the small ones.
    std::vector<Index> hosts;
    const auto rank_of = [&](const ShellGroup& group) {
        return group.has_solid ? 0 : 1 + int{group.area < kLargeSheet * area};
    };
    for (int rank = 0; rank < 3; ++rank) {
        MeshQuery query(model.mesh, hosts);
        const bool has_hosts = !hosts.empty();
        for (const ShellGroup& group : groups) {
            if (rank_of(group) != rank) continue;
            if (has_hosts) model.contacts.push_back(contact_with_nearest(model, group, query));
            hosts.insert(hosts.end(), group.triangles.begin(), group.triangles.end());
        }
    }
}

}  // namespace kerf
