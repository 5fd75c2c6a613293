#include "app/session/session.hpp"
#include "app/window/window.hpp"
#include "helpers/gltf_file.hpp"
#include "helpers/shapes.hpp"
#include "io/json/recipe_file.hpp"
#include "render/gl/renderer.hpp"

namespace kerf::test {
namespace {

constexpr glm::ivec2 kPictureSize(96, 96);
constexpr glm::u8vec4 kGreen(0, 255, 0, 255);
constexpr glm::u8vec4 kBlue(0, 0, 255, 255);

// The card faces +z, and its u runs from left to right.
Mesh facing_card() {
    Mesh card = grid(1, 1, [](int x, int y) { return glm::vec3(2 * x - 1, 2 * y - 1, 0); });
    for (Vertex& vertex : card.vertices)
        vertex = {vertex.position, {0, 0, 1}, (glm::vec2(vertex.position) + 1.0F) / 2.0F};
    return card;
}

struct Shown : ::testing::Test {
    Window window{kPictureSize, Display::None};
    Renderer renderer{built_assets().data() / "shaders", true};
    TempFolder temp;
    GltfFile file{facing_card()};
    Json& factors = file.material()["pbrMetallicRoughness"] = {{"metallicFactor", 0}};

    Image picture(const DrawList& draw_list) {
        renderer.draw(draw_list, kPictureSize, Destination::Picture);
        EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
        return renderer.picture();
    }

    // Returns the colours at the left and the right of the card, as it is seen.
    std::array<glm::ivec3, 2> sides(double yaw = 0.0) {
        DrawList draw_list;
        draw_list.camera = Camera{{}, yaw, 0.0}.framing(glm::dvec3(0.0), 1.0, 0.95);
        draw_list.items = {draw_item_of(import_model(file.save(temp)))};

        const Image image = picture(draw_list);
        return {image.at(20, 48), image.at(76, 48)};
    }

