// What exported pieces keep: their skins and clips, their places on the board, and their materials.
#include <fmt/format.h>

#include "app/session/save_actions.hpp"
#include "content/animation/rig.hpp"
#include "helpers/gltf_file.hpp"
#include "helpers/in_app.hpp"
#include "helpers/model_checks.hpp"
#include "helpers/shapes.hpp"
#include "kerf/measure.hpp"
#include "library/geometry/mesh_query.hpp"

namespace kerf::test {
namespace {

// Returns how far the skin of one mesh strays from another mesh.
double farthest_skin(const Mesh& mesh, const Mesh& from) {
    MeshQuery query(from);
    double farthest = 0.0;
    for (const Triangle& triangle : mesh.triangles) {
        if (triangle.material == kCapMaterial) continue;
        const glm::dvec3 point = mesh.vertices[triangle.corners[0]].position;
        const Corners nearest = corners_of(from, from.triangles.at(query.nearest_triangle(point, 1.0)));
        farthest = std::max(farthest, glm::distance(closest_point(nearest, point), point));
    }
    return farthest;
}

Mesh gingerbread_at(const ClipMoment& moment) {
    Model model = open_model("gingerbread", built_assets()).model;
    take_pose("gingerbread", moment, model);
    return model.mesh;
}

// Leaves out the caps, whose baked picture makes them a part of the skin when they are read again.
Mesh without_painted_caps(Model model) {
    std::erase_if(model.mesh.triangles,
                  [&](const Triangle& t) { return model.materials[t.material].name.starts_with("kerf_"); });
    return model.mesh;
}

TEST(Export, PiecesOfACharacterAreInTheirPoseAndGoOnPlayingEveryClip) {
    const TempFolder temp;
    report_of(temp, "cut gingerbread --clip walk --time 0.2 --plane 1,1,0,0.1 --format glb --out out");
    expect_valid_glb(temp, "out/*.glb");
    const Model piece = import_model(temp / "out/piece-000.glb");
    ASSERT_EQ(clips_of(piece.rig).size(), 3U);
    EXPECT_EQ(std::ranges::count(piece.rig->nodes, "left leg", &RigNode::name), 1);
    EXPECT_LT(farthest_skin(without_painted_caps(piece), gingerbread_at({"walk", 0.2})), 1e-6);
    for (const Clip& clip : piece.rig->clips) {
        const Model played = posed_model(temp / "out/piece-000.glb", {clip.name, 0.35});
        EXPECT_LT(farthest_skin(without_painted_caps(played), gingerbread_at({clip.name, 0.35})), 2e-4)
            << clip.name;
        EXPECT_EQ(count_edges(played.mesh).open, 0U) << clip.name;
    }
}

TEST(Export, APropStaysOnItsNodeAndASkinNeedsNoClip) {
    const TempFolder temp;
    GltfFile file(prepare(cube()).mesh());
    file.attribute("JOINTS_0", [](const Vertex&) { return glm::u8vec4(0); });
    file.attribute("WEIGHTS_0", [](const Vertex&) { return glm::vec4(1, 0, 0, 0); });
    file.json["skins"][0]["joints"] = {1};
    file.json["nodes"] = Json::parse(R"([{"mesh": 0, "skin": 0}, {"name": "hand", "children": [2]},
                                         {"mesh": 0, "translation": [3, 0, 0], "scale": [-1, 1, 1]}])");
    file.json["scenes"][0]["nodes"] = {0, 1};
    file.save(temp);
    report_of(temp, "cut in.gltf --plane 0,1,0,0.5 --one-file --out still");
    EXPECT_EQ(import_model(temp / "still/pieces.glb").rig->skins.size(), 1U);

