// Ties sheets that float near a solid to it, so that a cut elsewhere does not free them.
#include "library/geometry/mesh_query.hpp"
#include "library/shape/contacts.hpp"

namespace kerf {
namespace {

// Shells that hold together already.
struct ShellGroup {
    std::vector<Index> triangles;
    double area = 0.0;
    bool has_host = false;
};

// A blade of grass that a lid has closed is as loose as a sheet. Only small shells are measured for that.
bool is_bulky(const ShapeData& shape, const Shell& shell) {
    constexpr Index kSmall = 256;
    constexpr double kLeastBulk = 2e-4;
    if (shell.kind == ShellKind::Sheet || shell.kind == ShellKind::Flat) return false;
    if (shell.triangles.size() > kSmall) return true;
    VolumeAccumulator totals;
    for (Index t = shell.triangles.begin; t < shell.triangles.end; ++t) totals.add(shape.corners_of(t));
    return std::abs(totals.volume()) > kLeastBulk * totals.area() * std::sqrt(totals.area());
}

// Returns nothing if every group has a host, which is a shell that needs no tie.
std::vector<ShellGroup> find_shell_groups(const ContactGraph& graph,
                                          const std::function<bool(Index)>& is_free) {
    const ShapeData& shape = graph.shape();
    const SetLabels labels = graph.groups();
    std::vector<ShellGroup> groups(labels.count);
    for (Index s = 0; s < shape.shells.size(); ++s) {
        bool& has_host = groups[labels.of[s]].has_host;
        has_host = has_host || (is_free && is_free(s)) || is_bulky(shape, shape.shells[s]);
    }
    if (std::ranges::all_of(groups, &ShellGroup::has_host)) return {};
    for (Index s = 0; s < shape.shells.size(); ++s) {
        ShellGroup& group = groups[labels.of[s]];
        for (Index t = shape.shells[s].triangles.begin; t < shape.shells[s].triangles.end; ++t) {
            group.triangles.push_back(t);
            group.area += glm::length(area_vector(shape.corners_of(t)));
        }
    }
    return groups;
}

// Ties the one of a few of the group's corners that lies nearest to a host, if that is within `limit`.
std::optional<Contact> tie_within(double limit, const ShapeData& shape, const ShellGroup& group,
                                  MeshQuery& hosts) {
    constexpr std::size_t kSamples = 16;
    const std::size_t corners = 3 * group.triangles.size();
    std::optional<Contact> tie;
    for (std::size_t k = 0; k < corners; k += 1 + corners / kSamples) {
        const glm::dvec3 point = shape.corners_of(group.triangles[k / 3])[k % 3];
        const Index nearest = hosts.nearest_triangle(point, limit);
        if (nearest == kNone) continue;
        limit = glm::distance(closest_point(shape.corners_of(nearest), point), point);
        tie = Contact{ContactKind::Tie, shape.locate(group.triangles[k / 3]), shape.locate(nearest)};
    }
    return tie;
}

// A search with a small limit is quick, so the limit grows only as far as it must.
Contact tie_to_nearest(const ShapeData& shape, const ShellGroup& group, MeshQuery& hosts) {
    for (double limit = shape.source_info.diagonal() / 1024.0;; limit *= 4.0) {
        if (const std::optional<Contact> tie = tie_within(limit, shape, group, hosts)) return *tie;
    }
}

// Returns a tie if each of a few points of the sheet is within `limit` of a solid.
std::optional<Contact> tie_if_decal(const ShapeData& shape, Index sheet, MeshQuery& solids, double limit) {
    constexpr Index kSamples = 4;
    const IndexRange triangles = shape.shells[sheet].triangles;
    std::optional<Contact> tie;
    for (Index offset = 0; offset < triangles.size(); offset += 1 + triangles.size() / kSamples) {
        const Index nearest =
            solids.nearest_triangle(centroid(shape.corners_of(triangles.begin + offset)), limit);
        if (nearest == kNone) return std::nullopt;
        tie = Contact{ContactKind::Tie, {sheet, offset}, shape.locate(nearest)};
    }
    return tie;
}

}  // namespace

void tie_loose_sheets(ContactGraph& graph, const std::function<bool(Index)>& is_free) {
    constexpr double kLargeSheet = 0.1;  // This is a fraction of the model's area.
    if (graph.group_count() == 1) return;
    std::vector<ShellGroup> groups = find_shell_groups(graph, is_free);
    if (groups.empty()) return;
    if (std::ranges::none_of(groups, &ShellGroup::has_host))
        std::ranges::max_element(groups, {}, &ShellGroup::area)->has_host = true;
    double area = 0.0;
    for (const ShellGroup& group : groups) area += group.area;
    // Large sheets look for solids first. Then they count as hosts themselves, for the small ones.
    std::vector<Index> hosts;
    const auto rank_of = [&](const ShellGroup& group) {
        return group.has_host ? 0 : 1 + int{group.area < kLargeSheet * area};
    };
    for (int rank = 0; rank < 3; ++rank) {
        MeshQuery query(graph.shape().mesh, hosts);
        for (const ShellGroup& group : groups) {
            if (rank_of(group) != rank) continue;
            if (rank > 0) graph.add(tie_to_nearest(graph.shape(), group, query));
            hosts.insert(hosts.end(), group.triangles.begin(), group.triangles.end());
        }
    }
}

void tie_decals(ContactGraph& graph) {
    constexpr double kHighestDecal = 0.02;  // This is a fraction of the uncut model's diagonal.
    const ShapeData& shape = graph.shape();
    if (graph.group_count() == 1 || std::ranges::count(shape.shells, ShellKind::Sheet, &Shell::kind) == 0)
        return;
    const SetLabels groups = graph.groups();
    std::vector<bool> has_solid(groups.count);
    std::vector<Index> solid_triangles;
    for (Index s = 0; s < shape.shells.size(); ++s) {
        if (shape.shells[s].kind != ShellKind::Solid) continue;
        has_solid[groups.of[s]] = true;
        for (Index t = shape.shells[s].triangles.begin; t < shape.shells[s].triangles.end; ++t)
            solid_triangles.push_back(t);
    }
    if (std::ranges::count(has_solid, false) == 0) return;
    MeshQuery solids(shape.mesh, std::move(solid_triangles));
    for (Index s = 0; s < shape.shells.size(); ++s) {
        if (has_solid[groups.of[s]]) continue;
        if (const auto tie = tie_if_decal(shape, s, solids, kHighestDecal * shape.source_info.diagonal())) {
            graph.add(*tie);
            has_solid[groups.of[s]] = true;
        }
    }
}

}  // namespace kerf
