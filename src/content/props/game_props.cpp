#include "content/props/game_props.hpp"

#include "content/props/primitives.hpp"

namespace kerf {

// All lengths in this file are in millimetres.

Model make_bomb() {
    enum BombMaterial : std::uint16_t { kShell, kBand, kCollar, kFuse };
    constexpr int kRows = 18;
    constexpr float kRadius = 52.0F;
    std::vector<glm::vec2> ball{{0.0F, -kRadius}};
    for (int row = 1; row < kRows; ++row) {
        const float angle = glm::radians(180.0F * static_cast<float>(row) / kRows);
        ball.emplace_back(kRadius * std::sin(angle), -kRadius * std::cos(angle));
    }
    ball.emplace_back(0.0F, kRadius);
    Mesh mesh = revolved(ball, 32, kShell);
    for (Triangle& triangle : mesh.triangles) {
        if (std::abs(centroid(corners_of(mesh, triangle)).y) < 9.0) triangle.material = kBand;
    }
    append(mesh, revolved(std::array<glm::vec2, 4>{{{0, 46}, {14, 46}, {14, 62}, {0, 62}}}, 16, kCollar));
    const Mesh cord = revolved(std::array<glm::vec2, 4>{{{0, 0}, {3, 0}, {3, 23}, {0, 23}}}, 10, kFuse);
    append(mesh, placed(cord, {0, 59, 0}, -12.0, {0, 0, 1}));
    append(mesh, placed(cord, {3.5, 80, 0}, -48.0, {0, 0, 1}));
    Model bomb =
        model_in_metres(std::move(mesh), {paint("shell", 0x17181C, 0.8F), paint("band", 0xE01B1B, 0.7F),
                                          paint("collar", 0xC79A45, 0.8F), paint("fuse", 0xD9C9A3, 0.0F)});
    bomb.materials.cap = paint(kCapName, 0x3A3430, 0.1F);
    return bomb;
}

Model make_scales() {
    enum ScalesMaterial : std::uint16_t { kEnamel, kPan, kDial, kMark, kGoal };
    constexpr int kMarksEachWay = 10;
    const glm::dvec3 dial = 1000.0 * kDialCentre;
    const auto pan = static_cast<float>(1000.0 * kPanHeight);
    const std::vector<glm::vec2> stem_and_pan{{0, 85},       {11, 85},      {11, pan - 4},  {62, pan - 3},
                                              {79, pan + 2}, {88, pan + 9}, {87, pan + 10}, {77, pan + 3.5F},
                                              {62, pan},     {0, pan}};
    Mesh mesh = rounded_slab({{-56, 0, -42}, {56, 92, 42}}, 14.0F, kEnamel);
    append(mesh, revolved(stem_and_pan, 40, kPan));
    append(mesh,
           placed(revolved(std::array<glm::vec2, 5>{{{0, -6}, {42, -6}, {42, 0}, {39, -1.5F}, {0, -1.5F}}},
                           40, kPan),
                  dial, 90.0));
    append(mesh, placed(revolved(std::array<glm::vec2, 4>{{{0, -2}, {38, -2}, {38, -1}, {0, -1}}}, 40, kDial),
                        dial, 90.0));
    for (int k = -kMarksEachWay; k <= kMarksEachWay; ++k) {
        const float half = k == 0 ? 2.2F : 0.6F;
        append(mesh, placed(block({{-half, k % 5 == 0 ? 25 : 30, -1.2F}, {half, 36, -0.6F}},
                                  k == 0 ? kGoal : kMark),
                            dial, 12.0 * k, {0, 0, 1}));
    }
    return model_in_metres(std::move(mesh), {paint("enamel", 0xC43F30, 0.8F), metal("pan", 0xE2E2E0, 0.32F),
                                             paint("dial", 0xFBF7EC, 0.2F), paint("mark", 0x26272A, 0.0F),
                                             paint("goal", 0x2FA84F, 0.0F)});
}

Model make_needle() {
    return model_in_metres(
        prism(std::array<glm::vec2, 4>{{{0, -8}, {2.6F, 0}, {0, 34}, {-2.6F, 0}}}, 0.0F, 1.0F),
        {paint("needle", 0xD3202A, 0.3F)});
}

}  // namespace kerf
