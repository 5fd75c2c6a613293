#include "app/session/actions.hpp"
#include "app/session/open_actions.hpp"
#include "app/session/report.hpp"
#include "app/tools/mouse_tools.hpp"
#include "helpers/cut_checks.hpp"
#include "helpers/in_app.hpp"
#include "helpers/temp_folder.hpp"
#include "kerf/measure.hpp"
#include "library/bend/path.hpp"
#include "library/geometry/plane.hpp"
#include "simulation/commands/recording_file.hpp"
#include "simulation/scene/ray_cast.hpp"

namespace kerf::test {
namespace {

using ::testing::HasSubstr;

TEST_F(InApp, TheCutLiesUnderTheStrokeFromAnyAngle) {
    TestRandom random(1);
    for (int round = 0; round < 20; ++round) {
        apply(command::Show{"cube"});
        apply(command::Look{{{0.1, 0.0, 0.05}, random.between(-180, 180), random.between(1, 89), 0.8}});
        apply(command::Spawn{"cube", {glm::dvec2(0.2, 0.1), 180.0 * random.direction(), {2.0, 1.0, 0.5}}});
        const ViewPoint middle = seen(all().back().motion.pose.position);
        const ViewPoint along = 0.05 * glm::normalize(ViewPoint(random.direction()));
        drag(middle - along, middle + along);
        const Body& piece = all().back();
        const Index on_cap = piece.shape.mesh().triangles.back().corners[0];
        ASSERT_EQ(piece.shape.mesh().triangles.back().material, kCapMaterial);
        const ViewPoint offset =
            seen(piece.model_to_world() * glm::dvec4(piece.shape.mesh().vertices[on_cap].position, 1.0)) -
            middle;
        EXPECT_NEAR(offset.x * along.y - offset.y * along.x, 0.0, 1e-7);
    }
}

TEST_F(InApp, OnlyWhatTheStrokeCrossesIsCut) {
    for (const double x : {-0.2, 0.0, 0.2}) apply(command::Spawn{"orange", {glm::dvec2(x, 0.0)}});
    const ViewPoint middle = seen(all()[1].motion.pose.position);
    drag(middle, middle);
    EXPECT_EQ(all().size(), 3U) << "a click";
    drag({-1.0, middle.y}, {0.25, middle.y});
    EXPECT_EQ(all().size(), 5U);
    EXPECT_NEAR(all()[0].motion.pose.position.x, 0.2, 0.002) << "the one on the line's extension";
    undo(app);
    EXPECT_EQ(all().size(), 3U);
    EXPECT_EQ(app.scene().cuts, 0);
}

TEST_F(InApp, AStrokeInARingsHoleCutsNothing) {
    apply(command::Show{"doughnut"});
    apply(command::Look{{{0, 0.04, 0}, 0, 89, 0.4}});
    drag({-0.05, 0}, {0.05, 0});
    EXPECT_EQ(all().size(), 1U);
}

TEST_F(InApp, TheRailIsCutIntoClosedPiecesAndComesBack) {
    apply(command::SetRail{});
    const ViewPoint on_rail = seen(app.scene().rail.path()->frame_at(0.41).position);
    drag(on_rail - ViewPoint(0.0, 0.2), on_rail + ViewPoint(0.0, 0.2));
    ASSERT_EQ(all().size(), 1U);
    for (const Body& piece : all()) EXPECT_EQ(count_edges(piece.shape.mesh()).open, 0U);
    EXPECT_NEAR(app.scene().rail.straight_bounds().low.z, 0.41, 0.03);
    apply(command::RestoreRail{});
    EXPECT_TRUE(all().empty() && app.scene().rail.present());
}

TEST_F(InApp, KnotsAndTheRailAreDraggedWithoutCutting) {
    apply(command::OpenScene{"board"});
    app.select_tool(Tool::Track);
    const Track before = app.scene().rail.track();
    const glm::dvec3 goal = before.knots[4].position + glm::dvec3(0.1, 0.0, -0.05);
    drag(seen(before.knots[4].position), seen(goal));
    EXPECT_LT(glm::distance(app.scene().rail.track().knots[4].position, goal), 1e-9);
    undo(app);
    EXPECT_EQ(app.scene().rail.track(), before);

    const Path& path = *app.scene().rail.path();
    drag(seen(path.frame_at(0.45).position), seen(path.frame_at(0.7).position));
    EXPECT_NEAR(app.scene().rail.t() * path.length(), 0.25, 0.01);
    EXPECT_EQ(app.scene().cuts, 0);

    const double length = path.length();
    drag(seen(path.frame_at(0.5).position), seen(path.frame_at(0.5).position), {.control = true});
    EXPECT_EQ(app.scene().rail.track().knots.size(), before.knots.size() + 1);
    EXPECT_NEAR(app.scene().rail.path()->length(), length, 1e-6)
        << "an inserted knot leaves the curve as it is";
}

TEST_F(InApp, MirroredHandlesMoveTogetherAndFreeOnesDoNot) {
    app.select_tool(Tool::Track);
    const auto pull = [&] {
        const glm::dvec3 handle = position_of(with_handles(app.scene().rail.track()), 0, ControlPoint::Out);
        drag(seen(handle), seen(handle + glm::dvec3(0.05, 0.0, 0.05)));
        return handles_of(app.scene().rail.track().knots[0]);
    };
    EXPECT_EQ(pull(), Handles::Mirrored);
    app.editor().set_handles(Handles::Free);
    EXPECT_EQ(pull(), Handles::Free);
}

TEST_F(InApp, ABadFileLeavesTheSceneAsItWas) {
    const TempFolder temp;
    apply(command::Show{"apple"});
    const Json before = report_of(app.session());
    const std::vector<std::array<std::string, 3>> cases{
        {"short.obj", "v 1 2\nf 1 1 1", "short.obj: line 1: a number is missing"},
        {"track.json", R"({"version": 1, "knots": [1]})", "track.json: knots[0]: expected fields"},
        {"scene.json", R"({"version": 1, "commands": [{"do": "spawn", "model": "gone.obj"}]})",
         "gone.obj: no such file"},
        {"loop.json", R"({"version": 1, "commands": [{"do": "scene", "name": "loop.json"}]})",
         "loop.json: scenes open each other without end"}};
    for (const auto& [name, content, message] : cases) {
        open(temp.put(name, content).string());
        EXPECT_TRUE(app.notifications().back().is_error);
        EXPECT_THAT(app.notifications().back().text, HasSubstr(message));
        EXPECT_EQ(report_of(app.session()), before);
    }
}

TEST_F(InApp, ADroppedModelGetsASensibleSizeAndAnyInterior) {
    const TempFolder temp;
    const std::string file =
        temp.put("cup.obj", "v 0 0 0\nv 600 0 0\nv 0 600 0\nv 0 0 600\nf 1 3 2\nf 1 2 4\nf 1 4 3\n").string();
    open(file);
    ASSERT_EQ(all().size(), 1U);
    EXPECT_NEAR(all()[0].world_bounds().size().x, 0.26, 1e-6);
    EXPECT_THAT(app.notifications().back().text, HasSubstr("filled 1 hole"));
    apply(command::Fill{file, "kiwi"});
    EXPECT_TRUE(all()[0].asset->materials.cap.interior);
}

TEST_F(InApp, AModelDroppedOnAFullBoardStaysInView) {
    const TempFolder temp;
    const fs::path file =
        temp.put("cup.obj", "v 0 0 0\nv 6 0 0\nv 0 6 0\nv 0 0 6\nf 1 3 2\nf 1 2 4\nf 1 4 3\n");
    apply(command::OpenScene{"board"});
    for (int round = 0; round < 3; ++round) {
        const std::size_t before = all().size();
        open(file.string());
        wait(1.0);
        ASSERT_EQ(all().size(), before + 1);
        EXPECT_NEAR(all().back().world_bounds().low.y, 0.0, 1e-3);
        EXPECT_LT(glm::length(seen(all().back().world_bounds().centre())), 0.01);
    }
}

TEST_F(InApp, DicingAndHolding) {
    for (const auto& [dicing, pieces] :
         {std::pair(Dicing::Slices, 4U), {Dicing::Grid, 16U}, {Dicing::Wedges, 4U}}) {
        apply(command::Show{"cube"});
        apply(command::Dice{{0, 0}, dicing, 4});
        EXPECT_EQ(all().size(), pieces);
    }
    apply(command::Show{"orange"});
    drag({-1, 0.1}, {1, 0.1});
    wait(0.01);
    const Index id = pick_body(app.scene().camera.ray({0.0, 0.2}), all())->id;
    apply(command::Hold{ViewPoint(0.0, 0.2)});
    apply(command::Hold{ViewPoint(0.0, 0.8)});
    wait(2.0);
    const Body& held = *app.scene().bodies.find(id);
    const glm::dvec3 face =
        glm::dmat3(held.model_to_world()) * glm::dvec3(held.shape.mesh().vertices.back().normal);
    EXPECT_LT(glm::dot(face, app.scene().camera.ray({0.0, 0.8}).direction), -0.98);
}

TEST_F(InApp, TossedFruitIsCutWhileTheButtonIsHeld) {
    apply(command::OpenScene{"toss"});
    wait(0.8);
    mouse.press(Button::Left, {-1.7, 0.0}, {});
    std::vector<ViewPoint> fruit;
    for (const Body& body : all()) fruit.push_back(seen(body.motion.pose.position));
    ASSERT_EQ(fruit.size(), 2U);
    for (const ViewPoint& point : fruit) mouse.move(point);
    EXPECT_EQ(app.session().game()->toss()->status().points, 1 + 2);
    EXPECT_GE(all().size(), 4U);
}

TEST_F(InApp, ARecordingRepeatsWhatWasDone) {
    apply(command::OpenScene{"workshop"});
    wait(0.3);
    drag({-1, 0.02}, {1, 0.05});
    toggle_slow_motion(app);
    wait(0.4);
    apply(command::Reset{});
    apply(command::Spawn{"kiwi"});
    drag({-1, 0.0}, {1, 0.03});
    wait(0.5);
    const TempFolder temp;
    temp.put("mine.json", recording_text(app.session().recording_to_save()));
    ASSERT_EQ(temp.kerf("replay mine.json --report report.json").status, 0);
    EXPECT_EQ(temp.json("report.json"), report_of(app.session()));
    EXPECT_EQ(app.scene().cuts, 1);
}

TEST_F(InApp, TheLessonsCountsAreTheCutters) {
    apply(command::Show{"coconut"});
    const Body whole = all()[0];
    drag({-1, -0.1}, {1, 0.2});
    const Plane plane = normalized(to_model_space(app.scene().last_cut->plane, whole.model_to_world()));
    const auto page_at = [&](double step) {
        apply(command::Teach{{Topic::Cut, step - 1.0 + kEndOfStep}});
        return app.page(1.0);
    };
    const auto above = std::ranges::count_if(whole.shape.mesh().vertices, [&](const Vertex& v) {
        return signed_distance(plane, v.position) > 0.0;
    });
    EXPECT_THAT(page_at(3).legend.at(0).meaning,
                ::testing::StartsWith("above: " + std::to_string(above) + " of"));
    EXPECT_EQ(page_at(5).inset.patches.size(), 3U);
    EXPECT_THAT(page_at(6).legend.at(1).meaning, ::testing::EndsWith("round a hole: 1"));
    const auto caps = std::ranges::count(all()[0].shape.mesh().triangles, kCapMaterial, &Triangle::material);
    EXPECT_EQ(std::ssize(page_at(7).inset.patches), caps);
    EXPECT_TRUE(same_bytes(*page_at(8).draw_list.items.at(0).mesh, all()[0].shape.mesh()));

    static_cast<void>(page_at(3));
    drag({0, 0.2}, {0, 0.2});
    EXPECT_FALSE(app.page(1.0).picked.empty());
    drag({0, 0}, {0, 5});
    EXPECT_THAT(app.lesson().traced()->result.outcome, Outcome::Missed);
}

TEST_F(InApp, EachShortcutFailsWhereItShould) {
    const auto faults = [&](const char* model, const Plane& plane, std::optional<Shortcut> shortcut) {
        const ModelAssetPtr asset = app.session().models().get(model);
        const TracedCut traced(
            {make_body(asset, asset->shape, asset->collider, glm::dmat4(1.0)), plane, std::nullopt}, plane);
        return cap_side(traced, traced.trace.sections.sides[0], shortcut);
    };
    const Plane slanted{{0.3, 1, 0.1}, 0.001};
    const Plane level{{0, 1, 0}, 0.001};
    for (const CappedSide& sound :
         {faults("cube", slanted, Shortcut::CentroidFan), faults("cube", slanted, Shortcut::MidpointFan),
          faults("doughnut", level, {})}) {
        EXPECT_TRUE(sound.open_edges.empty() && sound.overlap == 0.0 && sound.volume_error < 1e-6);
    }
    EXPECT_GT(faults("doughnut", level, Shortcut::CentroidFan).overlap, 0.1);
    EXPECT_GT(faults("doughnut", {{1, 0, 0}, 0.001}, Shortcut::MidpointFan).overlap, 0.1);
    EXPECT_EQ(faults("cube", slanted, Shortcut::NoCap).open_edges.size(), 4U);
    EXPECT_FALSE(faults("apple", slanted, Shortcut::MatchByDistance).open_edges.empty());
    EXPECT_GT(faults("apple", slanted, Shortcut::CopiedNormals).normal_error, 2.0);
    EXPECT_EQ(faults("banana", {{1, 0, 0}, 0.025}, Shortcut::NoIslands).bodies.size(), 1U);
    EXPECT_EQ(faults("banana", {{1, 0, 0}, 0.025}, {}).bodies.size(), 2U);
}

TEST_F(InApp, AllThatShipsOpens) {
    const Assets assets = built_assets();
    for (const char* asset : {"scenes", "recordings"}) {
        for (const std::string& name : assets.names(asset))
            EXPECT_TRUE(app.submit(command::OpenScene{assets.resolve(asset, name).string()})) << name;
    }
    for (const std::string& name : assets.names("tracks")) {
        apply(command::OpenTrack{name});
        apply(command::SetRail{{.fit = Fit::Tile}});
        EXPECT_TRUE(app.scene().rail.folds().empty()) << name;
    }
    for (const std::string& name : assets.names("fruit"))
        EXPECT_THAT(app.session().models().get(name)->notes, ::testing::IsEmpty()) << name;
}

}  // namespace
}  // namespace kerf::test
