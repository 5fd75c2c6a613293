// The formats that the converter reads: FBX and COLLADA.
#include "content/animation/rig.hpp"
#include "helpers/fbx_file.hpp"
#include "helpers/model_checks.hpp"
#include "helpers/shapes.hpp"
#include "io/image_file.hpp"
#include "kerf/measure.hpp"
#include "support/bytes.hpp"

namespace kerf::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

struct Fbx : ::testing::Test {
    TempFolder temp;
    FbxFile file{cube()};

    Model read(const ClipMoment& moment = {}) {
        return posed_model(temp.put("model/in.fbx", file.text()), moment);
    }

    // Returns the cube's vertices at a height.
    static std::vector<double> vertices_at(float height) {
        std::vector<double> found;
        for (Index v = 0; v < cube().vertices.size(); ++v) {
            if (cube().vertices[v].position.y == height) found.push_back(v);
        }
        return found;
    }

    // The whole cube follows one bone at the origin. Returns that.
    int add_bone(const std::string& name, const std::string& properties) {
        const int bone = file.node(name, 0, properties);
        std::vector<double> all = vertices_at(0);
        append_range<double>(all, vertices_at(1));
        file.bind(bone, all, glm::dvec3(0.0));
        return bone;
    }

    void add_texture(const std::string& path) {
        const int material =
            file.add("Material", "paint", "",
                     FbxFile::record("Properties70:", FbxFile::property("DiffuseColor", glm::dvec3(0.5))));
        file.link(material, FbxFile::kMeshNode);
        file.link(file.add("Texture", "t", "", "RelativeFilename: \"" + path + "\"\n"), material,
                  "DiffuseColor");
    }
};

TEST_F(Fbx, IsStoodUpByItsAxes) {
    const Model model = import_model(fs::path(KERF_SOURCE_DIR) / "tests" / "models" / "z-up-wedge.fbx");
    EXPECT_EQ(bounds_of(model.mesh).low, glm::vec3(0, 5, -2));
    EXPECT_EQ(bounds_of(model.mesh).high, glm::vec3(1, 8, 0));
    EXPECT_EQ(mass_properties(model.mesh).volume, 3.0);
    EXPECT_EQ(model.materials.skin.at(0).color, glm::vec3(1, 0.5, 0));
}

TEST_F(Fbx, ASkinIsInThePoseOfItsBonesAndPlaysItsClips) {
    const int hip = file.node("hip", 0);
    const int head = file.node("head", hip, FbxFile::property("Lcl Translation", {0, 3, 0}));
    file.bind(hip, vertices_at(0), {0, 0, 0});
    file.bind(head, vertices_at(1), {0, 1, 0});
    file.clip("lean", head, "Lcl Translation", "X", 4);
    expect_bounds_of(read(), {0, 0, 0}, {1, 3, 1});
    expect_bounds_of(read({"lean", 0.5}), {0, 0, 0}, {3, 3, 1});
    EXPECT_THAT(read().warnings, IsEmpty());
    EXPECT_EQ(std::ranges::count(read().rig->nodes, "head", &RigNode::name), 1);
}

TEST_F(Fbx, ABoneMayHaveTheNameOfAMesh) {
    file.clip("slide", add_bone("body", FbxFile::property("Lcl Translation", {0, 5, 0})), "Lcl Translation",
              "Z", 2);
    expect_bounds_of(read(), {0, 5, 0}, {1, 6, 1});
    expect_bounds_of(read({"slide", 1}), {0, 5, 2}, {1, 6, 3});
}

TEST_F(Fbx, RotationsBeforeAndAfterABonesOwnCountOnce) {
    const int bone = add_bone("arm", FbxFile::property("Lcl Translation", {10, 0, 0}) +
                                         FbxFile::property("PreRotation", {0, 0, 90}) +
                                         FbxFile::property("PostRotation", {90, 0, 0}));
    file.clip("wave", bone, "Lcl Rotation", "Z", 90);
    expect_bounds_of(read(), {9, 0, -1}, {10, 1, 0});
    expect_bounds_of(read({"wave", 0}), {9, 0, -1}, {10, 1, 0});
    expect_bounds_of(read({"wave", 1}), {9, -1, -1}, {10, 0, 0});
}

TEST_F(Fbx, ADoorTurnsAboutItsPivotInEveryClip) {
    file = FbxFile(cube(), FbxFile::property("RotationPivot", {1, 0, 0}));
    file.clip("open", FbxFile::kMeshNode, "Lcl Rotation", "Z", 90);
    file.clip("slide", FbxFile::kMeshNode, "Lcl Translation", "Z", 2);
    const double half = std::sqrt(0.5);
    expect_bounds_of(read({"open", 0.5}), {1 - 2 * half, -half, 0}, {1, half, 1});
    expect_bounds_of(read({"slide", 1}), {0, 0, 2}, {1, 1, 3});
}

