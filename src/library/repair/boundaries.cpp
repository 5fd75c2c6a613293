// Finds the boundaries of open shells, bridges the narrow gaps between them, and measures how much space each
// shell encloses.
#include <cmath>
#include <numbers>
#include <tuple>
#include <utility>

#include "library/geometry/bvh.hpp"
#include "library/geometry/channel_values.hpp"
#include "library/geometry/index_map.hpp"
#include "library/geometry/segments.hpp"
#include "library/polygon/triangulate.hpp"
#include "library/repair/holes.hpp"

namespace kerf {
namespace {

// If a hole's boundary crosses a UV seam, the whole patch gets one UV. Blending across the seam would show
// everything that lies between the two places in the texture.
bool crosses_a_seam(const Mesh& mesh, std::span<const HalfEdge> edges) {
    HalfEdge before = edges.back();
    return std::ranges::any_of(edges, [&](HalfEdge half) {
        return vertex_at(mesh, std::exchange(before, half)).uv != vertex_at(mesh, next_half_edge(half)).uv;
    });
}

BoundaryLoop make_boundary(const Mesh& mesh, std::vector<HalfEdge> edges) {
    BoundaryLoop boundary{{}, std::move(edges), {}, {}};
    std::vector<glm::vec3> points;
    for (const HalfEdge half : boundary.edges) {
        points.push_back(vertex_at(mesh, next_half_edge(half)).position);
        boundary.corners.push_back({points.back(), next_half_edge(half), next_half_edge(half)});
        boundary.bounds.add(points.back());
    }
    if (crosses_a_seam(mesh, boundary.edges)) {
        for (PatchCorner& corner : boundary.corners) corner.uv_source = boundary.edges.front();
    }
    boundary.facing = polygon_area_vector(points);
    return boundary;
}

std::vector<BoundaryLoop> boundaries_of(RepairMesh& repair, const std::vector<HalfEdge>& border) {
    if (border.empty()) return {};
    IndexMap<1> numbers;
    std::vector<Segment> segments;
    segments.reserve(border.size());
    for (const HalfEdge half : border)
        segments.push_back(
            {numbers.intern({repair.edges().to(half)}), numbers.intern({repair.edges().from(half)})});
    // Boundaries that touch need not lie in one plane. Any pairing of their edges closes them, so no real
    // positions are passed.
    std::vector<BoundaryLoop> boundaries;
    for (Loop& loop : chain_segments(segments, std::vector<GridPoint>(numbers.size(), GridPoint(0)))) {
        for (Index& entry : loop) entry = border[entry];
        boundaries.push_back(make_boundary(repair.mesh(), std::move(loop)));
    }
    return boundaries;
}

constexpr double kWidestGap = 0.04;  // This is a fraction of the smaller boundary's diagonal.

struct LoopEdge {
    const BoundaryLoop* boundary = nullptr;
    PatchCorner from;
    PatchCorner to;
    glm::dvec3 face_normal{0.0};

    [[nodiscard]] std::array<glm::dvec3, 2> ends() const { return {from.position, to.position}; }
    [[nodiscard]] glm::dvec3 along() const { return ends()[1] - ends()[0]; }
    [[nodiscard]] double reach() const {
        return kWidestGap * glm::length(glm::dvec3(boundary->bounds.size()));
    }

