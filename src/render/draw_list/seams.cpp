#include "render/draw_list/seams.hpp"

#include "library/geometry/index_map.hpp"
#include "simulation/tools/carve.hpp"

namespace kerf {
namespace {

// Returns the edges at which the walls of the latest cuts meet an older surface.
std::vector<std::array<glm::vec3, 2>> rims_of(const Shape& shape, std::size_t cuts) {
    const Mesh& mesh = shape.mesh();
    const auto is_wall = [&](const Triangle& triangle) {
        for (std::size_t back = 0; back < std::min(cuts, shape.cut_count()); ++back) {
            if (is_from_cut(triangle, shape.cut_count() - back)) return true;
        }
        return false;
    };
    IndexMap<3> points;
    IndexMap<2> wall_edges;
    const auto point_of = [&](Index vertex) {
        return points.intern(position_key(mesh.vertices[vertex].position));
    };
    std::vector<std::array<glm::vec3, 2>> rims;
    for (const bool walls : {true, false}) {
        for (const Triangle& triangle : mesh.triangles) {
            for (Index k = 0; k < 3 && is_wall(triangle) == walls; ++k) {
                const Index from = triangle.corners[k];
                const Index to = triangle.corners[next_corner(k)];
                const IndexMap<2>::Key edge{point_of(from), point_of(to)};
                if (walls) wall_edges.insert(edge, k);
                if (!walls && wall_edges.find({edge[1], edge[0]}) != kNone)
                    rims.push_back({mesh.vertices[from].position, mesh.vertices[to].position});
            }
        }
    }
    return rims;
}

}  // namespace

// A dark line with a pale edge can be seen on any skin and any flesh.
void Seams::add(std::span<const Body> bodies, double alpha, DrawList& draw_list) {
    constexpr std::size_t kMostEdges = 20'000;
    std::map<std::shared_ptr<const Mesh>, Edges> earlier = std::exchange(edges_, {});
    std::vector<Guide> lines;
    for (const Body& body : bodies) {
        if (lines.size() > kMostEdges || (body.slits.empty() && !is_interlocked(body, bodies))) continue;
        const std::shared_ptr<const Mesh> mesh = body.shape.shared_mesh();
        Edges& edges = edges_[mesh] = earlier.contains(mesh)
                                          ? std::move(earlier[mesh])
                                          : rims_of(body.shape, std::max(body.slits.size(), std::size_t{1}));
        const glm::mat4 to_world = body.pose_at(alpha).matrix() * body.model_to_body;
        for (const auto& [from, to] : edges)
            lines.push_back({to_world * glm::vec4(from, 1.0F),
                             to_world * glm::vec4(to, 1.0F),
                             {1.0F, 0.96F, 0.84F, 0.6F},
                             3.6F});
    }
    append_range(draw_list.guides, std::span<const Guide>(lines));
    for (const Guide& line : lines)
        draw_list.guides.push_back({line.from, line.to, {0.2F, 0.06F, 0.03F, 0.9F}, 1.8F});
}

}  // namespace kerf
