#include <fmt/format.h>

#include <regex>

#include "helpers/cut_checks.hpp"
#include "helpers/shapes.hpp"
#include "helpers/temp_folder.hpp"
#include "io/export/exporter.hpp"
#include "io/image_file.hpp"
#include "io/json/recipe_file.hpp"
#include "io/json/track_file.hpp"
#include "io/open_model.hpp"
#include "kerf/measure.hpp"
#include "simulation/commands/recording_file.hpp"
#include "support/bytes.hpp"
#include "support/file_transaction.hpp"
#include "support/unicode.hpp"

namespace kerf::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

constexpr const char* kNoBreakSpace = "\xC2\xA0";

std::string seed_file(const std::string& name) {
    return read_file(fs::path(KERF_SOURCE_DIR) / "tests" / "fuzz" / "seeds" / name);
}

std::string replaced(const std::string& text, const char* pattern, const char* by) {
    return std::regex_replace(text, std::regex(pattern), by);
}

std::string as_utf16(const std::string& text) {
    std::string bytes = "\xFF\xFE";
    for (const char c : text) (bytes += c) += '\0';
    return bytes;
}

double volume_in(const fs::path& file) {
    return volume_of(prepare(import_model(file).mesh));
}

Model save_and_load(const TempFolder& temp, const std::string& name, const Mesh& mesh,
                    const Materials& materials) {
    FileTransaction transaction(false);
    Exporter().add(temp / name, {mesh, materials, {}}, transaction);
    transaction.commit();
    return import_model(temp / name);
}

TEST(Files, TextIsReadHoweverItWasSaved) {
    const TempFolder temp;
    for (const std::string name : {"tetrahedron.obj", "tetrahedron.ply"}) {
        const std::string clean = seed_file(name);
        for (const std::string& text :
             {clean, "\xEF\xBB\xBF" + clean, as_utf16(clean), replaced(clean, "\n", "\r\n"),
              replaced(clean, "\n", "\r"), replaced(clean, "\n", " \n\t"), replaced(clean, "6", "6,0"),
              replaced(clean, "6", "+0.6E1"), replaced(clean, " ", kNoBreakSpace),
              replaced(clean, "\n", "\n\xEF\xBB\xBF"), clean + "\x1A"}) {
            EXPECT_EQ(volume_in(temp.put(name, text)), 36.0) << text;
        }
    }
    for (const std::string line_end : {"\n", "\r\n", "\r"}) {
        const std::string face = "f 2 \\" + line_end + "3 4 # last";
        EXPECT_EQ(
            volume_in(temp.put("a.OBJ", replaced(seed_file("tetrahedron.obj"), "f 2 3 4", face.c_str()))),
            36.0);
    }
}

TEST(Files, AByteOrderMarkNamesTheEncodingAndNothingElseChanges) {
    using namespace std::string_literals;
    const std::string text =
        "\xC3\xA9\xC2\xA0\r\xF0\x9F\x8D\x89";  // An accent, a no-break space, CR and a melon.
    EXPECT_EQ(decode_text(text), text);
    EXPECT_EQ(decode_text("\xEF\xBB\xBF" + text), text);
    EXPECT_EQ(decode_text("\xFF\xFE\xE9\0\xA0\0\r\0\x3C\xD8\x49\xDF"s), text);
    EXPECT_EQ(decode_text("\xFE\xFF\0\xE9\0\xA0\0\r\xD8\x3C\xDF\x49"s), text);
    EXPECT_EQ(printable(text + "\x1B\xFF\xE2\x80\xA8"), "\xC3\xA9\xC2\xA0?\xF0\x9F\x8D\x89???");
}

TEST(Files, ANoBreakSpaceInANameIsKept) {
    const TempFolder temp;
    const std::string name = std::string("my") + kNoBreakSpace + "cup";
    temp.put(name + ".mtl", "newmtl a\nKd 0 1 0\n");
    temp.put(name + ".obj", replaced(seed_file("tetrahedron.obj"), "a.mtl", (name + ".mtl").c_str()));
    EXPECT_EQ(import_model(temp / (name + ".obj")).materials.skin.at(0).color, glm::vec3(0, 1, 0));
    temp.put("s.json", R"({"version": 1, "commands": [{"do": "show", "model": ")" + name + R"(.obj"}]})");
    const ShellResult result = temp.kerf("replay s.json --report report.json");
    ASSERT_EQ(result.status, 0) << result.err;
    EXPECT_EQ(temp.json("report.json")["bodies"][0]["model"], name + ".obj");
}

