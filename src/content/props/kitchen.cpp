#include "content/props/kitchen.hpp"

#include "content/materials/solid_baker.hpp"

namespace kerf {
namespace {

// The rectangle spans the kitchen's width, and reaches from `start` to `start + along`. Its texture is `size`
// large.
Model textured_rectangle(const glm::vec3& start, const glm::vec3& along, Image image, const glm::vec2& size,
                         int wrap) {
    const glm::vec3 normal = glm::normalize(glm::cross(glm::vec3(1, 0, 0), along));
    Model model;
    for (const glm::vec2& corner : {glm::vec2(-1, 0), {1, 0}, {1, 1}, {-1, 1}}) {
        const glm::vec3 position = start + glm::vec3(corner.x * kKitchenReach, 0, 0) + corner.y * along;
        model.mesh.vertices.push_back(
            {position, normal,
             glm::vec2(position.x, position.y - position.z) / size + glm::vec2(0.5F, normal.y / 2.0F)});
    }
    model.mesh.triangles = {{{0, 1, 2}}, {{0, 2, 3}}};
    model.materials.skin = {
        {"",
         glm::vec3(1.0F),
         {.image = std::make_shared<const Image>(std::move(image)), .sampler = {wrap, wrap}}}};
    return model;
}

std::vector<float> noise_of_row(int y, int width, float size, float seed) {
    std::vector<glm::vec3> row(static_cast<std::size_t>(width));
    for (int x = 0; glm::vec3 & point : row) point = glm::vec3(x++, y, 0) / size + seed;
    return smooth_noise(row);
}

// Marble's veins are the places where a stirred slope passes whole numbers.
void paint_marble_row(Image& image, int y) {
    const std::vector<float> broad = noise_of_row(y, image.width, 150.0F, 3.0F);
    const std::vector<float> medium = noise_of_row(y, image.width, 34.0F, 7.0F);
    const std::vector<float> fine = noise_of_row(y, image.width, 7.0F, 11.0F);
    for (std::size_t x = 0; x < broad.size(); ++x) {
        const float slope = (static_cast<float>(x) + 1.7F * static_cast<float>(y)) / 210.0F +
                            1.9F * broad[x] + 0.42F * medium[x] + 0.11F * fine[x];
        const auto vein = [&](float times, float sharpness) {
            return 1.0F / (1.0F + sharpness * std::abs(glm::fract(times * slope) - 0.5F));
        };
        const float dark = 0.6F * vein(1.0F, 22.0F) * broad[x] * (0.4F + fine[x]) +
                           0.3F * vein(2.7F, 26.0F) * medium[x] * fine[x] + 0.1F * medium[x];
        image.at(static_cast<int>(x), y) = to_bytes({glm::mix(rgb(0xF1EEE9), rgb(0x97938F), dark), 1.0F});
    }
}

// The tiles are glazed by hand, so each has a shade of its own.
void paint_tile_row(Image& image, int y) {
    constexpr glm::vec2 kTile(160.0F, 64.0F);
    const float row = std::floor(static_cast<float>(y) / kTile.y);
    const std::vector<float> cloud = noise_of_row(y, image.width, 30.0F, 5.0F * row);
    for (int x = 0; x < image.width; ++x) {
        const glm::vec2 place =
            (glm::vec2(x, y) + 0.5F) / kTile + glm::vec2(0.5F * glm::mod(row, 2.0F), 0.0F);
        const glm::vec2 margin = (0.5F - glm::abs(glm::fract(place) - 0.5F)) * kTile;
        const float inside = 5.0F - glm::length(glm::max(5.0F - margin, 0.0F));
        const float shade =
            hash_of({glm::mod(std::floor(place.x), static_cast<float>(image.width) / kTile.x), row, 0.0F},
                    1.0F)
                .x;
        const float wave = cloud[static_cast<std::size_t>(x)];
        const glm::vec3 glaze =
            glm::mix(rgb(0x5F948C), rgb(0x9CC2B6),
                     0.55F * shade + 0.3F * wave + 0.3F * glm::smoothstep(5.0F, 2.0F, inside));
        // Light comes from above, so the groove is dark under each tile.
        const float groove = glm::smoothstep(3.0F, 1.2F, inside) * glm::smoothstep(0.3F, 1.3F, inside) *
                             (glm::fract(place.y) < 0.1F ? 0.4F : 0.12F);
        const glm::vec3 color =
            glm::mix(rgb(0xDDD9CE), glaze, glm::smoothstep(0.7F, 1.7F, inside)) * (1.0F - groove);
        image.at(x, y) = to_bytes({color, 1.0F});
    }
}

}  // namespace

Model make_counter() {
    Image image(768, 512);
    for (int y = 0; y < image.height; ++y) paint_marble_row(image, y);
    return textured_rectangle({0, 0, kKitchenReach}, {0, 0, -2.0F * kKitchenReach}, std::move(image),
                              {1.9F, 1.27F}, TextureSampler::kMirroredRepeat);
}

Model make_wall() {
    Image image(640, 384);
    for (int y = 0; y < image.height; ++y) paint_tile_row(image, y);
    return textured_rectangle(glm::vec3(0.0F), {0, kKitchenReach, 0}, std::move(image), {0.75F, 0.45F},
                              TextureSampler::kRepeat);
}

}  // namespace kerf
