#include "content/props/board.hpp"

#include <cmath>
#include <glm/gtc/matrix_transform.hpp>

#include "content/props/primitives.hpp"
#include "kerf/shape.hpp"

namespace kerf {
namespace {

// The wood is strips of maple glued side by side, each from its own place in a trunk.
glm::vec3 wood_at(const glm::vec2& millimetres) {
    constexpr float kStrip = 73.4F;
    const float strip = std::floor(millimetres.y / kStrip);
    const glm::vec3 at(millimetres.x + 311.0F * strip, millimetres.y, 37.0F * strip);
    const float rings = at.y / 7.0F + 7.0F * smooth_noise(at / glm::vec3(330, 55, 9)) +
                        0.5F * smooth_noise(at / glm::vec3(40, 9, 9));
    const float late =
        std::pow(rings - std::floor(rings), 3.0F) * glm::smoothstep(1.0F, 0.85F, rings - std::floor(rings));
    const float fibre = smooth_noise(at / glm::vec3(16.0F, 0.7F, 1.0F));
    const float joint = glm::smoothstep(0.9F, 0.0F, std::abs(std::remainder(millimetres.y, kStrip)));
    const glm::vec3 tone =
        glm::mix(rgb(0xDDB583), rgb(0xC08F5A), smooth_noise({1.7F * strip, 0.5F, at.x / 900.0F}));
    return glm::mix(tone, rgb(0x8E5C30), 0.42F * late + 0.2F * fibre * fibre + 0.3F * joint);
}

std::vector<glm::vec2> rounded_rectangle(const glm::vec2& half, float radius) {
    constexpr int kPerCorner = 8;
    std::vector<glm::vec2> outline;
    for (int corner = 0; corner < 4; ++corner) {
        const glm::vec2 centre = (half - radius) * glm::vec2(corner % 3 == 0 ? 1 : -1, corner < 2 ? 1 : -1);
        for (int k = 0; k <= kPerCorner; ++k) {
            const float angle =
                glm::radians(90.0F * (static_cast<float>(corner) + static_cast<float>(k) / kPerCorner));
            outline.push_back(centre + radius * glm::vec2(std::cos(angle), std::sin(angle)));
        }
    }
    return outline;
}

Mesh upright_slab(const Box& box, float radius) {
    Mesh mesh =
        prism(rounded_rectangle(glm::vec2(box.size().x, box.size().z) / 2.0F, radius), box.low.y, box.high.y);
    transform(mesh, glm::rotate(glm::dmat4(1.0), glm::radians(-90.0), {1, 0, 0}));
    return prepare(std::move(mesh)).mesh();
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
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x)
            image.at(x, y) = to_bytes({wood_at(glm::vec2(x, y) * 1000.0F / kPixelsPerMetre), 1.0F});
    }
    Model board{upright_slab(kBoard, 0.022F), {}, {}};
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
    return {upright_slab(peg_at(glm::dvec2(0.0)), 0.006F), {{{"wood", to_linear(rgb(0x8E5C30))}}}, {}};
}

}  // namespace kerf
