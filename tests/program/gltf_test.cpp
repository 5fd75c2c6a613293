#include <glm/gtc/matrix_transform.hpp>

#include "content/animation/rig.hpp"
#include "helpers/gltf_file.hpp"
#include "helpers/shapes.hpp"
#include "io/open_model.hpp"
#include "kerf/measure.hpp"
#include "library/geometry/channel_values.hpp"

namespace kerf::test {
namespace {

constexpr float kHalfRoot = 0.70710678F;

struct Gltf : ::testing::Test {
    TempFolder temp;
    GltfFile file{prepare(cube()).mesh()};

    Model read(const ClipMoment& moment = {}) {
        Model model = import_model(file.save(temp));
        take_pose("in.gltf", moment, model);
        return model;
    }

    void expect_bounds(const Box& expected, const ClipMoment& moment = {}) {
        const Model model = read(moment);
        EXPECT_LT(glm::distance(bounds_of(model.mesh).low, expected.low), 1e-5F);
        EXPECT_LT(glm::distance(bounds_of(model.mesh).high, expected.high), 1e-5F);
        EXPECT_GT(mass_properties(model.mesh).volume, 0.0);
        EXPECT_THAT(model.warnings, ::testing::IsEmpty());
    }

    // The bottom follows node 1, which stays still, and the top follows node 2.
    void add_skin(const Json& upper_joint) {
        file.attribute("JOINTS_0", [](const Vertex& v) { return glm::u8vec4(v.position.y, 0, 0, 0); });
        file.attribute("WEIGHTS_0", [](const Vertex&) { return glm::vec4(1, 0, 0, 0); });
        file.json["skins"][0]["joints"] = {1, 2};
        file.json["nodes"] = {
            {{"mesh", 0}, {"skin", 0}, {"translation", {50, 0, 0}}}, {{"children", {2}}}, upper_joint};
        file.json["scenes"][0]["nodes"] = {0, 1};
    }

    // The upper joint was at a height of one when the skin was bound.
    void add_bind_matrices() {
        file.json["skins"][0]["inverseBindMatrices"] = file.add(
            {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1},
            "MAT4", 16);
    }

