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

void add_wagon(const Box& load_in_metres, float top, std::uint16_t material, Mesh& mesh) {
    constexpr float kWall = 4.0F;
    const glm::vec3 low = 1000.0F * load_in_metres.low;
    const glm::vec3 high(-low.x, top, 1000.0F * load_in_metres.high.z);
    append(mesh, block({{low.x - 2.0F, 21, low.z - 2.0F}, {high.x + 2.0F, low.y, high.z + 2.0F}}, kPlanks));
    append(mesh, block({{-24, 9, low.z + 10.0F}, {24, 22, high.z - 10.0F}}, kIron));
    append(mesh, block({{-4, 14, high.z - 12.0F}, {4, 19, high.z + 30.0F}}, kIron));
    for (const float x : {low.x - kWall, high.x}) {
        append(mesh, block({{x, 23, low.z - kWall}, {x + kWall, top, high.z + kWall}}, material));
        for (const float t : {0.06F, 0.5F, 0.94F}) {
            const float z = glm::mix(low.z, high.z, t);
            append(mesh, block({{x - 0.8F, 22, z - 2.0F}, {x + kWall + 0.8F, top + 0.8F, z + 2.0F}}, kIron));
        }
    }
    for (const float z : {low.z - kWall + 0.3F, high.z})
        append(mesh,
               block({{low.x - 1.0F, 23.5F, z}, {high.x + 1.0F, top - 0.3F, z + kWall - 0.3F}}, material));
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

// The railway's picture spans its bed and four sleepers, at two pixels a millimetre. Its first columns are
// steel.
constexpr glm::vec2 kBedSize(112.0F, 96.0F);
constexpr float kSleeperPitch = kBedSize.y / 4.0F;

glm::vec3 with_sleepers(const glm::vec3& gravel, const glm::vec2& at) {
    const glm::vec2 offset(at.x - kBedSize.x / 2.0F, glm::mod(at.y, kSleeperPitch) - kSleeperPitch / 2.0F);
    const float outside = max_component(glm::vec3(glm::abs(offset) - glm::vec2(38.0F, 5.0F), -1e3F));
    const glm::vec3 timber =
        glm::mix(rgb(0x4A3122), rgb(0x7A573C), smooth_noise({at.x / 14.0F, at.y / 0.9F, 0.0F}));
    const float beside_rail = glm::smoothstep(1.5F, 6.0F, std::abs(std::abs(offset.x) - kHalfGauge));
    const glm::vec3 bed =
        outside < 0.0F ? timber : gravel * (0.55F + 0.45F * glm::smoothstep(0.0F, 2.5F, outside));
    return at.x < 2.0F ? rgb(0xD9DCE0) : bed * (0.6F + 0.4F * beside_rail);
}

Image make_bed() {
    const glm::ivec2 size(2.0F * kBedSize);
    const SolidTexture stones{{{.color = {rgb(0x6A6358)}},
                               {.pattern = Pattern::Cells,
                                .color = {rgb(0xCBC3B4)},

                                .size = glm::vec3(5.0F),
                                .level = {0.0F, 0.3F},
                                .jitter = 1.0F},
                               {.pattern = Pattern::Cells,
                                .color = {rgb(0x857A6C)},
                                .size = glm::vec3(5.0F),
                                .level = {0.0F, 0.1F},
                                .jitter = 1.0F,
                                .share = 0.7F}}};
    std::vector<SolidPoint> points;
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) points.push_back({{x, y, 0}});
    }
    const std::vector<SolidSample> gravel = sample_solid(stones, points, 1.0F);
    Image image(size.x, size.y);
    for (std::size_t k = 0; k < points.size(); ++k)
        image.pixels[k] = to_bytes({with_sleepers(gravel[k].srgb, glm::vec2(points[k].at) / 2.0F), 0.5F});
    return image;
}

// Adds the flat sides of a section, which runs counter-clockwise, between two places along z.
void add_strip(std::span<const glm::vec2> section, const glm::vec2& ends, bool is_steel, Mesh& mesh) {
    for (std::size_t k = 0; k + 1 < section.size(); ++k) {
        const glm::vec2 edge = glm::normalize(section[k + 1] - section[k]);
        const Index first = count_of(mesh.vertices);
        for (const float z : {ends.x, ends.y}) {
            for (const glm::vec2& point : section.subspan(k, 2)) {
                const glm::vec2 in_picture =
                    is_steel ? glm::vec2(1.0F) : glm::vec2(point.x + kBedSize.x / 2.0F, z);
                mesh.vertices.push_back(
                    {0.001F * glm::vec3(point, z), {edge.y, -edge.x, 0.0F}, in_picture / kBedSize});
            }
        }
        mesh.triangles.insert(mesh.triangles.end(),
                              {{{first, first + 1, first + 3}}, {{first, first + 3, first + 2}}});
    }
}

void add_end(std::span<const glm::vec2> section, float z, bool is_front, Mesh& mesh) {
    const auto corner = [&](std::size_t k) { return glm::dvec3(0.001F * glm::vec3(section[k], z)); };
    for (std::size_t k = 2; k < section.size(); ++k) {
        add_flat_triangle(mesh, {corner(0), corner(is_front ? k - 1 : k), corner(is_front ? k : k - 1)});
        mesh.triangles.back().material = kCapMaterial;
    }
}