TEST_F(Fbx, AGeometricTransformMovesASkinnedMeshToo) {
    file = FbxFile(cube(), FbxFile::property("GeometricScaling", {2, 1, 1}));
    expect_bounds_of(read(), {0, 0, 0}, {2, 1, 1});
    add_bone("arm", FbxFile::property("Lcl Translation", {0, 5, 0}));
    expect_bounds_of(read(), {0, 5, 0}, {2, 6, 1});
}

TEST_F(Fbx, ABlendShapeIsOffUntilAClipMixesItIn) {
    const int shape =
        file.add("Geometry", "tall", "Shape",
                 FbxFile::array("Indexes", {vertices_at(1)[0]}) + FbxFile::array("Vertices", {0, 2, 0}) +
                     FbxFile::array("Normals", {0, 0, 0}));
    const int blend = file.add("Deformer", "b", "BlendShape", "");
    const int channel = file.add("Deformer", "tall", "BlendShapeChannel", "DeformPercent: 0\n");
    file.link(blend, FbxFile::kGeometry);
    file.link(channel, blend);
    file.link(shape, channel);
    file.clip("grow", channel, "DeformPercent", "DeformPercent", 100);
    expect_bounds_of(read(), {0, 0, 0}, {1, 1, 1});
    expect_bounds_of(read({"grow", 0.5}), {0, 0, 0}, {1, 2, 1});
}

TEST_F(Fbx, ItsUnitHoldsForPlanesAndIsConvertedForAGlb) {
    EXPECT_FALSE(read().space.metres_per_unit);
    file = FbxFile(moved(cube(), glm::dvec3(0.0), glm::dvec3(100.0)));
    file.settings = FbxFile::property("UnitScaleFactor", 1.0);
    EXPECT_EQ(read().space.metres_per_unit, 0.01);
    EXPECT_EQ(report_of(temp, "info model/in.fbx")["unit"], "centimetres");
    for (const auto& [format, size] : {std::pair("glb", 1.0), {"obj", 100.0}, {"3mf", 100.0}}) {
        report_of(temp, fmt::format("cut model/in.fbx --plane 0,-1,0,-25 --format {0} --out {0}", format));
        expect_bounds_of(import_model(temp / format / fmt::format("piece-000.{}", format)), {0, 0, 0},
                         {size, size / 4, size});
    }
    EXPECT_EQ(import_model(temp / "3mf/piece-000.3mf").space.metres_per_unit, 0.01);
}

TEST_F(Fbx, ATextureReplacesTheColourAndIsFoundBesideTheModelsFolder) {
    add_texture(R"(C:\Users\someone\Documents\a long name for a project\second version\art\Skin.png)");
    EXPECT_THAT(read().warnings, ElementsAre(HasSubstr(R"(art\Skin.png' is left out)")));
    temp.put("another model/skin.png", encode_png(Image(5, 5)));
    temp.put("another model/its.obj", "");
    EXPECT_FALSE(read().materials.skin.at(0).texture.image);

    temp.put("pictures/skin.jpg", encode_jpeg(Image(4, 4)));
    EXPECT_THAT(read().warnings, ElementsAre(HasSubstr("skin.jpg' is used for")));
    temp.put("Textures/skin.png", encode_png(Image(3, 3)));
    const Model model = read();
    EXPECT_THAT(model.warnings, IsEmpty());
    EXPECT_EQ(model.materials.skin.at(0).texture.image->width, 3);
    EXPECT_EQ(model.materials.skin.at(0).color, glm::vec3(1.0F));
}

TEST_F(Fbx, FarFromItsOriginItSaysThatItIsRounded) {
    file = FbxFile(cube(), FbxFile::property("Lcl Translation", {5400000, 0, 0}));
    EXPECT_NEAR(mass_properties(read().mesh).volume, 1.0, 1e-9);
    EXPECT_THAT(read().warnings, ElementsAre(HasSubstr("off by 0.32")));
}

