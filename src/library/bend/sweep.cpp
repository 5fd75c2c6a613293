// Sweeps a profile along a track. It is extruded while straight, with a ring of vertices at each station, and
// then bent like any mesh.
#include <algorithm>
#include <cmath>

#include "library/bend/sweep.hpp"
#include "library/polygon/triangulate.hpp"

namespace kerf {
namespace {

// The profile's points on a grid, on which each turn is exact.
struct GridProfile {
    std::vector<glm::dvec2> exact;
    std::vector<GridPoint> points;
    std::vector<Loop> loops;
};

int turn_sign(const GridPoint& a, const GridPoint& b, const GridPoint& c) {
    const std::int64_t area = orient2d(a, b, c);
    return static_cast<int>(area > 0) - static_cast<int>(area < 0);
}

// A point that repeats its neighbour is dropped, as is a last one that repeats the first.
GridProfile on_grid(const SweepProfile& profile) {
    constexpr double kGridSteps = 1 << 22;
    BoxOf<glm::dvec2> bounds;
    std::size_t count = 0;
    for (const std::vector<glm::dvec2>& outline : profile) {
        for (const glm::dvec2& point : outline) {
            if (!(glm::length(point) <= 1e12))
                throw Error("the profile has a number that is not finite, or is beyond 1e12");
            bounds.add(point);
        }
        count += outline.size();
    }
    if (count > kMaxProfilePoints)
        throw Error("a profile may have " + std::to_string(kMaxProfilePoints) + " points at most");
    if (count == 0 || max_component(bounds.size()) <= 0.0) throw Error("the profile has no area");
    GridProfile grid;
    for (const std::vector<glm::dvec2>& outline : profile) {
        Loop& loop = grid.loops.emplace_back();
        for (const glm::dvec2& point : outline) {
            const GridPoint place(
                glm::round((point - bounds.low) * (kGridSteps / max_component(bounds.size()))));
            if (!loop.empty() && place == grid.points.back()) continue;
            loop.push_back(count_of(grid.points));
            grid.points.push_back(place);
            grid.exact.push_back(point);
        }
        if (loop.size() > 1 && grid.points[loop[0]] == grid.points.back()) loop.pop_back();
        if (loop.size() < 3) throw Error("each outline of a profile needs three different points");
    }
    return grid;
}

std::vector<Segment> sides_in(const Loop& loop) {
    std::vector<Segment> sides(loop.size());
    for (std::size_t k = 0; k < loop.size(); ++k) sides[k] = {loop[k], loop[(k + 1) % loop.size()]};
    return sides;
}

void require_apart(const GridProfile& grid) {
    std::vector<Segment> sides;
    for (const Loop& loop : grid.loops) std::ranges::copy(sides_in(loop), std::back_inserter(sides));
    for (std::size_t i = 0; i < sides.size(); ++i) {
        const GridPoint a = grid.points[sides[i].from];
        const GridPoint b = grid.points[sides[i].to];
        for (const auto& [from, to] : std::span(sides).first(i)) {
            const GridPoint c = grid.points[from];
            const GridPoint d = grid.points[to];
            const GridPoint overlap =
                glm::min(glm::max(a, b), glm::max(c, d)) - glm::max(glm::min(a, b), glm::min(c, d));
            if (std::min(overlap.x, overlap.y) < 0) continue;
            // Neighbours share a corner, and meet in more than that only if one doubles back along the other.
            const bool are_neighbours = from == sides[i].to || to == sides[i].from;
            const bool are_in_line = turn_sign(a, b, c) == 0 && turn_sign(a, b, d) == 0;
            if (are_neighbours ? are_in_line && overlap != GridPoint(0)
                               : turn_sign(a, b, c) * turn_sign(a, b, d) <= 0 &&
                                     turn_sign(c, d, a) * turn_sign(c, d, b) <= 0)
                throw Error("the outlines of the profile cross or touch");
        }
    }
}

// Makes each outline run with the solid on its left. One that an odd number of others enclose is a hole.
void orient(GridProfile& grid) {
    for (Loop& loop : grid.loops) {
        const GridPoint p = grid.points[loop[0]];
        bool is_hole = false;
        for (const Loop& other : grid.loops) {
            for (const auto& [from, to] : &other == &loop ? std::vector<Segment>() : sides_in(other)) {
                const auto [low, high] =
                    std::minmax({grid.points[from], grid.points[to]},
                                [](const GridPoint& a, const GridPoint& b) { return a.y < b.y; });
                is_hole = is_hole != (low.y <= p.y && p.y < high.y && turn_sign(low, high, p) > 0);
            }
        }
        double area = 0.0;
        for (const auto& [from, to] : sides_in(loop))
            area += static_cast<double>(grid.points[from].x - grid.points[to].x) *
                    (grid.points[from].y + grid.points[to].y);
        if ((area < 0.0) != is_hole) std::ranges::reverse(loop);
    }
}

// Returns two vertices for each side of an outline, at z = 0.
std::vector<Vertex> ring_of(const GridProfile& grid, const Loop& loop) {
    constexpr double kSmoothCosine = 0.866;
    const std::vector<Segment> sides = sides_in(loop);
    const auto along = [&](std::size_t k) {
        return grid.exact[sides[k % sides.size()].to] - grid.exact[sides[k % sides.size()].from];
    };
    std::vector<Vertex> ring;
    double round = 0.0;
    for (std::size_t k = 0; k < sides.size(); ++k) {
        for (const bool is_end : {false, true}) {
            const glm::dvec2 own = glm::normalize(along(k));
            const glm::dvec2 other = glm::normalize(along(is_end ? k + 1 : k + sides.size() - 1));
            const glm::dvec2 way = glm::dot(own, other) > kSmoothCosine ? glm::normalize(own + other) : own;
            round += is_end ? glm::length(along(k)) : 0.0;
            ring.push_back({{grid.exact[is_end ? sides[k].to : sides[k].from], 0.0},
                            {way.y, -way.x, 0.0},
                            {round, 0.0}});
        }
    }
    return ring;
}

void add_wall(std::span<const Vertex> ring, std::span<const double> stops, Mesh& mesh) {
    const auto size = static_cast<Index>(ring.size());
    for (const double& z : stops) {
        const Index first = count_of(mesh.vertices);
        for (Vertex vertex : ring) {
            vertex.position.z = vertex.uv.y = static_cast<float>(z);
            mesh.vertices.push_back(vertex);
        }
        for (Index v = first; &z != stops.data() && v < first + size; v += 2)
            mesh.triangles.insert(mesh.triangles.end(),
                                  {{{v - size, v - size + 1, v + 1}}, {{v - size, v + 1, v}}});
    }
}

void add_end_faces(const GridProfile& grid, double length, Mesh& mesh) {
    const Triangulation filled = triangulate(grid.points, grid.loops, 1);
    for (const bool is_front : {false, true}) {
        const Index first = count_of(mesh.vertices);
        for (const glm::dvec2& point : grid.exact)
            mesh.vertices.push_back(
                {{point, is_front ? length : 0.0}, {0.0F, 0.0F, is_front ? 1.0F : -1.0F}, point});
        for (const Ear& ear : filled.ears) {
            const auto [a, b, c] = ear.points;
            mesh.triangles.push_back({{first + a, first + (is_front ? b : c), first + (is_front ? c : b)}});
        }
    }
}

}  // namespace

Box bounds_of(const SweepProfile& profile) {
    Box bounds;
    for (const glm::dvec2& point : on_grid(profile).exact) bounds.add(glm::vec3(point, 0.0F));
    return bounds;
}

Mesh extrude(const SweepProfile& profile, std::span<const double> stops, bool has_ends,
             std::size_t most_triangles) {
    GridProfile grid = on_grid(profile);
    require_apart(grid);
    orient(grid);
    check_triangle_limit(2.0 * static_cast<double>(grid.points.size()) * static_cast<double>(stops.size()),
                         most_triangles);
    Mesh mesh;
    for (const Loop& loop : grid.loops) add_wall(ring_of(grid, loop), stops, mesh);
    if (has_ends) add_end_faces(grid, stops.back(), mesh);
    return mesh;
}

BendPlan plan_sweep(const SweepProfile& profile, const Track& track, const SweepOptions& options,
                    const glm::dvec2& offset) {
    const double share = options.to - options.from;
    const bool may_wrap = track.closed && share <= 1.0 && std::abs(options.from) <= 1.0;
    if (!(share > 0.0 && (may_wrap || (options.from >= 0.0 && options.to <= 1.0))))
        throw Error("from and to must be fractions of the track's length, with from before to");
    const BendOptions placed{
        .t = options.from, .offset = offset, .adaptive = true, .tolerance = options.tolerance};
    const Box section = bounds_of(profile);
    const Box extent{section.low + glm::vec3(offset, 0.0F), section.high + glm::vec3(offset, 0.0F)};
    const Path path(track, extent);
    const double length = share * path.length();
    std::vector<double> stops{0.0};
    choose_stations(path, extent, placed, shift_of(path, placed).z).split(0.0, length, kMaxTriangles, stops);
    stops.push_back(length);
    return {extrude(profile, stops, !track.closed || share < 1.0, kMaxTriangles), track, placed};
}

BendResult sweep(const SweepProfile& profile, const Track& track, const SweepOptions& options) {
    return plan_sweep(profile, track, options).bend();
}

}  // namespace kerf
