// Closes the cracks that a cut leaves between the two sides of a sheet.
#include <algorithm>
#include <map>

#include "library/pieces/parts.hpp"

namespace kerf {
namespace {

// Maps an edge's two points to the vertex at which it starts. A point is a position, and so may be several
// vertices.
using OpenEdges = std::multimap<std::pair<Index, Index>, Index>;

// Returns the edges between new vertices against which no other edge runs.
OpenEdges find_open_edges(const Mesh& mesh, std::size_t first_new_triangle, std::size_t first_new_vertex) {
    IndexMap<3> points;
    OpenEdges edges;
    for (const Triangle& triangle : std::span(mesh.triangles).subspan(first_new_triangle)) {
        for (Index k = 0; k < 3; ++k) {
            const Index start = triangle.corners[k];
            const Index end = triangle.corners[next_corner(k)];
            if (std::min(start, end) < first_new_vertex) continue;
            const Index from = points.intern(position_key(mesh.vertices[start].position));
            const Index to = points.intern(position_key(mesh.vertices[end].position));
            if (const auto reverse = edges.find({to, from}); reverse != edges.end()) {
                edges.erase(reverse);
            } else if (from != to) {
                edges.insert({{from, to}, start});
            }
        }
    }
    return edges;
}

// Takes one loop out of the edges, and returns its vertices. The result is empty if the edges lead to a dead
// end.
std::vector<Index> take_loop(OpenEdges& edges) {
    std::vector<Index> loop;
    const Index first = edges.begin()->first.first;
    for (Index point = first; loop.empty() || point != first;) {
        const auto edge = edges.lower_bound({point, 0});
        if (edge == edges.end() || edge->first.first != point) return {};
        loop.push_back(edge->second);
        point = edge->first.second;
        edges.erase(edge);
    }
    return loop;
}

bool is_sliver(const Corners& corners, double width) {
    const double length = glm::distance(corners[0], corners[1]) + glm::distance(corners[1], corners[2]);
    return glm::length(area_vector(corners)) <= width * length;
}

// Clips ears that have no area from the loop, and tells whether that has used it up.
bool fill_crack(std::vector<Index> loop, const Mesh& mesh, double width, std::vector<Triangle>& slivers) {
    Triangle sliver{{}, mesh.triangles.back().material, flag::kSheet};
    for (std::size_t before = 0; loop.size() > 2 && loop.size() != std::exchange(before, loop.size());) {
        std::vector<Index> rest{loop[0]};
        for (std::size_t k = 1; k < loop.size(); ++k) {
            sliver.corners = {loop[(k + 1) % loop.size()], loop[k], rest.back()};
            if (sliver.corners[0] != rest.back() && is_sliver(corners_of(mesh, sliver), width)) {
                slivers.push_back(sliver);
            } else {
                rest.push_back(loop[k]);
            }
        }
        // The first vertex moves to the end, so that the next round tries its ear too.
        std::rotate(rest.begin(), rest.begin() + 1, rest.end());
        loop = std::move(rest);
    }
    return loop.size() <= 2;
}

}  // namespace

void seal_sheet(Mesh& mesh, std::size_t first_new_triangle, std::size_t first_new_vertex, double tolerance) {
    // A cut that grazes the sheet magnifies the rounding between its sides, so a crack can be many tolerances
    // wide.
    constexpr double kWidestCrack = 256.0;
    OpenEdges edges = find_open_edges(mesh, first_new_triangle, first_new_vertex);
    std::vector<Triangle> slivers;
    while (!edges.empty()) {
        std::vector<Index> loop = take_loop(edges);
        if (loop.empty() || !fill_crack(std::move(loop), mesh, kWidestCrack * tolerance, slivers)) return;
    }
    mesh.triangles.insert(mesh.triangles.end(), slivers.begin(), slivers.end());
}

}  // namespace kerf
