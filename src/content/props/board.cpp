#include "content/props/board.hpp"

#include <cmath>
#include <glm/gtc/matrix_transform.hpp>

#include "content/props/primitives.hpp"
#include "kerf/shape.hpp"

namespace kerf {
namespace {

// Returns the noise at each of a row's points, stretched so that its features are `size` apart.
std::vector<float> noise_along(std::vector<glm::vec3> row, const glm::vec3& size) {
    for (glm::vec3& point : row) point /= size;
    return smooth_noise(row);
}

// The wood is strips of oak glued side by side, each from its own place in a trunk. Alpha holds the fibres
// alone. Lengths are in millimetres.
void paint_wood_row(Image& image, int y, float pixel) {
    constexpr float kStrip = 73.4F;
    const float across = static_cast<float>(y) * pixel;
    const float strip = std::floor(across / kStrip);
    const float joint = glm::smoothstep(0.9F, 0.0F, std::abs(std::remainder(across, kStrip)));
    std::vector<glm::vec3> row(static_cast<std::size_t>(image.width));
    for (std::size_t x = 0; x < row.size(); ++x)
        row[x] = {static_cast<float>(x) * pixel + 311.0F * strip, across, 37.0F * strip};
    const std::vector<float> sway = noise_along(row, {300, 48, 9});
    const std::vector<float> ripple = noise_along(row, {34, 6, 9});
    const std::vector<float> fibre = noise_along(row, {16.0F, 0.7F, 1.0F});
    const std::vector<float> streak = noise_along(row, {120.0F, 3.1F, 1.0F});
    const std::vector<float> wear = noise_along(row, {70.0F, 45.0F, 1e3F});
    for (glm::vec3& point : row) point = {1.7F * strip, 0.5F, point.x / 900.0F};
    const std::vector<float> shade = smooth_noise(row);
    for (std::size_t x = 0; x < row.size(); ++x) {
        // Good years and bad ones make the rings uneven.
        const float years = across / 6.0F + 8.0F * sway[x] + 0.4F * ripple[x];
        const float ring =
            glm::fract(years + 0.45F * std::sin(1.3F * years) + 0.9F * std::sin(0.47F * years));
        const float late = ring * ring * ring * glm::smoothstep(1.0F, 0.88F, ring);
        const glm::vec3 tone = glm::mix(rgb(0xCDA87A), rgb(0xA67C50), 0.6F * shade[x] + 0.4F * wear[x]);
        const float dark = late * (0.2F + 0.6F * fibre[x]) + 0.16F * fibre[x] * fibre[x] +
                           0.3F * streak[x] * streak[x] + 0.3F * joint;
        image.at(static_cast<int>(x), y) = to_bytes({glm::mix(tone, rgb(0x6C4728), dark), fibre[x]});
    }
}

}  // namespace

Box peg_at(const glm::dvec2& place) {
    return Box{{place.x, 0.007, place.y}, {place.x, 0.12, place.y}}.expanded(0.007F);
}

double ground_height_at(const glm::dvec3& point) {
    const glm::vec3 below(point.x, 0.0, point.z);
    return kBoard.contains({below, below}) ? static_cast<double>(kBoardTop) : 0.0;
}

Model make_board() {
    constexpr float kPixelsPerMetre = 1400.0F;
    const glm::vec2 size(kBoard.size().x, kBoard.size().z);
    Image image(static_cast<int>(size.x * kPixelsPerMetre), static_cast<int>(size.y * kPixelsPerMetre));
    for (int y = 0; y < image.height; ++y) paint_wood_row(image, y, 1000.0F / kPixelsPerMetre);
    Model board{prepare(rounded_slab(kBoard, 0.022F)).mesh(), {}, {}};
    for (Vertex& vertex : board.mesh.vertices) {
        // The grain runs on down the sides.
        const glm::vec3 at = vertex.position - kBoard.low;
        vertex.uv =
            glm::vec2(at.x, at.z + (vertex.normal.y > 0.5F ? 0.0F : (at.y - kBoardTop) * vertex.normal.z)) /
            size;
    }
    board.materials.skin = {
        {"wood", glm::vec3(1.0F), {std::make_shared<const Image>(std::move(image))}, 0.0F}};
    return board;
}

Model make_peg() {
    return {prepare(rounded_slab(peg_at(glm::dvec2(0.0)), 0.006F)).mesh(),
            {{{"wood", to_linear(rgb(0x8E5C30))}}},
            {}};
}

}  // namespace kerf
