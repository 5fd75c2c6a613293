#include "content/fruit/fruit_model.hpp"

#include <algorithm>
#include <cmath>

#include "content/fruit/anatomy.hpp"
#include "content/fruit/lathe.hpp"
#include "content/materials/solid_baker.hpp"

namespace kerf {
namespace {

constexpr float kMetresPerMillimetre = 0.001F;
constexpr int kSkinPixels = 300'000;
constexpr float kFinestPixel = 0.25F;  // This is in millimetres.

// Returns where the skin is at `u` round the axis, for a profile whose radius is one. Its y is zero.
glm::vec3 skin_spoke(const Recipe& recipe, float u) {
    const float angle = Profile::angle(u);
    const float ridge = 1.0F - std::sqrt(0.02F + std::pow(std::sin(0.5F * recipe.ridges.x * angle), 2.0F));
    return glm::vec3(std::cos(angle), 0.0F, -std::sin(angle)) * (1.0F + recipe.ridges.y * ridge);
}

// Returns a point of the skin before the fruit's axis is bent. `level` is the profile's radius and height
// there.
glm::vec3 skin_point(const glm::vec3& spoke, const glm::vec2& level) {
    return {spoke.x * level.x, level.y, spoke.z * level.x};
}

glm::vec3 bent(const glm::vec3& point, float radius) {
    if (radius == 0.0F) return point;
    const float angle = point.y / radius;
    return {radius - (radius - point.x) * std::cos(angle), (radius - point.x) * std::sin(angle), point.z};
}

Mesh surface_of(const Recipe& recipe, const Profile& profile, const SolidTexture& raised) {
    return lathe(profile, recipe.detail, [&](const glm::vec2& uv) {
        const glm::vec3 point = skin_point(skin_spoke(recipe, uv.x), profile.point(uv.y));
        // Lumps fade towards the axis, so that a stem keeps its thickness.
        const auto lump = [&](const glm::vec2& size, float seed) {
            return glm::smoothstep(0.0F, 6.0F * size.x + 1e-3F, glm::length(glm::vec2(point.x, point.z))) *
                   size.x * (2.0F * smooth_noise(point / size.y + seed) - 1.0F);
        };
        const float height = lump(recipe.lumps, 0.0F) + lump(recipe.lopsided, 5.3F) +
                             sample_solid(raised, point, 0.0F, 1.0F).raise;
        return bent(point + height * profile.normal(uv), recipe.bend) * kMetresPerMillimetre;
    });
}

struct BakedSkin {
    Image image;  ///< Its alpha runs from the lowest bump to the highest.
    float bump_range = 0.0F;
};

BakedSkin bake_skin(const Recipe& recipe, const Profile& profile, const glm::ivec2& size, float blur) {
    const SolidTexture texture{recipe.skin};
    const auto middle = [](int pixel, int count) {
        return (static_cast<float>(pixel) + 0.5F) / static_cast<float>(count);
    };
    std::vector<glm::vec3> spokes(static_cast<std::size_t>(size.x));
    for (int x = 0; glm::vec3 & spoke : spokes) spoke = skin_spoke(recipe, middle(x++, size.x));
    Image image(size.x, size.y);
    std::vector<float> bumps;
    bumps.reserve(image.pixels.size());
    std::vector<SolidPoint> row(spokes.size());
    for (int y = 0; y < size.y; ++y) {
        const glm::vec2 level = profile.point(middle(y, size.y));
        for (std::size_t x = 0; x < row.size(); ++x) row[x].at = skin_point(spokes[x], level);
        for (int x = 0; const SolidSample& sample : sample_solid(texture, row, blur)) {
            image.at(x++, y) = to_bytes({sample.srgb, 1.0F});
            bumps.push_back(sample.bump);
        }
    }
    const auto [lowest, highest] = std::ranges::minmax(bumps);
    const float range = std::max(highest - lowest, 1.0F);
    for (std::size_t k = 0; k < bumps.size(); ++k)
        image.pixels[k].a = to_bytes(glm::vec4((bumps[k] - lowest) / range)).a;
    return {std::move(image), range};
}

Material skin_of(const Recipe& recipe, const Profile& profile) {
    const float girth = Profile::angle(profile.bounds().high.x);
    const float pixel = std::max(std::sqrt(girth * profile.length() / kSkinPixels), kFinestPixel);
    const glm::ivec2 size = glm::clamp(glm::vec2(girth, profile.length()) / pixel, 8.0F, 2048.0F);
    BakedSkin baked = bake_skin(recipe, profile, size, 0.8F * pixel);
    Material skin{"skin",       glm::vec3(1.0F), {std::make_shared<const Image>(std::move(baked.image))},
                  recipe.gloss, recipe.fuzz,     baked.bump_range * recipe.relief * kMetresPerMillimetre};
    skin.strands = recipe.strands;
    for (Strands& strands : skin.strands)
        strands.grid =
            glm::clamp(glm::vec2(girth, profile.length()) / strands.spacing, 1.0F, float{kMaxStrandGrid});
    return skin;
}

Interior interior_of(const Recipe& recipe, const Mesh& mesh) {
    Interior interior;
    interior.texture.layers = recipe.flesh;
    interior.texture.warp = recipe.warp;
    interior.depths = std::make_shared<const DistanceField>(build_distance_field(mesh));
    return interior;
}

Material cap_of(const Recipe& recipe, Interior interior) {
    Material cap{kCapName};
    cap.gloss = recipe.wetness;
    cap.translucency = recipe.translucency;
    cap.browning = recipe.browning;
    cap.relief = recipe.fracture;
    cap.interior = std::make_shared<const Interior>(std::move(interior));
    return cap;
}

// The cavity's wall is made as a skin is, and turned inside out. Without a lining it has the flesh's colour.
void hollow_out(const Recipe& recipe, Model& model) {
    Recipe hollow;
    hollow.outline = recipe.cavity;
    hollow.detail = recipe.detail;
    hollow.ridges = recipe.ridges;
    hollow.lumps = recipe.lumps;
    hollow.lopsided = recipe.lopsided;
    hollow.bend = recipe.bend;
    hollow.gloss = recipe.wetness;
    hollow.relief = recipe.relief;
    hollow.skin = recipe.lining;
    const glm::vec3 on_wall =
        bent({Profile(recipe.cavity).point(0.5F), 0.0F}, recipe.bend) * kMetresPerMillimetre;
    hollow.skin.insert(hollow.skin.begin(),
                       {.color = {model.materials.cap.interior->at(on_wall, 0.005F).srgb}});
    Model wall = make_skin(hollow);
    for (Vertex& vertex : wall.mesh.vertices) vertex.normal *= -1.0F;
    for (Triangle& triangle : wall.mesh.triangles) {
        std::swap(triangle.corners[1], triangle.corners[2]);
        triangle.material = kCavityMaterial;
    }
    append(model.mesh, wall.mesh);
    Material& lining = model.materials.skin.emplace_back(std::move(wall.materials.skin.front()));
    lining.name = "cavity";
    lining.translucency = recipe.translucency;
}

void add_leaves(const Recipe& recipe, const Profile& profile, Model& model) {
    for (const Leaves& leaves : recipe.leaves) {
        Mesh mesh = make_leaves(leaves, profile);
        for (Vertex& vertex : mesh.vertices)
            vertex.position = bent(vertex.position, recipe.bend) * kMetresPerMillimetre;
        for (Triangle& triangle : mesh.triangles)
            triangle.material = static_cast<std::uint16_t>(model.materials.skin.size());
        append(model.mesh, mesh);
    }
    model.materials.skin.push_back(leaf_material());
}

}  // namespace

Model make_skin(const Recipe& recipe) {
    const Profile profile(recipe.outline);
    SolidTexture raised;
    std::ranges::copy_if(recipe.skin, std::back_inserter(raised.layers),
                         [](const TextureLayer& layer) { return layer.raise != 0.0F; });
    Model model;
    model.mesh = surface_of(recipe, profile, raised);
    model.materials.skin = {skin_of(recipe, profile)};
    return model;
}

Model make_fruit(const Recipe& recipe) {
    Model model = make_skin(recipe);
    // Depth counts from the outer skin alone, so it is measured before the cavity is added.
    Interior interior = interior_of(recipe, model.mesh);
    interior.texture.bend = recipe.bend;
    model.materials.cap = cap_of(recipe, std::move(interior));
    if (!recipe.cavity.empty()) hollow_out(recipe, model);
    if (!recipe.leaves.empty()) add_leaves(recipe, Profile(recipe.outline), model);
    return model;
}

Material flesh_material_for(const Recipe& recipe, const Mesh& mesh) {
    const Box bounds = bounds_of(mesh);
    const BoxOf<glm::vec2> fruit = Profile(recipe.outline).bounds();
    // All axes share one scale, so that seeds keep their shape.
    const glm::vec3 size = glm::max(bounds.size(), max_component(bounds.size()) / 4.0F);
    const glm::vec3 ratio = glm::vec3(2.0F * fruit.high.x, fruit.size().y, 2.0F * fruit.high.x) / size;
    Interior interior = interior_of(recipe, mesh);
    interior.centre = bounds.centre();
    interior.scale = std::cbrt(ratio.x) * std::cbrt(ratio.y) * std::cbrt(ratio.z);
    return cap_of(recipe, std::move(interior));
}

}  // namespace kerf