    // The ball has every attribute, and every kind of map.
    void use_every_feature() {
        file = GltfFile(prepare(ball(2)).mesh());
        file.attribute("TEXCOORD_1", [](const Vertex& v) { return glm::vec2(v.position.x, v.position.z); });
        file.attribute("TANGENT", [](const Vertex& v) { return glm::vec4(perpendicular(v.normal), -1.0); });
        file.attribute("COLOR_0", [](const Vertex&) { return glm::vec3(1.0F, 0.5F, 0.0F); });
        Json& material = file.material() =
            Json::parse(R"({"name": "old brass", "alphaMode": "MASK", "alphaCutoff": 0.25,
            "doubleSided": true, "emissiveFactor": [1, 0, 0.5], "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 3}},
            "pbrMetallicRoughness": {"metallicFactor": 0.5, "roughnessFactor": 0.25, "baseColorFactor": [1, 0.5, 1, 0.75]}})");
        const Json texture = file.texture({{1, 2, 3, 4}});
        material["pbrMetallicRoughness"]["baseColorTexture"] =
            material["pbrMetallicRoughness"]["metallicRoughnessTexture"] = texture;
        material["normalTexture"] = material["occlusionTexture"] = material["emissiveTexture"] = texture;
        material["normalTexture"]["scale"] = 2;
        material["occlusionTexture"].update({{"texCoord", 1}, {"strength", 0.5}});
        material["emissiveTexture"]["extensions"]["KHR_texture_transform"] = {
            {"offset", {0.5, 0}}, {"rotation", 1}, {"scale", {2, 3}}};
        file.json["textures"][0]["sampler"] = 0;
        file.json["samplers"][0] = {
            {"wrapS", 33071}, {"wrapT", 33648}, {"magFilter", 9728}, {"minFilter", 9986}};
        file.json["extensionsUsed"] = {"KHR_texture_transform", "KHR_materials_emissive_strength"};
    }
};

TEST_F(Gltf, ASkinFollowsItsJointsAndNotItsNode) {
    add_skin({{"translation", {0, 3, 0}}});
    expect_bounds({{0, 0, 0}, {1, 4, 1}});
    add_bind_matrices();
    expect_bounds({{0, 0, 0}, {1, 3, 1}});
}

TEST_F(Gltf, AClipBlendsItsKeysAsItSays) {
    file.clip("slide", 0, "translation", {1, 3}, file.add({0, 0, 0, 8, 0, 0}, "VEC3", 3));
    file.clip("jump", 0, "translation", {1, 3}, file.add({0, 0, 0, 8, 0, 0}, "VEC3", 3), "STEP");
    file.clip("ease", 0, "translation", {1, 3},
              file.add({9, 9, 9, 0, 0, 0, 4, 0, 0, 0, 0, 0, 8, 0, 0, 9, 9, 9}, "VEC3", 3), "CUBICSPLINE");
    file.clip("turn", 0, "rotation", {0, 1}, file.add({0, 0, -kHalfRoot, kHalfRoot, 0, 0, 1, 0}, "VEC4", 4));
    for (const auto& [clip, time, x] : {std::tuple("slide", 1.5, 2.0F),
                                        {"SLIDE", 0.0, 0.0F},
                                        {"slide", 9.0, 8.0F},
                                        {"jump", 2.9, 0.0F},
                                        {"jump", 3.0, 8.0F},
                                        {"ease", 2.0, 5.0F}})
        expect_bounds({{x, 0, 0}, {x + 1, 1, 1}}, {clip, time});
    // From -90 degrees, the short way to 180 leads through -135.
    expect_bounds({{-kHalfRoot, -2 * kHalfRoot, 0}, {kHalfRoot, 0, 1}}, {"turn", 0.5});
    EXPECT_THAT(error_of([&] { return read({"walk"}); }), ::testing::HasSubstr("slide, jump, ease, turn"));
}

TEST_F(Gltf, MorphWeightsComeFromTheClipTheNodeOrTheMesh) {
    const std::size_t offsets =
        file.per_vertex([](const Vertex& v) { return v.position * glm::vec3(0, 2, 0); });
    file.primitive()["targets"][0]["POSITION"] = offsets;
    file.json["meshes"][0]["weights"] = {0.5};
    expect_bounds({{0, 0, 0}, {1, 2, 1}});
    file.json["nodes"][0]["weights"] = {1};
    expect_bounds({{0, 0, 0}, {1, 3, 1}});
    file.clip("grow", 0, "weights", {0, 1}, file.add({0, 4}, "SCALAR", 1));
    expect_bounds({{0, 0, 0}, {1, 5, 1}}, {"grow", 0.5});
}

TEST_F(Gltf, InstancesAreCountedBeforeTheyAreMade) {
    const std::size_t places = file.add({0, 0, 0, 5, 0, 0}, "VEC3", 3);
    const std::size_t scales = file.add({1, 1, 1, -2, 1, 1}, "VEC3", 3);
    file.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = {{"TRANSLATION", places},
                                                                                    {"SCALE", scales}};
    expect_bounds({{0, 0, 0}, {5, 1, 1}});
    EXPECT_NEAR(mass_properties(read().mesh).volume, 3.0, 1e-9);
    file.json["accessors"][places]["count"] = 9'000'000;
    EXPECT_THAT(error_of([&] { return read(); }), ::testing::HasSubstr("limit of 10000000 triangles"));
}

TEST_F(Gltf, SparseAccessorsStripsAndFansAreRead) {
    file.primitive() = {
        {"attributes", {{"POSITION", file.add({0, 0, 0, 1, 0, 0, 0, 1, 0, 9, 9, 9}, "VEC3", 3)}}},
        {"mode", 5}};
    const std::size_t place = file.add<std::uint8_t>({3}, "SCALAR", 1, GltfFile::kUnsignedByte);
    const std::size_t value = file.add({1, 1, 0}, "VEC3", 3);
    file.json["accessors"][place - 1]["sparse"] = {
        {"count", 1},
        {"indices", {{"bufferView", place}, {"componentType", GltfFile::kUnsignedByte}}},
        {"values", {{"bufferView", value}}}};
    const Mesh strip = read().mesh;
    ASSERT_EQ(strip.triangles.size(), 2U);
    for (const Triangle& triangle : strip.triangles)
        EXPECT_EQ(area_vector(corners_of(strip, triangle)), glm::dvec3(0, 0, 0.5));
    file.primitive().update(
        {{"mode", 6},
         {"indices", file.add<std::uint8_t>({0, 1, 3, 2}, "SCALAR", 1, GltfFile::kUnsignedByte)}});
    for (const Vertex& vertex : read().mesh.vertices) EXPECT_EQ(vertex.normal, glm::vec3(0, 0, 1));
}

// The packers come from the formats' makers. They round, so the volumes agree only nearly.
TEST_F(Gltf, PackedGeometryReadsLikePlainGeometry) {
    use_every_feature();
    add_skin({{"translation", {0, 1, 0}}});
    add_bind_matrices();
    file.attribute("JOINTS_0",
                   [](const Vertex& v) { return glm::u8vec4(v.position.y > 0.0F ? 1 : 0, 0, 0, 0); });
    file.clip("lift", 2, "translation", {0, 1}, file.add({0, 1, 0, 0, 3, 0}, "VEC3", 3));
    const double volume = mass_properties(read({"lift", 0.5}).mesh).volume;
    for (const char* packer : {"gltfpack -i in.gltf -o out.glb", "gltfpack -cc -i in.gltf -o out.glb",
                               "draco_transcoder -i in.gltf -o out.glb -qp 14"}) {
        const ShellResult packed = temp.shell(packer);
        ASSERT_EQ(packed.status, 0) << packer << packed.out << packed.err;
        Model model = import_model(temp / "out.glb");
        take_pose("out.glb", {"lift", 0.5}, model);
        EXPECT_NEAR(mass_properties(model.mesh).volume, volume, 2e-3 * volume) << packer;
        EXPECT_LT(glm::distance(glm::vec4(model.mesh.vertices[0].color), glm::vec4(255, 188, 0, 255)), 2.5F)
            << packer;
        EXPECT_THAT(model.warnings, ::testing::IsEmpty()) << packer;
    }
}

TEST_F(Gltf, KhronossNameForMeshoptIsReadUnlessTheFormatIsNewer) {
    file.save(temp);
    ASSERT_EQ(temp.shell("gltfpack -c -i in.gltf -o out.gltf && sed -i s/EXT_meshopt/KHR_meshopt/g out.gltf")
                  .status,
              0);
    EXPECT_NEAR(mass_properties(import_model(temp / "out.gltf").mesh).volume, 1.0, 1e-3);
    std::string bytes = read_file(temp / "out.bin");
    ASSERT_EQ(std::exchange(bytes[0], '\xA1'), '\xA0');
    temp.put("out.bin", bytes);
    EXPECT_THAT(error_of([&] { return import_model(temp / "out.gltf"); }),
                ::testing::HasSubstr("KHR_meshopt_compression"));
}

TEST_F(Gltf, AnUnknownExtensionIsNamedAndIsRefusedOnlyIfItHoldsTheGeometry) {
    file.json["extensionsUsed"] = file.json["extensionsRequired"] = {"ACME_packing"};
    EXPECT_THAT(read().warnings, ::testing::ElementsAre("Kerf leaves out ACME_packing"));
    file.json["accessors"][0].erase("bufferView");
    EXPECT_THAT(error_of([&] { return read(); }), ::testing::HasSubstr("needs the extension 'ACME_packing'"));
}

TEST_F(Gltf, AWebpTextureIsRead) {
    // This picture is one column, with red above blue.
    file.json["images"][0]["uri"] =
        "data:image/webp;base64,UklGRh4AAABXRUJQVlA4TBIAAAAvAEAAAA8Q87//8x8OJiCi/xE=";
    file.json["textures"][0]["extensions"]["EXT_texture_webp"]["source"] = 0;
    file.material()["pbrMetallicRoughness"]["baseColorTexture"]["index"] = 0;
    const Model model = read();
    EXPECT_THAT(model.warnings, ::testing::IsEmpty());
    EXPECT_THAT(model.materials.skin.at(0).texture.image->pixels,
                ::testing::ElementsAre(glm::u8vec4(0, 0, 255, 255), glm::u8vec4(255, 0, 0, 255)));
}

TEST_F(Gltf, ATranslucentCopyOfAFaceIsKept) {
    file.material()["name"] = "wine";
    file.json["materials"][1] = {{"name", "glass"}, {"alphaMode", "BLEND"}};
    Json copy = file.primitive();
    copy["material"] = 1;
    file.json["meshes"][0]["primitives"].push_back(copy);
    const PreparedModel model = prepare_model("in.gltf", {read(), std::nullopt});
    EXPECT_EQ(submeshes(model.shape.mesh()).size(), 2U);
}

TEST_F(Gltf, WhatIsLeftOutGetsOneWarning) {
    file.material()["extensions"]["KHR_materials_clearcoat"] = {{"clearcoatFactor", 1}};
    file.json["materials"][1]["extensions"]["KHR_materials_sheen"] = Json::object();
    file.attribute("_HEAT", [](const Vertex&) { return glm::vec2(0); });
    file.json["meshes"][0]["primitives"][1] = {{"attributes", {{"POSITION", 0}}}, {"mode", 1}};
    EXPECT_THAT(read().warnings,
                ::testing::ElementsAre(
                    "Kerf leaves out KHR_materials_clearcoat; points and lines; the attribute _HEAT"));
}

TEST_F(Gltf, PiecesKeepEverythingAndPassTheValidator) {
    use_every_feature();
    const Material given = read().materials.skin.at(0);
    ASSERT_EQ(temp.kerf("cut in.gltf --plane 1,0,0,0.3 --format glb --out each").status, 0);
    ASSERT_EQ(temp.kerf("shatter in.gltf --pieces 5 --one-file --out all").status, 0);
    ASSERT_EQ(temp.kerf("cut kiwi --plane 1,0,0,0 --one-file --out fruit").status, 0);
    ASSERT_EQ(temp.kerf("bend in.gltf --track oval --out bent.glb").status, 0);
    const ShellResult report =
        temp.shell("'" KERF_SOURCE_DIR "/scripts/validate-glb' each/*.glb all/*.glb fruit/*.glb bent.glb");
    EXPECT_EQ(report.status, 0) << report.err;
    EXPECT_EQ(report.out, "");

    for (const char* name : {"each/piece-000.glb", "all/pieces.glb"}) {
        const Model piece = import_model(temp / name);
        ASSERT_EQ(piece.materials.skin.size(), 1U) << name;
        const Material& kept = piece.materials.skin[0];
        const auto numbers = [](const Material& m) {
            const MetallicRoughness p = m.as_pbr();
            return std::tuple(m.name, m.color, m.opacity, m.alpha_mode, m.alpha_cutoff, m.texture.sampler,
                              m.texture.image->file, p.metallic, p.roughness, p.normal_scale,
                              p.occlusion_strength, p.occlusion_map.uv_set, p.emissive, p.emissive_strength,
                              p.emissive_map.transform, p.is_two_sided,
                              p.normal_map.image == m.texture.image);
        };
        EXPECT_TRUE(numbers(kept) == numbers(given)) << name;
        const Submesh skin = submeshes(piece.mesh).front();
        for (const Index v : skin.indices) {
            const glm::vec3 position = piece.mesh.vertices[v].position;
            ASSERT_LT(glm::distance(uv_at(piece.mesh, find_channel(piece.channels, "TEXCOORD_1"), v),
                                    glm::vec2(position.x, 1.0F - position.z)),
                      1e-5F);
            ASSERT_EQ(values_at(*find_channel(piece.channels, kTangentChannel), v)[3], -1.0F);
        }
    }
    EXPECT_EQ(given.as_pbr().emissive_map.transform, (UvTransform{{0.5F, 0.0F}, 1.0F, {2.0F, 3.0F}}));
    const std::string bytes = read_file(temp / "all/pieces.glb");
    const Json all = parse_json(bytes.substr(20, read_bytes<std::uint32_t>(bytes, 12)));
    EXPECT_EQ(all["nodes"].size(), 5U);
    EXPECT_EQ(all["images"].size(), 1U);
    EXPECT_EQ(temp.kerf("cut kiwi --plane 1,0,0,0 --one-file --format obj --out no").status, 2);
}

TEST_F(Gltf, TheValidatorNoticesAFault) {
    file.save(temp);
    ASSERT_EQ(temp.kerf("cut in.gltf --plane 1,0,0,0.5 --one-file --out out").status, 0);
    std::string bytes = read_file(temp / "out/pieces.glb");
    temp.put("bad.glb", bytes.replace(bytes.find("VEC3"), 4, "VEC2"));
    EXPECT_EQ(temp.shell("'" KERF_SOURCE_DIR "/scripts/validate-glb' bad.glb").status, 1);
}

// In KHR_texture_transform, a quarter turn takes +u to -v.
TEST_F(Gltf, AnObjGetsTheUvsThatATransformGives) {
    file.attribute("TEXCOORD_0", [](const Vertex&) { return glm::vec2(1, 0); });
    Json texture = file.texture({{1, 2, 3, 255}});
    texture["extensions"]["KHR_texture_transform"] = {
        {"offset", {0, 1}}, {"rotation", 1.57079633}, {"scale", {0.25, 0.5}}};
    file.material()["pbrMetallicRoughness"]["baseColorTexture"] = texture;
    file.save(temp);
    ASSERT_EQ(temp.kerf("cut in.gltf --plane 1,0,0,9 --out out").status, 0);
    EXPECT_LT(
        glm::distance(import_model(temp / "out/piece-000.obj").mesh.vertices[0].uv, glm::vec2(0.0F, 0.25F)),
        1e-6F);
}

}  // namespace
}  // namespace kerf::test