    static bool is_backdrop(const glm::ivec3& color) { return max_component(color) < 40; }
};

TEST_F(Shown, AlphaCutsOutOrBlendsOnlyWhenTheMaterialSays) {
    factors["baseColorTexture"] = file.texture({kGreen, kGreen, {0, 255, 0, 60}, {0, 255, 0, 60}});
    const int full = sides()[1].g;
    EXPECT_GT(full, 150);
    file.material()["alphaMode"] = "MASK";
    EXPECT_TRUE(is_backdrop(sides()[1]));
    EXPECT_GT(sides()[0].g, 150);
    file.material()["alphaMode"] = "BLEND";
    EXPECT_NEAR(sides()[1].g, 27 + (full - 27) * 60.0 / 255.0, 3);
}

TEST_F(Shown, ABackIsDrawnOnlyForATwoSidedMaterial) {
    EXPECT_TRUE(is_backdrop(sides(180.0)[0]));
    file.material()["doubleSided"] = true;
    EXPECT_FALSE(is_backdrop(sides(180.0)[0]));
}

TEST_F(Shown, EachMapHasItsOwnUvsTransformAndSampler) {
    file.attribute("TEXCOORD_1", [](const Vertex& v) { return 1.0F - v.uv; });
    factors["baseColorFactor"] = {0, 0, 0, 1};
    file.material()["emissiveFactor"] = {1, 1, 1};
    Json& map = file.material()["emissiveTexture"] = file.texture({kGreen, kGreen, kBlue, kBlue});
    const auto left_is_green = [&] {
        const glm::ivec3 left = sides()[0];
        return left.g > left.b;
    };
    EXPECT_TRUE(left_is_green());
    map["texCoord"] = 1;
    EXPECT_FALSE(left_is_green());
    map["extensions"]["KHR_texture_transform"]["offset"] = {0.5, 0};
    EXPECT_TRUE(left_is_green());
    file.json["textures"][0]["sampler"] = 0;
    file.json["samplers"][0]["wrapS"] = 33071;
    EXPECT_FALSE(left_is_green());
}

// The light comes from the upper left.
TEST_F(Shown, ANormalMapTiltsTheSameWithAndWithoutTangents) {
    constexpr glm::u8vec4 kUpLeft(50, 205, 200, 255);
    constexpr glm::u8vec4 kDownLeft(50, 50, 200, 255);
    const int flat = sides()[0].r;
    file.material()["normalTexture"] = file.texture({kUpLeft, kUpLeft, kDownLeft, kDownLeft});
    const auto derived = sides();
    EXPECT_GT(derived[0].r, flat + 5);
    EXPECT_LT(derived[1].r, flat - 20);
    file.attribute("TANGENT", [](const Vertex&) { return glm::vec4(1, 0, 0, 1); });
    EXPECT_NEAR(sides()[1].r, derived[1].r, 1);
    file.attribute("TANGENT", [](const Vertex&) { return glm::vec4(1, 0, 0, -1); });
    EXPECT_GT(sides()[1].r, flat);
}

TEST_F(Shown, OcclusionDarkensAndMetalLosesItsDiffuseColour) {
    const int plain = sides()[1].r;
    file.material()["occlusionTexture"] = file.texture({kBlue});
    EXPECT_LT(sides()[1].r, plain - 30);
    file.material().erase("occlusionTexture");
    factors["metallicFactor"] = 1;
    factors["metallicRoughnessTexture"] = file.texture({kGreen, kGreen, kBlue, kBlue});
    EXPECT_LT(sides()[1].r, plain - 15);
    EXPECT_GT(sides()[0].r, plain - 5);
}

TEST_F(Shown, ATextureTooLargeForTheDriverStillShows) {
    GLint longest_side = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &longest_side);
    Image wide(longest_side + 1, 1);
    std::ranges::fill(wide.pixels, kGreen);
    DrawList draw_list;
    draw_list.camera = Camera{{}, 0.0, 0.0}.framing(glm::dvec3(0.0), 1.0, 0.95);
    draw_list.items = {draw_item_of(
        Model{facing_card(), {{{"wide", glm::vec3(1.0F), {std::make_shared<const Image>(wide)}}}}, {}})};
    EXPECT_GT(picture(draw_list).at(48, 30).g, 150);
}

TEST_F(Shown, AFloorAtTheLowestPointCoversTheBoard) {
    Mesh floor = grid(1, 1, [](int x, int z) { return glm::vec3(x, 0, -z); });
    append(floor, moved(cube(), {0, 0, -1}, glm::dvec3(0.05)));
    file = GltfFile(prepare(floor).mesh());
    file.material() = {{"extensions", {{"KHR_materials_unlit", Json::object()}}},
                       {"pbrMetallicRoughness", {{"baseColorFactor", {0, 1, 0, 1}}}}};
    Session session(built_assets());
    session.apply(command::Show{file.save(temp).string()});
    const Image image = picture(session.page(1.0).draw_list);
    for (int k = 0; k < 400; ++k)
        ASSERT_LT(glm::distance(glm::vec4(image.at(38 + k % 20, 36 + k / 20)), glm::vec4(kGreen)), 4.0F);
}

TEST(Recipes, LevelsMayBeEqualOrReversed) {
    const auto mask = [](const glm::vec2& level, float x) {
        const SolidTexture texture{
            {{.color = {glm::vec3(0.0F)}},
             {.pattern = Pattern::Mottle, .color = {glm::vec3(1.0F)}, .level = level}}};
        return sample_solid(texture, {x, 0.3F, 0.7F}, 1.0F, 0.0F).srgb.r;
    };
    std::set<float> hard;
    for (int k = 0; k < 50; ++k) {
        const auto x = 0.37F * static_cast<float>(k);
        EXPECT_NEAR(mask({0.7F, 0.3F}, x), 1.0F - mask({0.3F, 0.7F}, x), 1e-5F);
        hard.insert(mask({0.5F, 0.5F}, x));
    }
    EXPECT_EQ(hard, (std::set{0.0F, 1.0F}));
}

TEST(Recipes, BakingManyPointsAtOnceGivesWhatEachGivesAlone) {
    for (const std::string& name : built_assets().names("fruit")) {
        const Recipe recipe = read_recipe(built_assets().resolve("fruit", name));
        std::vector<SolidPoint> points;
        for (int k = 0; k < 1000; ++k) {
            const float along = 0.2F * static_cast<float>(k) - 100.0F;
            points.push_back(
                {{along, 0.3F * along + 5.0F, 11.0F}, std::fmod(0.37F * static_cast<float>(k), 40.0F)});
        }
        for (const SolidTexture& texture :
             {SolidTexture{recipe.skin, recipe.bend}, {recipe.flesh, recipe.bend}}) {
            const std::vector<SolidSample> samples = sample_solid(texture, points, 0.3F);
            for (std::size_t k = 0; k < points.size(); ++k)
                ASSERT_LT(glm::distance(samples[k].srgb,
                                        sample_solid(texture, points[k].at, points[k].depth, 0.3F).srgb),
                          0.002F)
                    << name << k;
        }
    }
}

}  // namespace
}  // namespace kerf::test
