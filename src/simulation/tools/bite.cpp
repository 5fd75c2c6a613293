#include "simulation/tools/bite.hpp"

#include <glm/gtc/constants.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include "simulation/scene/ray_cast.hpp"
#include "simulation/tools/take_out.hpp"

namespace kerf {
namespace {

// The teeth stand in a row along x, and each sweeps an arc round it. The upper and the lower ones meet at -z,
// where they leave a ridge.
glm::vec3 point_of_mouth(double x, double angle) {
    const double teeth = glm::mix(4.0, 3.0, glm::smoothstep(-0.2, 0.2, std::sin(angle)));
    const auto tooth = [&](double count) {
        return std::pow(std::abs(std::sin(glm::pi<double>() * count * x)), 0.55);
    };
    const double ridge = std::exp(-30.0 * (1.0 - std::cos(angle)));
    const double radius =
        std::sqrt(1.0 - x * x) * (0.86 + 0.14 * glm::mix(tooth(3.0), tooth(4.0), teeth - 3.0) - 0.14 * ridge);
    return {x, 0.85 * radius * std::sin(angle), -0.75 * radius * std::cos(angle)};
}

Shape make_mouth() {
    constexpr Index kColumns = 48;
    constexpr Index kRows = 26;
    Mesh mesh;
    for (Index column = 0; column <= kColumns; ++column) {
        for (Index row = 0; row < kRows; ++row) {
            const Index here = count_of(mesh.vertices);
            const Index next = here - row + (row + 1) % kRows;
            mesh.vertices.push_back(
                {point_of_mouth(2.0 * column / kColumns - 1.0, glm::two_pi<double>() * row / kRows)});
            if (column > 0)
                mesh.triangles.insert(mesh.triangles.end(),
                                      {{{here - kRows, next - kRows, next}}, {{here - kRows, next, here}}});
        }
    }
    return prepare(std::move(mesh), {}, {.make_uvs = false});
}

}  // namespace

void bite_in_scene(Scene& scene, const ViewPoint& at, double radius) {
    const Ray ray = scene.camera.ray(at);
    const std::optional<BodyHit> hit = hit_body(ray, scene.bodies.all());
    if (!hit) return;
    const glm::dmat4 placed = glm::translate(glm::dmat4(1.0), ray.at(hit->distance + 0.15 * radius)) *
                              glm::dmat4(radius * scene.camera.axes());
    if (const std::optional<Index> rest = take_out(scene, *hit->body, make_mouth(), placed, -ray.direction))
        refit_collider(scene, *rest);
}

}  // namespace kerf