Model painted(Mesh mesh) {
    Model model =
        model_in_metres(std::move(mesh), {paint("iron", 0x26272A, 0.45F), paint("green", 0x1D6647, 0.8F),
                                          paint("red", 0xB5322A, 0.6F), paint("brass", 0xE0AE48, 0.9F),
                                          paint("planks", 0x9A7045, 0.1F), paint("cream", 0xEFE3C6, 0.5F)});
    model.materials.cap = paint(kCapName, 0xB9B4AA, 0.5F);
    return model;
}

// The long wagon has low sides, so that what it carries can be seen.
Mesh make_train(std::string_view name) {
    Mesh mesh = placed(make_engine(), {0, 0, 288});
    const std::vector<Box> loads = wagon_loads(name);
    add_wagon(loads[0], loads.size() == 1 ? 38.0F : 50.0F, kRedPaint, mesh);
    if (loads.size() > 1) add_wagon(loads[1], 50.0F, kCream, mesh);
    return mesh;
}

Mesh make_buffer() {
    Mesh mesh = block({{-44, 26, 14}, {44, 44, 26}}, kRedPaint);
    for (const float x : {-31.0F, 23.0F}) {
        append(mesh, block({{x, 0, 0}, {x + 8.0F, 8, 40}}, kIron));
        append(mesh, block({{x + 0.5F, 7, 15}, {x + 7.5F, 27, 25}}, kIron));
    }
    return mesh;
}

Model in_steel(Mesh mesh) {
    return model_in_metres(std::move(mesh), {metal("steel", 0xE8EBEF, 0.3F)});
}

}  // namespace

std::vector<Box> wagon_loads(std::string_view model) {
    const auto load = [](float from, float to) { return Box{{-0.046F, 0.028F, from}, {0.046F, 0.16F, to}}; };
    if (model == kTrainName) return {load(0.004F, 0.128F), load(0.146F, 0.27F)};
    if (model == kLongTrainName) return {load(0.004F, 0.27F)};
    return {};
}

std::optional<Model> make_railway_prop(std::string_view name) {
    if (!wagon_loads(name).empty()) return painted(make_train(name));
    if (name == kRailwayName) return make_railway();
    if (name == "sleeper") return painted(block({{-47, 0, 0}, {47, 8, 16}}, kPlanks));
    if (name == "post")
        return painted(prism(std::array<glm::vec2, 5>{{{-6, 0}, {6, 0}, {6, 62}, {0, 72}, {-6, 62}}}, 0.0F,
                             12.0F, kCream));
    if (name == "buffer") return painted(make_buffer());
    return std::nullopt;
}

Model make_gate() {
    Mesh mesh = block({{-82, 238, -11}, {82, 256, 11}}, kGreenPaint);
    for (const float x : {-78.0F, 64.0F}) {
        append(mesh, block({{x, 5, -7}, {x + 14.0F, 239, 7}}, kGreenPaint));
        append(mesh, block({{x - 5.0F, 0, -22}, {x + 19.0F, 6, 22}}, kBrass));
    }
    return painted(std::move(mesh));
}

Model make_gate_slicer() {
    return in_steel(
        prism(std::array<glm::vec2, 4>{{{-65, 42}, {65, 56}, {65, 122}, {-65, 122}}}, -0.6F, 0.6F));
}

Model make_gate_blade() {
    Mesh mesh = block({{-0.6F, 42, -12}, {0.6F, 116, 12}});
    append(mesh, block({{-65, 115, -3}, {65, 122, 3}}));
    return in_steel(std::move(mesh));
}

Model make_gate_grid() {
    Mesh mesh = block({{-65, 115, -12}, {65, 122, -4}});
    for (int k = -3; k <= 3; ++k) {
        const float at = 12.0F * static_cast<float>(k);
        append(mesh, block({{at - 0.4F, 42, -11}, {at + 0.4F, 116, -5}}));
        append(mesh, block({{-65, 78.6F + at, -10.5F}, {65, 79.4F + at, -5.5F}}));
    }
    return in_steel(std::move(mesh));
}

Mesh railway_mesh(double from, double to) {
    constexpr double kStep = 0.036;
    constexpr double kMostSteps = 12000.0;
    constexpr auto kTop = static_cast<float>(1000.0 * kRailTop);
    const auto rail_at = [&](float x) {
        return std::array<glm::vec2, 5>{
            {{x + 1.4F, 7}, {x + 1.4F, kTop}, {x - 1.4F, kTop}, {x - 1.4F, 7}, {x + 1.4F, 7}}};
    };
    const std::array<glm::vec2, 5> ballast{{{52, 0}, {42, 8}, {-42, 8}, {-52, 0}, {52, 0}}};
    const auto count = static_cast<int>(std::clamp(std::round((to - from) / kStep), 1.0, kMostSteps));
    const auto z_of = [&](int k) {
        return static_cast<float>(1000.0 * std::lerp(from, to, static_cast<double>(k) / count));
    };
    Mesh mesh;
    for (const std::array<glm::vec2, 5>& section : {rail_at(-kHalfGauge), rail_at(kHalfGauge), ballast}) {
        for (int k = 0; k < count; ++k) add_strip(section, {z_of(k), z_of(k + 1)}, section != ballast, mesh);
        for (const int end : {0, count}) add_end(std::span(section).first(4), z_of(end), end > 0, mesh);
    }
    return mesh;
}

Model make_railway() {
    Model model{railway_mesh(0.0, 0.1),
                {{{"railway", glm::vec3(1.0F), {std::make_shared<const Image>(make_bed())}}}},
                {}};
    model.materials.cap = paint(kCapName, 0x7D7569, 0.05F);
    return model;
}

}  // namespace kerf
