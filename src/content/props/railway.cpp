#include "content/props/railway.hpp"

#include "content/materials/solid_baker.hpp"
#include "content/materials/solid_texture.hpp"
#include "content/props/primitives.hpp"

namespace kerf {
namespace {

// All lengths in this file are in millimetres.
constexpr float kHalfGauge = 27.0F;

enum TrainMaterial : std::uint16_t { kIron, kGreenPaint, kRedPaint, kBrass, kPlanks, kCream };

// Returns a solid that is turned about the z axis.
Mesh along_z(const std::vector<glm::vec2>& profile, const glm::dvec3& start, std::uint16_t material) {
    return placed(revolved(profile, 16, material), start, 90.0);
}

void add_axle(float z, float radius, std::uint16_t material, Mesh& mesh) {
    const std::vector<glm::vec2> wheel{{0, -5}, {radius, -5}, {radius, 3}, {0, 4.5F}};
    for (const double side : {-1.0, 1.0})
        append(mesh, placed(revolved(wheel, 14, material),
                            {side * static_cast<double>(kHalfGauge), radius, z}, -90.0 * side, {0, 0, 1}));
}

void add_wagon(const Box& load_in_metres, std::uint16_t material, Mesh& mesh) {
    constexpr float kWall = 4.0F;
    constexpr float kTop = 50.0F;
    const glm::vec3 low = 1000.0F * load_in_metres.low;
    const glm::vec3 high(-low.x, kTop, 1000.0F * load_in_metres.high.z);
    append(mesh, block({{low.x - 2.0F, 21, low.z - 2.0F}, {high.x + 2.0F, low.y, high.z + 2.0F}}, kPlanks));
    append(mesh, block({{-24, 9, low.z + 10.0F}, {24, 22, high.z - 10.0F}}, kIron));
    append(mesh, block({{-4, 14, high.z - 12.0F}, {4, 19, high.z + 30.0F}}, kIron));
    for (const float x : {low.x - kWall, high.x}) {
        append(mesh, block({{x, 23, low.z - kWall}, {x + kWall, kTop, high.z + kWall}}, material));
        for (const float t : {0.06F, 0.5F, 0.94F}) {
            const float z = glm::mix(low.z, high.z, t);
            append(mesh, block({{x - 0.8F, 22, z - 2.0F}, {x + kWall + 0.8F, kTop + 0.8F, z + 2.0F}}, kIron));
        }
    }
    for (const float z : {low.z - kWall + 0.3F, high.z})
        append(mesh,
               block({{low.x - 1.0F, 23.5F, z}, {high.x + 1.0F, kTop - 0.3F, z + kWall - 0.3F}}, material));
    for (const float t : {0.22F, 0.78F}) add_axle(glm::mix(low.z, high.z, t), 10.0F, kIron, mesh);
}

Mesh make_engine() {
    Mesh mesh = block({{-24, 10, 0}, {24, 29, 132}}, kIron);
    append(mesh, block({{-35, 28, -2}, {35, 32, 134}}, kRedPaint));
    append(mesh, block({{-31, 31, 2}, {31, 62, 46}}, kGreenPaint));
    for (const float x : {-30.5F, 25.5F}) {
        for (const float z : {2.5F, 40.5F})
            append(mesh, block({{x, 61, z}, {x + 5.0F, 82, z + 5.0F}}, kGreenPaint));
    }
    const std::vector<glm::vec2> roof{{-35, 80},  {35, 80},  {35, 82}, {19, 87},
                                      {0, 88.5F}, {-19, 87}, {-35, 82}};
    append(mesh, prism(roof, -3.0F, 51.0F, kCream));
    append(mesh, along_z({{0, 0}, {21, 0}, {21, 62}, {0, 62}}, {0, 51, 44}, kGreenPaint));
    append(mesh, along_z({{0, 0}, {22, 0}, {22, 21}, {14, 25}, {0, 27}}, {0, 51, 105}, kIron));
    for (const double z : {58.0, 96.0})
        append(mesh, along_z({{0, 0}, {21.8F, 0}, {21.8F, 2.5F}, {0, 2.5F}}, {0, 51, z}, kBrass));
    const std::vector<glm::vec2> chimney{{0, 0},     {7, 0},  {6.5F, 20}, {9.5F, 26},
                                         {9.5F, 29}, {5, 29}, {0, 22}};
    const std::vector<glm::vec2> dome{{0, 0}, {10, 0}, {9, 10}, {7, 14}, {3.5F, 16.5F}, {0, 17}};
    append(mesh, placed(revolved(chimney, 14, kIron), {0, 68, 116}));
    append(mesh, placed(revolved(dome, 14, kBrass), {0, 68, 78}));
    for (const float z : {32.0F, 66.0F, 100.0F}) add_axle(z, 13.5F, kRedPaint, mesh);
    return mesh;
}

enum RailwayMaterial : std::uint16_t { kGravel, kTimber, kRailSteel };

Image make_gravel() {
    constexpr int kSide = 128;
    const SolidTexture stones{{{.color = {rgb(0x4E4840)}},
                               {.pattern = Pattern::Cells,
                                .color = {rgb(0xB3AA9B)},
                                .bump = 1.0F,
                                .size = glm::vec3(5.0F),
                                .level = {0.0F, 0.3F},
                                .jitter = 1.0F},
                               {.pattern = Pattern::Cells,
                                .color = {rgb(0x6B6055)},
                                .size = glm::vec3(5.0F),
                                .level = {0.0F, 0.1F},
                                .jitter = 1.0F,
                                .share = 0.7F}}};
    std::vector<SolidPoint> points;
    for (int y = 0; y < kSide; ++y) {
        for (int x = 0; x < kSide; ++x) points.push_back({{x, y, 0}});
    }
    Image image(kSide, kSide);
    for (std::size_t k = 0; const SolidSample& sample : sample_solid(stones, points, 1.0F))
        image.pixels[k++] = to_bytes({sample.srgb, sample.bump});
    return image;
}

// Adds the sides of an open section, which runs from right to left, between two places along z. Each side is
// flat.
void add_strip(std::span<const glm::vec2> section, const glm::vec2& ends, std::uint16_t material,
               Mesh& mesh) {
    constexpr float kTextureWidth = 60.0F;
    for (std::size_t k = 0; k + 1 < section.size(); ++k) {
        const glm::vec2 edge = glm::normalize(section[k + 1] - section[k]);
        const Index first = count_of(mesh.vertices);
        for (const float z : {ends.x, ends.y}) {
            for (const glm::vec2& point : section.subspan(k, 2))
                mesh.vertices.push_back({0.001F * glm::vec3(point, z),
                                         {edge.y, -edge.x, 0.0F},
                                         glm::vec2(point.x, z) / kTextureWidth});
        }
        mesh.triangles.insert(mesh.triangles.end(), {{{first, first + 1, first + 3}, material},
                                                     {{first, first + 3, first + 2}, material}});
    }
}

}  // namespace

Model make_train() {
    Mesh mesh = placed(make_engine(), {0, 0, 288});
    add_wagon(kWagonLoads[0], kRedPaint, mesh);
    add_wagon(kWagonLoads[1], kCream, mesh);
    Model train =
        model_in_metres(std::move(mesh), {paint("iron", 0x26272A, 0.45F), paint("green", 0x1D6647, 0.8F),
                                          paint("red", 0xB5322A, 0.6F), paint("brass", 0xE0AE48, 0.9F),
                                          paint("planks", 0x9A7045, 0.1F), paint("cream", 0xEFE3C6, 0.5F)});
    train.materials.cap = paint(kCapName, 0xB9B4AA, 0.5F);
    return train;
}

Model make_railway(double length) {
    constexpr double kPitch = 0.024;
    constexpr double kMostSleepers = 4000.0;
    constexpr auto kTop = static_cast<float>(1000.0 * kRailTop);
    const std::array<glm::vec2, 4> ballast{{{52, 0}, {43, 6}, {-43, 6}, {-52, 0}}};
    const auto count = static_cast<int>(std::clamp(std::round(length / kPitch), 1.0, kMostSleepers));
    const auto pitch = static_cast<float>(1000.0 * length / count);
    const Mesh sleeper = model_in_metres(block({{-38, 5, 6}, {38, 9, 15}}, kTimber), {}).mesh;
    Model model;
    for (int k = 0; k < count; ++k) {
        const glm::vec2 ends = pitch * glm::vec2(k, k + 1);
        add_strip(ballast, ends, kGravel, model.mesh);
        for (const float x : {-kHalfGauge, kHalfGauge})
            add_strip(
                std::array<glm::vec2, 4>{{{x + 2.2F, 9}, {x + 1.5F, kTop}, {x - 1.5F, kTop}, {x - 2.2F, 9}}},
                ends, kRailSteel, model.mesh);
        append(model.mesh, placed(sleeper, {0.0, 0.0, 0.001F * ends.x}));
    }
    Material gravel{"gravel", glm::vec3(1.0F), {std::make_shared<const Image>(make_gravel())}, 0.05F};
    gravel.relief = 0.0008F;
    model.materials.skin = {gravel, paint("timber", 0x55382A, 0.15F), paint("steel", 0xC4C6C8, 0.9F)};
    return model;
}

}  // namespace kerf
