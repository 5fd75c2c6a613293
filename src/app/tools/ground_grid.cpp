#include "app/tools/ground_grid.hpp"

#include <cmath>
#include "app/tools/axis_gizmo.hpp"

namespace kerf {
namespace {

constexpr double kCellsFromMiddle = 36.0;

// Adds the line along `axis` that is `number` cells from the origin. It fades out towards a circle round the
// target.
void add_grid_line(int axis, double number, DrawList& draw_list) {
    const int other = 2 - axis;
    const double step = grid_step(draw_list.camera);
    const double offset = (number - draw_list.camera.target[other] / step) / kCellsFromMiddle;
    if (std::abs(offset) >= 1.0) return;
    const bool is_major = std::fmod(number, 5.0) == 0.0;
    glm::vec4 color = number == 0.0 ? palette::faint(kAxisColors[static_cast<std::size_t>(axis)], 0.8F)
                                    : palette::faint(palette::kInk, is_major ? 0.5F : 0.25F);
    color.a *= static_cast<float>(1.0 - std::abs(offset));
    glm::dvec3 middle = draw_list.camera.target * glm::dvec3(1.0, 0.0, 1.0);
    middle[other] = number * step;
    const glm::dvec3 half = glm::dmat3(kCellsFromMiddle * step * std::sqrt(1.0 - offset * offset))[axis];
    for (const glm::dvec3& end : {middle - half, middle + half})
        draw_list.guides.push_back(
            {.from = middle, .to = end, .color = color, .width = 1.1F, .at_end = 0.0F});
}

}  // namespace

double grid_step(const Camera& camera) {
    constexpr double kUsualStep = 0.05;
    constexpr double kNearestUsualDistance = 0.6;
    return kUsualStep * std::pow(10.0, std::floor(std::log10(camera.distance / kNearestUsualDistance)));
}

void add_ground_grid(DrawList& draw_list) {
    for (const int axis : {0, 2}) {
        const double first =
            std::floor(draw_list.camera.target[2 - axis] / grid_step(draw_list.camera) - kCellsFromMiddle);
        for (int k = 0; k <= 2 * static_cast<int>(kCellsFromMiddle); ++k)
            add_grid_line(axis, first + k, draw_list);
    }
}

}  // namespace kerf
