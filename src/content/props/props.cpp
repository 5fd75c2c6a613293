#include "content/props/props.hpp"

#include "content/props/game_props.hpp"
#include "content/props/gingerbread.hpp"
#include "content/props/primitives.hpp"
#include "content/props/railway.hpp"

namespace kerf {
namespace {

enum RailMaterial : std::uint16_t { kBallast, kSleeper, kSteel };

// Makes a length of model railway along +z. The parts overlap a little, so that they hold together when cut.
Model make_rail() {
    constexpr float kPitch = 0.04F;
    constexpr int kSleepers = 20;
    constexpr float kLength = kPitch * kSleepers;
    const std::array<glm::vec2, 4> bed{
        {{-0.062F, 0.0F}, {0.062F, 0.0F}, {0.052F, 0.012F}, {-0.052F, 0.012F}}};
    Model model;
    model.mesh = prism(bed, 0.0F, kLength, kBallast);
    for (int k = 0; k < kSleepers; ++k) {
        const float middle = kPitch * (static_cast<float>(k) + 0.5F);
        append(model.mesh,
               block({{-0.047F, 0.011F, middle - 0.009F}, {0.047F, 0.018F, middle + 0.009F}}, kSleeper));
    }
    for (const float x : {-0.028F, 0.028F}) {
        // The section is in millimetres. It lists the right-hand side from the foot up, and is then mirrored.
        std::vector<glm::vec2> section{{5, 17.5F}, {5, 19.5F}, {1.4F, 21},
                                       {1.4F, 25}, {3.2F, 26}, {3.2F, 29.5F}};
        for (std::size_t k = section.size(); k-- > 0;)
            section.emplace_back(-section[k].x, float{section[k].y});
        for (glm::vec2& point : section) point = point * 0.001F + glm::vec2(x, 0.0F);
        append(model.mesh, prism(section, 0.0F, kLength, kSteel));
    }
    model.materials.skin = {paint("ballast", 0x8A8782, 0.05F), paint("sleeper", 0x6B4226, 0.2F),
                            paint("steel", 0xC9CED6, 0.85F)};
    model.materials.cap = paint(kCapName, 0xB9B4AA, 0.5F);
    return model;
}

}  // namespace

std::optional<Model> make_prop(std::string_view name) {
    if (name == "rail") return make_rail();
    if (std::optional<Model> prop = make_railway_prop(name)) return prop;
    if (name == kBombName) return make_bomb();
    if (name == kGingerbreadName) return make_gingerbread();
    Model model;
    model.materials.skin = {paint("paint", 0x8FB4D9, 0.3F)};
    if (name == "cube") {
        model.mesh = block({glm::vec3(-0.05F), glm::vec3(0.05F)});
    } else if (name == "triangle") {
        // The normals lean apart, so that the lesson has something to interpolate.
        model.mesh.vertices = {{{-0.08F, -0.05F, 0.0F}, {-0.6F, 0.0F, 0.8F}, {0.0F, 0.0F}},
                               {{0.08F, -0.05F, 0.0F}, {0.6F, 0.0F, 0.8F}, {1.0F, 0.0F}},
                               {{0.0F, 0.08F, 0.0F}, {0.0F, 0.6F, 0.8F}, {0.5F, 1.0F}}};
        model.mesh.triangles = {{{0, 1, 2}}};
    } else {
        return std::nullopt;
    }
    return model;
}

}  // namespace kerf
