#include <cstdio>
#include <kerf/cut.hpp>
#include <kerf/measure.hpp>

int main() {
    const std::vector<glm::vec3> positions{{0, 0, 0}, {6, 0, 0}, {0, 6, 0}, {0, 0, 6}};
    const std::vector<std::uint32_t> indices{0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    const kerf::Shape shape = kerf::prepare(kerf::make_mesh(positions, indices));  // Once per model.

    for (const kerf::Piece& piece : kerf::cut(shape, {{0, 1, 0}, 3.0}).pieces) {  // The plane y = 3.
        const kerf::Mesh& mesh = piece.shape.mesh();  // Draw mesh.vertices with index_array(mesh).
        std::printf("%zu triangles, volume %g\n", mesh.triangles.size(),
                    kerf::mass_properties(piece.shape).volume);
    }
}