    [[nodiscard]] Box box() const {
        return {glm::min(from.position, to.position), glm::max(from.position, to.position)};
    }
};

std::vector<LoopEdge> list_boundary_edges(const Mesh& mesh, std::span<const RepairShell> shells) {
    std::vector<LoopEdge> edges;
    for (const RepairShell& shell : shells) {
        for (const BoundaryLoop& boundary : shell.boundaries) {
            for (std::size_t k = 0; k < boundary.edges.size(); ++k) {
                edges.push_back({&boundary, boundary.corners[k],
                                 boundary.corners[(k + 1) % boundary.edges.size()],
                                 normal_of(corners_of(mesh, triangle_of(boundary.edges[k])))});
            }
        }
    }
    return edges;
}

bool are_opposed(const glm::dvec3& a, const glm::dvec3& b, double cosine) {
    return glm::dot(a, b) < cosine * glm::length(a) * glm::length(b);
}

// Returns the gap between two edges if they could be the two sides of one seam.
std::optional<double> seam_gap(const LoopEdge& shorter, const LoopEdge& longer) {
    constexpr double kOpposedCosine = -0.5;
    constexpr double kSideBySideCosine = -0.8;
    if (shorter.boundary == longer.boundary ||
        !are_opposed(shorter.along(), longer.along(), kSideBySideCosine))
        return std::nullopt;
    // The walls of two boxes that stand side by side are no seam, but the halves of a thin shell are.
    if (are_opposed(shorter.face_normal, longer.face_normal, kOpposedCosine) &&
        !are_opposed(shorter.boundary->facing, longer.boundary->facing, kOpposedCosine))
        return std::nullopt;
    const auto gap_at = [&](double t) {
        const glm::dvec3 point = shorter.ends()[0] + t * shorter.along();
        return glm::distance(closest_point(longer.ends(), point), point);
    };
    const double gap = std::max(gap_at(0.25), gap_at(0.75));
    return gap <= std::min(shorter.reach(), longer.reach()) ? std::optional(gap) : std::nullopt;
}

// Pairs each edge with the nearest longer one that could form a seam with it. The pairs are sorted by their
// gap.
std::vector<std::tuple<double, Index, Index>> find_seams(std::span<const LoopEdge> edges) {
    std::vector<Bvh<glm::vec3>::Item> items;
    for (const LoopEdge& edge : edges) items.push_back({edge.box(), count_of(items)});
    const Bvh<glm::vec3> tree(std::move(items));
    const auto length_order = [&](Index e) { return std::pair(glm::length(edges[e].along()), e); };
    std::vector<std::tuple<double, Index, Index>> seams;
    for (Index e = 0; e < edges.size(); ++e) {
        std::pair<double, Index> best{edges[e].reach(), kNone};
        tree.for_each_in(edges[e].box().expanded(static_cast<float>(best.first)), [&](Index other) {
            if (edges[other].boundary == edges[e].boundary || length_order(other) < length_order(e)) return;
            if (const std::optional<double> gap = seam_gap(edges[e], edges[other]))
                best = std::min(best, {*gap, other});
        });
        if (best.second != kNone) seams.emplace_back(best.first, e, best.second);
    }
    std::ranges::sort(seams);
    return seams;
}

constexpr double kFlatWinding = 0.5;

// Returns the fraction of all directions that a triangle takes up, seen from the origin. It is positive from
// behind. See van Oosterom and Strackee, "The Solid Angle of a Plane Triangle", 1983.
double solid_angle_fraction(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c) {
    const glm::dvec3 lengths(glm::length(a), glm::length(b), glm::length(c));
    const double below = lengths.x * lengths.y * lengths.z + glm::dot(a, b) * lengths.z +
                         glm::dot(b, c) * lengths.x + glm::dot(c, a) * lengths.y;
    return std::atan2(glm::dot(a, glm::cross(b, c)), below) / (2.0 * std::numbers::pi);
}

// Closing each boundary with a cone would make the winding number whole. So its fractional part depends on
// the cones alone, however many faces the shell has. The whole part is chosen to give a number from 0.25
// to 1.25, as is likely behind an outward face.
double winding_behind(const Mesh& mesh, const RepairShell& shell, Index triangle) {
    constexpr double kLowest = 0.25;
    // The weights are uneven, which keeps the point off the cones' edges in a regular mesh.
    const Corners corners = corners_of(mesh, triangle);
    const glm::dvec3 point = 0.3109 * corners[0] + 0.3313 * corners[1] + 0.3578 * corners[2];
    double winding = 0.0;
    for (const BoundaryLoop& boundary : shell.boundaries) {
        const glm::dvec3 apex = glm::dvec3(boundary.bounds.centre()) - point;
        glm::dvec3 from = glm::dvec3(boundary.corners.back().position) - point;
        for (const PatchCorner& corner : boundary.corners) {
            const glm::dvec3 to = glm::dvec3(corner.position) - point;
            winding -= solid_angle_fraction(apex, from, to);
            from = to;
        }
    }
    return kLowest + glm::fract(winding - kLowest);
}

// Flood-fills inward from the boundaries, over the faces that enclose nothing.
void find_margin(RepairMesh& repair, const RepairShell& shell, Margins which, std::vector<bool>& is_tested,
                 std::vector<Index>& margins) {
    constexpr double kEnclosing = 0.7;
    constexpr double kHardlyEnclosing = 0.52;
    constexpr double kFlatSlack = 0.002;
    constexpr std::size_t kMostBoundaryEdges = 1500;  // Each face is tested against all of them.
    std::vector<Index> pending;
    for (const BoundaryLoop& boundary : shell.boundaries)
        std::ranges::transform(boundary.edges, std::back_inserter(pending), triangle_of);
    if (pending.size() > kMostBoundaryEdges) return;
    // Hilly ground encloses a little space under each hill. Unless some part of the shell clearly encloses
    // space, only faces in the plane of the boundary count as a margin.
    const bool has_a_body = which == Margins::Any && greatest_enclosure(repair.mesh(), shell) > kEnclosing;
    while (!pending.empty()) {
        const Index t = pending.back();
        pending.pop_back();
        if (is_tested[t]) continue;
        is_tested[t] = true;
        const double winding = winding_behind(repair.mesh(), shell, t);
        if (has_a_body ? winding > kHardlyEnclosing : std::abs(winding - kFlatWinding) > kFlatSlack) continue;
        margins.push_back(t);
        for (const HalfEdge twin : std::span(repair.twins()).subspan(3 * std::size_t{t}, 3)) {
            if (twin != kNone) pending.push_back(triangle_of(twin));
        }
    }
}

}  // namespace

VolumeAccumulator RepairShell::totals_with_cones() const {
    VolumeAccumulator sum = totals;
    for (const BoundaryLoop& boundary : boundaries) {
        for (std::size_t k = 0; k < boundary.corners.size(); ++k)
            sum.add({boundary.bounds.centre(), boundary.corners[k].position,
                     boundary.corners[(k + 1) % boundary.corners.size()].position});
    }
    return sum;
}

std::vector<RepairShell> find_repair_shells(RepairMesh& repair) {
    const std::vector<HalfEdge>& twins = repair.twins();
    std::vector<RepairShell> shells;
    for (std::vector<Index>& triangles : repair.shells().members()) {
        if (is_sheet(repair.mesh().triangles[triangles.front()])) continue;
        const VolumeAccumulator& totals = repair.shell_totals()[repair.shells().of[triangles.front()]];
        std::vector<HalfEdge> border;
        for (const Index t : triangles) {
            for (HalfEdge half = 3 * t; half < 3 * t + 3; ++half) {
                if (twins[half] == kNone) border.push_back(half);
            }
        }
        shells.push_back({std::move(triangles), boundaries_of(repair, border), totals});
    }
    return shells;
}

std::vector<Corners> corners_of(const Patch& patch) {
    std::vector<Corners> triangles;
    triangles.reserve(patch.size());
    for (const auto& [a, b, c] : patch) triangles.push_back({a.position, b.position, c.position});
    return triangles;
}

double area_of(const Patch& patch) {
    double area = 0.0;
    for (const auto& [a, b, c] : patch) area += area_of(Corners{a.position, b.position, c.position});
    return area;
}

void add_patch(const Patch& patch, RepairMesh& repair) {
    for (const PatchTriangle& triangle : patch) {
        const auto& [a, b, c] = triangle;
        if (a.position == b.position || b.position == c.position || c.position == a.position) continue;
        Mesh& mesh = repair.edit();
        const Index first = count_of(mesh.vertices);
        for (const auto& [position, source, uv_source] : triangle) {
            append_copy(repair.channels(), repair.channels(),
                        mesh.triangles[triangle_of(source)].corners[source % 3]);
            mesh.vertices.push_back(
                {position, glm::vec3(0.0F), vertex_at(mesh, uv_source).uv, vertex_at(mesh, source).color});
        }
        mesh.triangles.push_back({{first, first + 1, first + 2},
                                  mesh.triangles[triangle_of(triangle[0].uv_source)].material,
                                  flag::kPatch});
    }
}

Patch strips_between_near_boundaries(const Mesh& mesh, std::span<const RepairShell> shells) {
    const std::vector<LoopEdge> edges = list_boundary_edges(mesh, shells);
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

double greatest_enclosure(const Mesh& mesh, const RepairShell& shell) {
    constexpr std::size_t kSamples = 32;
    double greatest = 0.0;
    for (std::size_t k = 0; k < shell.triangles.size(); k += 1 + shell.triangles.size() / kSamples)
        greatest = std::max(greatest, winding_behind(mesh, shell, shell.triangles[k]));
    return greatest;
}

bool is_boxy(const Mesh& mesh, std::span<const Index> triangles) {
    constexpr double kSlack = 0.02;
    const Index largest =
        std::ranges::max(triangles, {}, [&](Index t) { return area_of(corners_of(mesh, t)); });
    const glm::dvec3 axis = normal_of(corners_of(mesh, largest));
    double balance = 0.0;
    for (const Index t : triangles) {
        const double cosine = std::abs(glm::dot(normal_of(corners_of(mesh, t)), axis));
        balance +=
            (cosine < kSlack || cosine > 1.0 - kSlack * kSlack ? 1.0 : -1.0) * area_of(corners_of(mesh, t));
    }
    return balance > 0.0;
}

void mark_margins_as_sheets(RepairMesh& repair, Margins which) {
    std::vector<bool> is_tested(repair.mesh().triangles.size());
    std::vector<Index> margins;
    for (const RepairShell& shell : find_repair_shells(repair)) {
        const VolumeAccumulator totals = shell.totals_with_cones();
        if (!shell.boundaries.empty() && totals.volume() > 0.0 && !totals.is_flat(repair.crack_width()))
            find_margin(repair, shell, which, is_tested, margins);
    }
    for (const Index t : margins) repair.edit().triangles[t].flags |= flag::kSheet;
}

}  // namespace kerf
