#include "library/repair/join_rims.hpp"

#include <tuple>

#include "library/geometry/bvh.hpp"
#include "library/geometry/segments.hpp"

namespace kerf {
namespace {

constexpr double kWidestGap = 0.04;  // This is a fraction of the smaller rim's diagonal.
constexpr double kOpposedCosine = -0.5;
constexpr double kSideBySideCosine = -0.8;

struct RimEdge {
    const Rim* rim = nullptr;
    PatchCorner from;
    PatchCorner to;
    glm::dvec3 face_normal{0.0};

    [[nodiscard]] std::array<glm::dvec3, 2> ends() const { return {from.position, to.position}; }
    [[nodiscard]] glm::dvec3 along() const { return ends()[1] - ends()[0]; }
    [[nodiscard]] double reach() const { return kWidestGap * glm::length(glm::dvec3(rim->bounds.size())); }

    [[nodiscard]] Box box() const {
        Box bounds{from.position, from.position};
        bounds.add(to.position);
        return bounds;
    }
};

std::vector<RimEdge> list_rim_edges(const Mesh& mesh, std::span<const RepairShell> shells) {
    std::vector<RimEdge> edges;
    for (const RepairShell& shell : shells) {
        for (const Rim& rim : shell.rims) {
            for (std::size_t k = 0; k < rim.edges.size(); ++k) {
                const glm::dvec3 facing =
                    area_vector(corners_of(mesh, mesh.triangles[triangle_of(rim.edges[k])]));
                edges.push_back({&rim, rim.corners[k], rim.corners[(k + 1) % rim.edges.size()],
                                 normalize_or(facing, facing)});
            }
        }
    }
    return edges;
}

bool are_opposed(const glm::dvec3& a, const glm::dvec3& b, double cosine) {
    return glm::dot(a, b) < cosine * glm::length(a) * glm::length(b);
}

// Returns the gap between two edges if they could be the two sides of one seam.
std::optional<double> seam_gap(const RimEdge& shorter, const RimEdge& longer) {
    if (shorter.rim == longer.rim || !are_opposed(shorter.along(), longer.along(), kSideBySideCosine))
        return std::nullopt;
    // The walls of two boxes that stand side by side are no seam, but the halves of a thin shell are.
    if (are_opposed(shorter.face_normal, longer.face_normal, kOpposedCosine) &&
        !are_opposed(shorter.rim->facing, longer.rim->facing, kOpposedCosine))
        return std::nullopt;
    const auto gap_at = [&](double t) {
        const glm::dvec3 point = shorter.ends()[0] + t * shorter.along();
        return glm::distance(closest_point(longer.ends(), point), point);
    };
    const double gap = std::max(gap_at(0.25), gap_at(0.75));
    return gap <= std::min(shorter.reach(), longer.reach()) ? std::optional(gap) : std::nullopt;
}

// Each edge offers its narrowest gap to a longer one. The list has the narrowest of all first.
std::vector<std::tuple<double, Index, Index>> find_seams(std::span<const RimEdge> edges) {
    std::vector<Bvh<glm::vec3>::Item> items;
    for (const RimEdge& edge : edges) items.push_back({edge.box(), count_of(items)});
    const Bvh<glm::vec3> tree(std::move(items));
    const auto length_order = [&](Index e) { return std::pair(glm::length(edges[e].along()), e); };
    std::vector<std::tuple<double, Index, Index>> seams;
    for (Index e = 0; e < edges.size(); ++e) {
        std::pair<double, Index> best{edges[e].reach(), kNone};
        tree.for_each_in(edges[e].box().expanded(static_cast<float>(best.first)), [&](Index other) {
            if (edges[other].rim == edges[e].rim || length_order(other) < length_order(e)) return;
            if (const std::optional<double> gap = seam_gap(edges[e], edges[other]))
                best = std::min(best, {*gap, other});
        });
        if (best.second != kNone) seams.emplace_back(best.first, e, best.second);
    }
    std::ranges::sort(seams);
    return seams;
}

}  // namespace

Patch strips_between_near_rims(const Mesh& mesh, std::span<const RepairShell> shells) {
    const std::vector<RimEdge> edges = list_rim_edges(mesh, shells);
    std::vector<bool> is_joined(edges.size());
    Patch strips;
    for (const auto& [gap, a, b] : find_seams(edges)) {
        if (is_joined[a] || is_joined[b]) continue;
        is_joined[a] = is_joined[b] = true;
        PatchCorner first = edges[a].from;
        first.uv_source = first.source;
        strips.push_back({first, edges[a].to, edges[b].from});
        strips.push_back({edges[b].from, edges[b].to, first});
        share_one_uv(std::span(strips).last(2));
    }
    return strips;
}

}  // namespace kerf
