#include "polygon/triangulate.hpp"

#include <numeric>

#include "polygon/bridges.hpp"
#include "polygon/ears.hpp"
#include "polygon/nesting.hpp"
#include "polygon/rings.hpp"

namespace kerf {

Triangulation triangulate(std::span<const GridPoint> points, const std::vector<Loop>& loops,
                          std::int64_t tolerance) {
    Rings rings(points, loops, tolerance);
    Triangulation result;
    result.outer_of = nest(rings);

    std::vector<std::vector<Index>> holes(loops.size());
    for (Index loop = 0; loop < loops.size(); ++loop) {
        if (result.outer_of[loop] != loop) holes[result.outer_of[loop]].push_back(loop);
    }
    for (Index loop = 0; loop < loops.size(); ++loop) {
        if (result.outer_of[loop] != loop || rings.start(loop) == kNone) continue;
        // A hole in nothing comes from a surface that passes through itself. It must be closed too.
        if (rings.area(loop) < 0.0) rings.mirror(loop);
        bridge_holes(rings, loop, holes[loop]);
        result.forced += clip_ears(rings, rings.start(loop));
    }
    result.ears = std::move(rings).ears();
    return result;
}

glm::dvec3 polygon_area_vector(std::span<const glm::vec3> corners) {
    glm::dvec3 sum(0.0);
    for (std::size_t k = 2; k < corners.size(); ++k)
        sum += area_vector({corners[0], corners[k - 1], corners[k]});
    return sum;
}

std::vector<Ear> triangulate_polygon(std::span<const glm::vec3> corners) {
    if (corners.size() < 3) return {};
    Box bounds;
    for (const glm::vec3& corner : corners) bounds.add(corner);
    const Projection project(polygon_area_vector(corners), bounds.reach());
    std::vector<GridPoint> points;
    points.reserve(corners.size());
    for (const glm::vec3& corner : corners) points.push_back(project(corner));
    std::vector<Loop> loops(1, Loop(corners.size()));
    std::iota(loops[0].begin(), loops[0].end(), Index{0});
    return triangulate(points, loops, project.tolerance()).ears;
}

}  // namespace kerf
