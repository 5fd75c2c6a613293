#include "content/props/kitchenware.hpp"

#include <numbers>
#include "content/fruit/lathe.hpp"
#include "content/props/primitives.hpp"

namespace kerf {
namespace {

// All lengths in this file are in millimetres. These points of the bowl's inside run from its floor to its
// rim.
constexpr std::array<glm::vec2, 4> kBowlInside{{{48, 9}, {84, 22}, {108, 46}, {121, 73}}};

// The blade is ground to a wedge, so its sides are not parallel, and each mirrors something else.
Mesh make_blade() {
    constexpr int kSteps = 14;
    constexpr float kLength = 200.0F;
    Mesh mesh;
    for (int k = 0; k <= kSteps; ++k) {
        const float t = static_cast<float>(k) / kSteps;
        const float x = kLength * (t - 0.5F);
        const float edge = 31.0F * std::pow(t, 3.2F);
        const float spine = 46.0F - 15.0F * std::pow(t, 4.0F);
        const float bevel = glm::mix(edge, spine, 0.16F);
        const float half = 1.3F * (1.0F - t * t);
        for (const glm::vec2& point :
             {glm::vec2(edge, 0), {bevel, -half}, {spine, -half}, {spine, half}, {bevel, half}})
            mesh.vertices.push_back({{x, point.x, point.y}});
    }
    for (Index ring = 0; ring < kSteps; ++ring) {
        for (Index k = 0; k < 5; ++k) {
            const Index here = 5 * ring + k;
            const Index next = 5 * ring + (k + 1) % 5;
            const auto material = static_cast<std::uint16_t>(k % 4 == 0 ? 1 : 0);
            mesh.triangles.insert(mesh.triangles.end(), {{{here, next, next + 5}, material},
                                                         {{here, next + 5, here + 5}, material}});
        }
    }
    return mesh;
}

}  // namespace

Model make_bowl() {
    const Profile profile(std::vector<glm::vec2>{{0, 0},
                                                 {46, 0},
                                                 {54, 3},
                                                 {89, 18},
                                                 {113, 44},
                                                 {125, 71},
                                                 {123.5F, 75},
                                                 kBowlInside[3],
                                                 kBowlInside[2],
                                                 kBowlInside[1],
                                                 kBowlInside[0],
                                                 {0, 8}});
    Model bowl{lathe(profile, {44, 34},
                     [&](const glm::vec2& uv) {
                         const glm::vec2 point = 0.001F * profile.point(uv.y);
                         return glm::vec3(point.x * std::cos(Profile::angle(uv.x)), point.y,
                                          -point.x * std::sin(Profile::angle(uv.x)));
                     }),
               {{paint("glaze", 0xFFFFFF, 0.9F)}},
               {}};
    // The glaze is blue outside and cream inside, and thins to brown on the rim.
    for (Vertex& vertex : bowl.mesh.vertices) {
        const bool is_inside = vertex.normal.y > 0.0F;
        const glm::vec3 glaze = is_inside ? rgb(0xF1EADB) : rgb(0x3A6A8C);
        vertex.color = to_bytes(
            {glm::mix(glaze, rgb(0x9A7450), glm::smoothstep(0.072F, 0.0745F, vertex.position.y)), 1.0F});
    }
    return bowl;
}

std::vector<std::vector<glm::vec3>> bowl_hulls() {
    constexpr int kSides = 14;
    constexpr glm::vec2 kOutward(5.0F, -9.0F);
    const auto around = [](const glm::vec2& point, int side) {
        const float angle = 2.0F * std::numbers::pi_v<float> * static_cast<float>(side) / kSides;
        return 0.001F * glm::vec3(point.x * std::cos(angle), point.y, point.x * std::sin(angle));
    };
    std::vector<std::vector<glm::vec3>> hulls(1);
    for (int side = 0; side < kSides; ++side) {
        hulls[0].insert(hulls[0].end(),
                        {around(kBowlInside[0], side), around(kBowlInside[0] + kOutward, side)});
        for (std::size_t row = 0; row + 1 < kBowlInside.size(); ++row) {
            std::vector<glm::vec3>& hull = hulls.emplace_back();
            for (const glm::vec2& point : std::span(kBowlInside).subspan(row, 2))
                hull.insert(hull.end(), {around(point, side), around(point, side + 1),
                                         around(point + kOutward, side), around(point + kOutward, side + 1)});
        }
    }
    return hulls;
}

Model make_peeler() {
    enum PeelerMaterial : std::uint16_t { kSteel, kHandle };
    const Mesh arm = revolved(std::vector<glm::vec2>{{0, 0}, {1.2F, 0.5F}, {1.5F, 26}, {0, 27}}, 8, kSteel);
    Mesh mesh =
        revolved(std::vector<glm::vec2>{{0, 22}, {3.4F, 24}, {4.6F, 50}, {4.8F, 72}, {3.2F, 78}, {0, 79}}, 14,
                 kHandle);
    append(mesh, placed(arm, {12.5, 0, 0}, 26.0, {0, 0, 1}));
    append(mesh, placed(arm, {-12.5, 0, 0}, -26.0, {0, 0, 1}));
    mesh = placed(std::move(mesh), {0, 1, 0}, 55.0);
    append(mesh, block({{-13, 0.2F, 0.5F}, {13, 1, 3}}, kSteel));
    return model_in_metres(std::move(mesh),
                           {metal("steel", 0xD5D9DE, 0.25F), paint("handle", 0x23405A, 0.6F)});
}

Model make_scoop() {
    enum ScoopMaterial : std::uint16_t { kSteel, kHandle };
    std::vector<glm::vec2> cup;
    for (int k = 0; k <= 17; ++k) {
        const float angle = Profile::angle(static_cast<float>(k <= 8 ? k : 17 - k) / 32.0F);
        cup.push_back((k <= 8 ? 19.8F : 19.0F) * glm::vec2(std::sin(angle), -std::cos(angle)));
    }
    Mesh mesh = placed(revolved(cup, 24, kSteel), {0, 0, 0}, 90.0);
    append(mesh, revolved(std::vector<glm::vec2>{{0, 19}, {2, 19.5F}, {2, 52}, {0, 53}}, 8, kSteel));
    append(mesh, revolved(std::vector<glm::vec2>{{0, 50}, {5, 52}, {7.5F, 95}, {7, 125}, {4, 131}, {0, 132}},
                          14, kHandle));
    return model_in_metres(std::move(mesh),
                           {metal("steel", 0xD5D9DE, 0.25F), paint("handle", 0x3B2418, 0.55F)});
}

Model make_water() {
    constexpr Index kSides = 32;
    Material water = paint("water", 0xE4DFC8, 1.0F);
    water.pbr = MetallicRoughness{.metallic = 0.0F, .roughness = 0.06F};
    water.alpha_mode = AlphaMode::Blend;
    water.opacity = 0.38F;
    Mesh disc;
    for (Index k = 0; k < kSides; ++k) {
        const float angle = Profile::angle(static_cast<float>(k) / kSides);
        disc.vertices.push_back({{std::cos(angle), 0.0F, -std::sin(angle)}, {0.0F, 1.0F, 0.0F}});
        if (k >= 2) disc.triangles.push_back({{0, k - 1, k}});
    }
    return {disc, {{water}}, {}};
}

Model make_knife() {
    enum KnifeMaterial : std::uint16_t { kBlade, kEdge, kHandle };
    const auto grip = [](const std::vector<glm::vec2>& profile, std::uint16_t material) {
        Mesh mesh = placed(revolved(profile, 16, material), {-96, 35, 0}, 90.0, {0, 0, 1});
        for (Vertex& vertex : mesh.vertices) vertex.position.z *= 0.7F;
        return mesh;
    };
    Mesh mesh = make_blade();
    append(mesh, grip({{0, 0}, {9, 3}, {11, 9}, {11, 17}, {0, 17}}, kEdge));
    append(mesh,
           grip({{0, 17}, {10.8F, 17}, {12.5F, 55}, {12, 90}, {14, 116}, {11, 123}, {0, 125}}, kHandle));
    return model_in_metres(std::move(mesh), {metal("blade", 0xD5D9DE, 0.28F), metal("edge", 0xFFFFFF, 0.18F),
                                             paint("handle", 0x3B2418, 0.55F)});
}

}  // namespace kerf