TEST(Files, ABadModelIsNamedWithItsCause) {
    const TempFolder temp;
    std::string huge_stl(80, ' ');
    append_bytes(huge_stl, std::uint32_t{4'000'000'000});
    const std::vector<std::array<std::string, 3>> cases{
        {"a.obj", "", "empty"},
        {"a.obj", as_utf16(seed_file("tetrahedron.obj")).substr(2), "UTF-16 without a byte order mark"},
        {"a.obj", "v 1e999 0 0\nf 1 1 1\n", "'1e999' is too large"},
        {"a.obj", seed_file("tetrahedron.obj") + "f 1 2 9\n", "line 13: vertex index 9"},
        {"a.obj", "v nan 0 0\nf 1 1 1\n", "'nan' is not a number"},
        {"a.obj", seed_file("tetrahedron.obj") + "f 1 2", "cut off"},
        {"a.fbx", "no model", "FBX"},
        {"a.glb", "<!DOCTYPE html>", "web page"},
        {"a.stl", huge_stl, "promises 4000000000"},
        {"a.stl", seed_file("triangle.stl").substr(0, 70), "cut off"},
        {"a.ply", replaced(seed_file("tetrahedron.ply"), "vertex 4", "vertex 2000000000"), "promises"},
        {"a.gltf", replaced(seed_file("mirrored.gltf"), "\"count\": 4", "\"count\": 400"), "promises"},
        {"a.gltf",
         replaced(seed_file("mirrored.gltf"), "\"translation\"", "\"children\": [0], \"translation\""),
         "cycle"},
        {"a.gltf", replaced(seed_file("mirrored.gltf"), "data:[^\"]*", "gone.bin"),
         "'gone.bin' cannot be read"},
        {"a.blend", "x", ".fbx"}};
    for (const auto& entry : cases) {
        EXPECT_THAT(error_of([&] { return import_model(temp.put(entry[0], entry[1])); }),
                    AllOf(HasSubstr(entry[0]), HasSubstr(entry[2])));
    }
}

TEST(Files, AMirroredNodeStillFacesOutward) {
    const TempFolder temp;
    const Mesh mesh = import_model(temp.put("a.gltf", seed_file("mirrored.gltf"))).mesh;
    EXPECT_NEAR(mass_properties(mesh).volume, 36.0 + 72.0, 1e-9);
    EXPECT_EQ(bounds_of(mesh).low.x, -17.0F);
}

TEST(Files, EveryFormatGivesBackTheSameFloats) {
    const TempFolder temp;
    Mesh mesh = prepare(moved(torus(9, 7), {0.123, 45.6, 0}, {1.1, 1e-3, 700})).mesh();
    mesh.vertices.insert(mesh.vertices.begin(),
                         Vertex{{std::bit_cast<float>(0x3F80000AU), 0, 0}});  // Starts with a line feed.
    for (Triangle& triangle : mesh.triangles) {
        for (Index& corner : triangle.corners) ++corner;
    }
    for (const std::string name : {"a.obj", "a.glb", "a.stl", "a.ply", "a.3mf"}) {
        const Mesh back = save_and_load(temp, name, mesh, {{{"skin"}}}).mesh;
        ASSERT_EQ(back.triangles.size(), mesh.triangles.size()) << name;
        for (std::size_t t = 0; t < mesh.triangles.size(); ++t)
            ASSERT_EQ(corners_of(back, back.triangles[t]), corners_of(mesh, mesh.triangles[t])) << name;
    }
}

TEST(Files, MaterialsTexturesAndColoursSurvive) {
    const TempFolder temp;
    Image image(2, 2);
    image.at(1, 0) = {10, 200, 30, 255};
    Mesh mesh = cut(prepare(cube()), {{0, 1, 0}, 0.5}).pieces.at(0).shape.mesh();
    for (Vertex& vertex : mesh.vertices) vertex.color = {200, 100, 50, 255};
    const Materials materials{{{"peel", {0.5F, 0.25F, 1.0F}, {std::make_shared<const Image>(image)}}}};
    for (const std::string name : {"a.obj", "a.glb"}) {
        const Model back = save_and_load(temp, name, mesh, materials);
        const Material& peel = back.materials[back.mesh.triangles.front().material];
        EXPECT_EQ(peel.name, "peel");
        EXPECT_EQ(peel.color, materials.skin[0].color);
        ASSERT_TRUE(peel.texture.image);
        EXPECT_EQ(peel.texture.image->at(1, 0), image.at(1, 0));
        EXPECT_EQ(back.mesh.triangles.back().material, kCapMaterial);
        const Vertex& corner = back.mesh.vertices[back.mesh.triangles[0].corners[1]];
        EXPECT_EQ(corner.color, mesh.vertices[0].color);
        EXPECT_EQ(corner.uv, mesh.vertices[mesh.triangles[0].corners[1]].uv);
    }
}

TEST(Files, AMaterialsNameStaysText) {
    const TempFolder temp;
    const Materials materials{
        {{"../../x\nv 9 9 9\rf 1 2 3\\", glm::vec3(1.0F), {std::make_shared<const Image>(1, 1)}}}};
    const Model back = save_and_load(temp, "out/a.obj", prepare(cube()).mesh(), materials);
    EXPECT_EQ(back.mesh.triangles.size(), 12U);
    EXPECT_TRUE(back.materials.skin.at(0).texture.image);
    EXPECT_EQ(std::distance(fs::directory_iterator(temp / "out"), {}), 3);
}

TEST(Files, ATextureIsFoundByAnotherMachinesPath) {
    const TempFolder temp;
    temp.put("skin.png", encode_png(Image(3, 3)));
    temp.put("a.mtl", "\xEF\xBB\xBFnewmtl a\r\n  map_Kd C:\\Users\\me\\SKIN.PNG\r\n");
    EXPECT_TRUE(
        import_model(temp.put("a.obj", seed_file("tetrahedron.obj"))).materials.skin.at(0).texture.image);
}

TEST(Files, AMaterialFileMayLieElsewhereAndSpellThingsLoosely) {
    const TempFolder temp;
    temp.put("looks/red skin.png", encode_png(Image(3, 3)));
    temp.put("looks/a.mtl", "newmtl a\nKd .5 .25 1\nmap_Kd -s 4 4 red skin.png\n");
    const Model model =
        import_model(temp.put("a.obj", replaced(seed_file("tetrahedron.obj"), "a.mtl", "looks/a.mtl")));
    EXPECT_TRUE(model.materials.skin.at(0).texture.image);
    EXPECT_EQ(model.materials.skin.at(0).color, glm::vec3(0.5F, 0.25F, 1.0F));
}

TEST(Files, OtherElementsOfAPlyAndEscapedBufferNamesAreNoObstacle) {
    const TempFolder temp;
    const std::string ply = replaced(seed_file("tetrahedron.ply"), "element vertex",
                                     "element camera 1\nproperty float x\nelement vertex");
    EXPECT_EQ(volume_in(temp.put("a.ply", replaced(ply, "end_header\n", "end_header\n7\n"))), 36.0);
    std::string buffer;
    append_bytes(buffer, std::array<float, 12>{0, 0, 0, 6, 0, 0, 0, 6, 0, 0, 0, 6});
    append_bytes(buffer, std::array<std::uint8_t, 12>{0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3});
    temp.put("my model.bin", buffer);
    EXPECT_EQ(
        volume_in(temp.put("a.gltf", replaced(seed_file("mirrored.gltf"), "data:[^\"]*", "my%20model.bin"))),
        108.0);
}

TEST(Files, OnlyALineOfNumbersIsContinuedByABackslash) {
    const TempFolder temp;
    const std::string text = replaced(seed_file("tetrahedron.obj"), "\nv ", "\n# C:\\v2\\\no take2\\\nv ");
    EXPECT_EQ(volume_in(temp.put("a.obj", text)), 36.0);
}

TEST(Files, APolygonMayHaveAnyNumberOfCorners) {
    const TempFolder temp;
    std::string text = "f";
    for (int k = 1; k <= 600; ++k) text += " " + std::to_string(k);
    for (int k = 0; k < 600; ++k)
        text += "\nv " + std::to_string(k < 300 ? k : 599 - k) + (k < 300 ? " 0 0" : " 1 0");
    EXPECT_EQ(mass_properties(import_model(temp.put("a.obj", text)).mesh).area, 299.0);
}

TEST(Files, TheOptionsOfAMapAreRead) {
    const TempFolder temp;
    temp.put("2 t.png", encode_png(Image(3, 3)));
    temp.put("a.mtl",
             "newmtl a\nd 0,5\nmap_Kd -type sphere -o 0.25 -colorspace sRGB -s 2 4 1 -clamp on 2 t.png\n");
    const Model model = import_model(temp.put("a.obj", seed_file("tetrahedron.obj")));
    const Material& material = model.materials.skin.at(0);
    EXPECT_TRUE(material.texture.image);
    EXPECT_EQ(material.texture.transform.matrix() * glm::vec3(1.0F), glm::vec3(2.25F, 4.0F, 1.0F));
    EXPECT_EQ(material.texture.sampler.wrap_s, TextureSampler::kClampToEdge);
    EXPECT_EQ(material.opacity, 0.5F);
    EXPECT_THAT(model.warnings, ::testing::IsEmpty());
}

TEST(Files, APlyIsReadByRowsWithWhatItsFacesHold) {
    const TempFolder temp;
    const std::string header =
        "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float "
        "z\nelement face 2\n"
        "property list uchar int vertex_indices\nproperty list uchar float texcoord\n"
        "property uchar red\nproperty uchar green\nproperty uchar blue\nend_header\n";
    const std::string rows =
        "0 0 0\n1 0 0\n1 1 0\n0 1 0\n3 0 1 2 6 0 0 1 0 1 1 255 0 0\n3 0 2 3 6 5 5 6 6 5 6 0 0 255\n";
    for (const std::string& body : {rows, replaced(rows, "\n", " 7 7\n\n"), replaced(rows, "\n", " ")}) {
        const Mesh mesh = import_model(temp.put("a.ply", header + body)).mesh;
        EXPECT_EQ(mass_properties(mesh).area, 1.0);
        const Vertex& corner = mesh.vertices[mesh.triangles.at(1).corners[0]];
        EXPECT_EQ(corner.uv, glm::vec2(5, 5));
        EXPECT_EQ(corner.color, glm::u8vec4(0, 0, 255, 255));
    }
}

TEST(Files, ALongObjIsTheSameWhereverItsChunksEnd) {
    const TempFolder temp;
    constexpr int kCount = 30'000;
    for (const std::string line_end : {"\n", "\r\n", "\r"}) {
        std::string text;
        for (int k = 0; k < kCount; ++k) {
            text += fmt::format(
                "usemtl m{1}{2}v {0} 0 0{2}v {0} 1 0{2}v {0} \\{2}0 2{2}vt {0} 0{2}f -3/-1 -2/-1 "
                "\\{2}-1/-1{2}",
                k, k / 1000, line_end);
        }
        const Model model = import_model(temp.put("a.obj", text));
        ASSERT_EQ(model.mesh.triangles.size(), kCount);
        for (int k = 0; const Triangle& triangle : model.mesh.triangles) {
            ASSERT_EQ(corners_of(model.mesh, triangle), (Corners{{{k, 0, 0}, {k, 1, 0}, {k, 0, 2}}}));
            ASSERT_EQ(model.mesh.vertices[triangle.corners[2]].uv.x, static_cast<float>(k));
            ASSERT_EQ(triangle.material, k++ / 1000);
        }
        for (const char* fault : {"v 1 x 3", "f 1 2 -90001"})
            EXPECT_THAT(error_of([&] { return import_model(temp.put("a.obj", text + fault)); }),
                        HasSubstr("line 240001: "));
    }
}

TEST(Files, WhatAnObjOrAPlyHoldsBesideItsFacesGetsOneWarning) {
    const TempFolder temp;
    temp.put("a.mtl", "newmtl a\n");
    const Model obj =
        import_model(temp.put("a.obj", "f -1/1 2\n" + seed_file("tetrahedron.obj") + "l 1 2\np 1\n"));
    EXPECT_EQ(mass_properties(obj.mesh).volume, 36.0);
    EXPECT_THAT(obj.warnings, ::testing::ElementsAre("Kerf leaves out lines; points"));
    const Model ply =
        import_model(temp.put("a.ply",
                              "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float "
                              "y\nproperty float z\nproperty float quality\n"
                              "element face 1\nproperty list uchar int vertex_indices\nelement edge "
                              "1\nproperty int vertex1\nelement material 0\n"
                              "property int shine\nend_header\n0 0 0 1\n1 0 0 1\n0 1 0 1\n3 0 1 2\n0\n"));
    EXPECT_THAT(ply.warnings,
                ::testing::ElementsAre("Kerf leaves out 'quality' of each vertex; the element 'edge'"));
}

TEST(Files, TooManyMaterialsAreRefused) {
    const TempFolder temp;
    std::string text = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
    for (int k = 0; k < 65535; ++k) text += "usemtl m" + std::to_string(k) + "\nf 1 2 3\n";
    EXPECT_THAT(error_of([&] { return import_model(temp.put("a.obj", text)); }),
                HasSubstr("65534 materials"));
}

TEST(Files, DamagedModelsAreReadOrRefused) {
    const TempFolder temp;
    TestRandom random(2);
    int refused = 0;
    for (const std::string name : {"tetrahedron.obj", "tetrahedron.ply", "triangle.stl", "mirrored.gltf"}) {
        for (int round = 0; round < 150; ++round) {
            std::string bytes = seed_file(name);
            bytes[random.below(bytes.size())] = "0123456789-./ \n\"x"[random.below(17)];
            if (round % 3 == 0) {
                const std::size_t length = random.below(30);
                bytes.erase(random.below(bytes.size()), length);
            }
            const std::string error = error_of([&] {
                return prepare_model(name, open_model(temp.put(name, bytes).string(), built_assets()));
            });
            refused += error == "no error" ? 0 : 1;
            EXPECT_THAT(error, ::testing::AnyOf("no error", HasSubstr(name)));
        }
    }
    EXPECT_GT(refused, 100);
}

TEST(Files, ATrackTypedByHandReadsLikeACleanOne) {
    const TempFolder temp;
    const Track track{
        true, Frames::Upright, {{{0, 0.1, 0}, glm::dvec3(0, 0, -1), std::nullopt, 15}, {{2, 0, 1.0 / 3.0}}}};
    const std::string clean = track_text(track);
    for (const std::string& text :
         {clean, as_utf16(replaced(clean, "\n", "\r\n")),
          "// mine\n" + replaced(clean, "\n  \\]", ", /* ] */\n],"), replaced(clean, "upright", "Upright"),
          replaced(clean, " ", kNoBreakSpace), replaced("// mine\n" + clean, "\n", "\r")}) {
        EXPECT_EQ(read_track(temp.put("t.json", text)), track) << text;
    }
}

TEST(Files, ABadTrackNamesItsField) {
    const TempFolder temp;
    const std::vector<std::array<std::string, 2>> cases{
        {R"({"version": 1, "knots": [{"position": [0, 0, 0]}, {"position": [1, "2", 3]}]})",
         "knots[1].position[1]: expected a number"},
        {R"({"version": 1, "knots": [{"postion": [0, 0, 0]}]})", "is 'position' meant?"},
        {R"({"version": 1, "frames": "frenet", "knots": []})", "frames: expected one of"},
        {R"({"version": 4})", "newer Kerf"},
        {R"({"knots": []})", "'version' is missing"},
        {std::string(100'000, '['), "nesting"}};
    for (const auto& entry : cases)
        EXPECT_THAT(error_of([&] { return read_track(temp.put("t.json", entry[0])); }), HasSubstr(entry[1]));
}

TEST(Files, BadRecipesAndRecordingsNameTheirFault) {
    const TempFolder temp;
    const std::string apple = read_file(built_assets().resolve("fruit", "apple"));
    EXPECT_THAT(
        error_of([&] {
            return read_recipe(temp.put("r.json", replaced(apple, R"("color": "#)", R"("color": "red)")));
        }),
        HasSubstr("skin[0].color"));
    const auto script_error = [&](const std::string& commands) {
        return error_of([&] {
            return read_recording(temp.put("r.json", R"({"version": 1, "commands": [)" + commands + "]}"));
        });
    };
    EXPECT_THAT(script_error(R"({"do": "chop"})"), HasSubstr("commands[0]: unknown command 'chop'"));
    EXPECT_THAT(script_error(R"({"do": "t", "t": 7})"),
                HasSubstr("commands[0].t: expected a number from 0 to 1"));
    EXPECT_THAT(script_error(R"({"do": "undo", "tick": 9}, {"do": "undo", "tick": 3})"),
                HasSubstr("backward"));
}

}  // namespace
}  // namespace kerf::test