    file.clip("drop", 2, "translation", {0, 1}, file.add({3, 0, 0, 3, -4, 0}, "VEC3", 3));
    file.save(temp);
    report_of(temp, "cut in.gltf --plane 0,1,0,0.5 --one-file --out out");
    expect_valid_glb(temp, "out/pieces.glb");
    const Model dropped = posed_model(temp / "out/pieces.glb", {"drop", 1});
    expect_bounds_of(dropped, {0, -4, 0}, {3, 1, 1});
    EXPECT_NEAR(mass_properties(dropped.mesh).volume, 2.0, 1e-6);
}

TEST(Export, FruitThatIsCutAgainAndAgainGainsOneMaterialInTheColourOfItsFlesh) {
    for (const std::string format : {"obj", "glb"}) {
        const TempFolder temp;
        std::string model = "kiwi";
        for (int round = 0; round < 4; ++round) {
            const char* plane =
                std::array{"1,0,0,0", "0,1,0,0", "0,0,1,0", "1,-1,0,0"}.at(static_cast<std::size_t>(round));
            report_of(temp,
                      fmt::format("cut {} --plane {} --format {} --out {}", model, plane, format, round));
            model = fmt::format("{}/piece-001.{}", round, format);
        }
        const Materials materials = import_model(temp / model).materials;
        EXPECT_LE(materials.skin.size(),
                  import_model(temp / ("0/piece-001." + format)).materials.skin.size());
        EXPECT_GT(materials.cap.color.g, materials.cap.color.r) << format;
    }
}

struct ExportFromWindow : InApp {
    ExportFromWindow() { fs::current_path(temp / ""); }
    ExportFromWindow(const ExportFromWindow&) = delete;
    ExportFromWindow& operator=(const ExportFromWindow&) = delete;
    ~ExportFromWindow() override { fs::current_path(earlier); }

    [[nodiscard]] BoxOf<glm::dvec3> bounds_on_board() const {
        BoxOf<glm::dvec3> bounds;
        for (const Body& body : all()) {
            for (const Vertex& vertex : body.surface().vertices)
                bounds.add(body.model_to_world() * glm::dvec4(vertex.position, 1.0));
        }
        return bounds;
    }

    void finish_writes() {
        while (app.writes().busy()) app.writes().finish_one();
    }

    TempFolder temp;
    fs::path earlier = fs::current_path();
};

TEST_F(ExportFromWindow, TheBoardIsWrittenAsItIsSeenInMetres) {
    apply(command::Show{"lemon"});
    drag({-0.8, -0.2}, {0.8, 0.3});
    open(temp.put("big.obj", "v 0 0 0\nv 60 0 0\nv 0 60 0\nv 0 0 60\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n")
             .string());
    wait(1.0);
    ASSERT_EQ(all().size(), 3U);
    export_pieces_as_glb(app);
    export_pieces(app);
    finish_writes();
    expect_bounds_of(import_model(temp / "kerf-pieces.glb"), bounds_on_board().low, bounds_on_board().high);
    expect_bounds_of(import_model(temp / "kerf-pieces/piece-002.obj"), all()[2].world_bounds().low,
                     all()[2].world_bounds().high);
}

TEST_F(ExportFromWindow, ACharacterKeepsItsPoseAndItsClipsAfterTheBoardWasSavedAndOpened) {
    apply(command::Show{"gingerbread"});
    apply(command::Play{"gingerbread", "walk", 0.2, 1.0});
    drag({-0.8, -0.1}, {0.8, 0.1});
    apply(command::Spawn{"gingerbread", {glm::dvec2(0.3, 0.0)}});
    apply(command::Play{"gingerbread", "walk", 0.6, 1.0});
    wait(0.5);
    save_and_replace(app, {FilePurpose::SaveBoard, temp / "board.kerf"});
    finish_writes();
    open((temp / "board.kerf").string());
    ASSERT_GE(all().size(), 3U);
    EXPECT_EQ(all()[0].pose, (ClipMoment{"walk", 0.2}));

    export_pieces_as_glb(app);
    finish_writes();
    expect_valid_glb(temp, "kerf-pieces.glb");
    const Model model = import_model(temp / "kerf-pieces.glb");
    expect_bounds_of(model, bounds_on_board().low, bounds_on_board().high);
    EXPECT_EQ(model.rig->skins.size(), all().size());
    EXPECT_EQ(model.rig->clips.size(), 3U);
}

}  // namespace
}  // namespace kerf::test