TEST_F(Fbx, WhatIsPastALimitIsRefusedBeforeItIsUnpacked) {
    std::string binary = std::string("Kaydara FBX Binary  \0\x1A\0\x12", 24) + "PolygonVertexIndexi";
    append_bytes(binary, std::uint32_t{30'000'003});
    std::string text = file.text();
    text.replace(text.find("Index: *36"), 10, "Index: *2000000000");
    for (const std::string& bytes : {binary + std::string(200'000, 'x'), text})
        EXPECT_THAT(error_of([&] { return import_model(temp.put("a.fbx", bytes)); }),
                    HasSubstr("limit of 10000000 triangles"));
}

TEST_F(Fbx, NodesThatMultiplyWithoutEndHarmOnlyTheConverter) {
    std::array parents{FbxFile::kMeshNode, FbxFile::kMeshNode};
    for (int level = 0; level < 40; ++level) {
        const std::array children{file.node("a", parents[0]), file.node("b", parents[0])};
        for (const int child : children) file.link(child, parents[1]);
        parents = children;
    }
    EXPECT_THAT(error_of([&] { return read(); }), HasSubstr("limit of memory"));
    file = FbxFile(cube());
    file.link(FbxFile::kMeshNode, file.node("child", FbxFile::kMeshNode));
    EXPECT_THAT(error_of([&] { return read(); }), HasSubstr("damaged"));
}

TEST(Collada, IsReadInItsUnitAndStoodUp) {
    const TempFolder temp;
    const fs::path file = fs::path(KERF_SOURCE_DIR) / "tests" / "models" / "z-up-wedge.dae";
    const Model model = import_model(file);
    expect_bounds_of(model, {0, 5, -2}, {1, 8, 0});
    EXPECT_EQ(model.space.metres_per_unit, 0.0254);
    EXPECT_NEAR(mass_properties(model.mesh).volume, 1.0, 1e-5);
    EXPECT_EQ(model.materials.skin.at(0).color, glm::vec3(1, 0.5, 0));
    EXPECT_THAT(model.warnings, ElementsAre("Kerf leaves out points and lines"));
    expect_bounds_of(posed_model(file, {"lift", 0.5}), {0, 6, -2}, {1, 9, 0});

    std::string text = read_file(file);
    text.replace(text.find("<triangles count=\"4\""), 20, "<triangles count=\"10000001\"");
    EXPECT_THAT(error_of([&] { return import_model(temp.put("a.dae", text)); }),
                HasSubstr("limit of 10000000 triangles"));
}

// Returns a controller and a node for a copy of the wedge, whose last vertex follows a joint named "bone".
std::pair<std::string, std::string> skinned_wedge(int copy) {
    const std::string controller = fmt::format(R"(<controller id="c{0}"><skin source="#morphed">
        <bind_shape_matrix> 1 0 0 {0}0 0 1 0 0 0 0 1 0 0 0 0 1</bind_shape_matrix>
        <source id="j{0}"><Name_array id="ja{0}" count="1">bone</Name_array>
        <technique_common><accessor source="#ja{0}" count="1"><param name="JOINT" type="name"/></accessor></technique_common></source>
        <source id="b{0}"><float_array id="ba{0}" count="16">1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</float_array>
        <technique_common><accessor source="#ba{0}" count="1" stride="16"><param name="TRANSFORM" type="float4x4"/></accessor></technique_common></source>
        <source id="w{0}"><float_array id="wa{0}" count="1">1</float_array>
        <technique_common><accessor source="#wa{0}" count="1"><param name="WEIGHT" type="float"/></accessor></technique_common></source>
        <joints><input semantic="JOINT" source="#j{0}"/><input semantic="INV_BIND_MATRIX" source="#b{0}"/></joints>
        <vertex_weights count="4"><input semantic="JOINT" source="#j{0}" offset="0"/><input semantic="WEIGHT" source="#w{0}" offset="1"/>
        <vcount>0 0 0 1</vcount><v>0 0</v></vertex_weights></skin></controller>)",
                                               copy);
    return {
        controller,
        fmt::format(
            R"(<node name="bone"><node id="root{0}" sid="bone" type="JOINT"><translate>0 0 {0}0</translate></node>
        <instance_controller url="#c{0}"><skeleton>#root{0}</skeleton></instance_controller></node>)",
            copy)};
}

TEST(Collada, EachSkinFollowsItsOwnSkeleton) {
    const TempFolder temp;
    std::string text = read_file(fs::path(KERF_SOURCE_DIR) / "tests" / "models" / "z-up-wedge.dae");
    text.insert(text.find("</visual_scene>"), skinned_wedge(1).second + skinned_wedge(2).second);
    text.insert(text.find("<library_visual_scenes>"),
                R"(<library_controllers><controller id="morphed"><morph source="#shape"/></controller>)" +
                    skinned_wedge(1).first + skinned_wedge(2).first + "</library_controllers>");
    const Model model = import_model(temp.put("a.dae", text));
    expect_bounds_of(model, {0, 0, -2}, {21, 23, 0});
    EXPECT_NEAR(mass_properties(model.mesh).volume, (3.0 + 13.0 + 23.0) / 3.0, 1e-4);
    EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("blend shapes")));
}

}  // namespace
}  // namespace kerf::test
