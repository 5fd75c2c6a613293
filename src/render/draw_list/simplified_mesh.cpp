#include "render/draw_list/simplified_mesh.hpp"

#include <meshoptimizer.h>
#include "library/geometry/mesh_utils.hpp"

namespace kerf {

Mesh simplified(const Mesh& mesh, float error) {
    Mesh coarse{mesh.vertices, {}};
    if (mesh.vertices.empty()) return coarse;
    const float* positions = &mesh.vertices.front().position.x;
    const float extent = meshopt_simplifyScale(positions, mesh.vertices.size(), sizeof(Vertex));
    // The faces of different cuts share no vertices, so a corner tells which cut a new triangle belongs to.
    std::vector<Triangle> beside(mesh.vertices.size());
    for (const Triangle& triangle : mesh.triangles) {
        for (const Index corner : triangle.corners) beside[corner] = triangle;
    }
    std::vector<Index> all_corners;
    for (auto& [material, corners] : submeshes(mesh)) {
        corners.resize(meshopt_simplify(corners.data(), corners.data(), corners.size(), positions,
                                        mesh.vertices.size(), sizeof(Vertex), 0, error / extent,
                                        meshopt_SimplifyLockBorder, nullptr));
        all_corners.insert(all_corners.end(), corners.begin(), corners.end());
        for (std::size_t k = 0; k < corners.size(); k += 3)
            coarse.triangles.emplace_back(beside[corners[k]]).material = material;
    }
    // The driver transforms every vertex between the first and the last that it meets, so unused ones must
    // go.
    coarse.vertices.resize(meshopt_optimizeVertexFetch(coarse.vertices.data(), all_corners.data(),
                                                       all_corners.size(), mesh.vertices.data(),
                                                       mesh.vertices.size(), sizeof(Vertex)));
    for (std::size_t k = 0; k < all_corners.size(); ++k)
        coarse.triangles[k / 3].corners[k % 3] = all_corners[k];
    return coarse;
}

}  // namespace kerf
