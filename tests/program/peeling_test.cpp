// The Peel tool, and what all tools must do: work on any model, with undo, saving and replay.
#include <gmock/gmock.h>
#include "app/session/report.hpp"
#include "helpers/in_cooking.hpp"
#include "simulation/commands/recording_file.hpp"

namespace kerf::test {
namespace {

struct WithPeeler : Cooking {
    void peel_all_round() {
        press_and_move(Tool::Peel, {{-0.2, 0.1}, {1.0, 0.1}});
        wait(6.0);
        release();
    }
};

TEST_F(WithPeeler, ARibbonHangsFromThePointerAndFallsWhenItIsLetGo) {
    show("apple");
    press_and_move(Tool::Peel, {{-0.3, 0.1}, {0.25, 0.1}});
    wait(0.5);
    const auto shown = app.scene().shown();
    ASSERT_EQ(shown.surfaces.size(), 1U);
    EXPECT_LT(glm::distance(seen(shown.utensils.at(0).second[3]), pointer), 0.1);
    EXPECT_GT(bounds_of(*shown.surfaces[0].mesh).low.y, 0.03F);
    expect_closed_and_conserved();
    release();
    ASSERT_EQ(all().size(), 2U);
    const Body& ribbon = *std::ranges::find(all(), true, &Body::is_peel);
    EXPECT_LT(ribbon.world_bounds().low.y, 0.03);
    EXPECT_NEAR(skin_share(ribbon), 0.47, 0.06) << "skin on one side, and flesh on the other";
    expect_closed_and_conserved();
}

TEST_F(WithPeeler, OneLongStrokePeelsAnAppleInASpiral) {
    show("apple");
    peel_all_round();
    EXPECT_LT(skin_share(largest()), 0.12);
    EXPECT_GT(largest().volume, 0.84 * whole);
    EXPECT_LE(all().size(), 5U);
    expect_closed_and_conserved();
    undo(app);
    ASSERT_EQ(all().size(), 1U);
    EXPECT_EQ(skin_share(all()[0]), 1.0);
}

TEST_F(WithPeeler, ACommandPeelsAtOnce) {
    show("apple");
    apply(command::Peel{{{-1.7, 0.1}, {1.7, 0.1}}});
    EXPECT_LT(skin_share(largest()), 0.4);
    expect_closed_and_conserved();
    apply(command::Peel{{{-1.0, 3.0}, {1.0, 3.0}}});
    EXPECT_EQ(app.scene().cuts, 1);
}

TEST_F(WithPeeler, APeeledOrangeComesApartIntoItsSegments) {
    show("orange");
    stroke(Tool::Peel, {{-0.3, 0.1}, {0.2, 0.1}});
    EXPECT_EQ(all().size(), 2U) << "one ribbon does not loosen them";
    undo(app);
    peel_all_round();
    EXPECT_EQ(std::ranges::count_if(
                  all(), [&](const Body& body) { return !body.is_peel && body.volume > 0.03 * whole; }),
              10);
    expect_closed_and_conserved();
}

TEST_F(WithPeeler, ABananasSkinFoldsBackAndStaysOnIt) {
    apply(command::Spawn{"banana", {glm::dvec2(0.0)}});
    whole = total_volume();
    apply(command::Look{{{0.0, 0.05, 0.0}, 0.0, 50.0, 0.6}});
    const auto on_axis = [&](double angle) {
        return seen(all()[0].model_to_world() *
                    glm::dvec4(0.125 * (1.0 - std::cos(angle)), 0.125 * std::sin(angle), 0.0, 1.0));
    };
    stroke(Tool::Peel, {on_axis(-0.55), on_axis(-0.2), on_axis(0.1)});
    ASSERT_EQ(all().size(), 1U);
    expect_closed_and_conserved();
    const Mesh& mesh = all()[0].shape.mesh();
    const Channel* places = find_channel(all()[0].shape.channels(), kModelPositionChannel);
    float farthest = 0.0F;
    for (Index v = 0; v < mesh.vertices.size(); ++v)
        farthest =
            std::max(farthest, glm::distance(mesh.vertices[v].position, model_position_at(mesh, places, v)));
    EXPECT_GT(farthest, 0.05F) << "the strip's tip has left its place";
}

TEST_F(WithPeeler, AFallenRibbonCanBeCut) {
    show("apple");
    stroke(Tool::Peel, {{-0.4, 0.1}, {0.3, 0.1}});
    const ViewPoint at = seen_of(*std::ranges::find(all(), true, &Body::is_peel));
    apply(command::Swipe{{at - ViewPoint(0.3, 0.3), at + ViewPoint(0.3, 0.3)}});
    EXPECT_GE(std::ranges::count(all(), true, &Body::is_peel), 2);
    expect_closed_and_conserved();
}

TEST_F(WithPeeler, ACoiledRibbonKeepsItsVolumeWhenItIsDiced) {
    show("orange");
    peel_all_round();
    const Body ribbon = *std::ranges::max_element(
        all(), {}, [](const Body& body) { return body.is_peel ? body.volume : 0.0; });
    Scene scene(app.session().models(), app.scene().board());
    dice_in_scene(
        scene,
        scene.bodies.all().at(static_cast<std::size_t>(app.scene().bodies.find(ribbon.id) - all().data())),
        Dicing::Grid, 3);
    double sum = 0.0;
    for (const Body& body : scene.bodies.all()) sum += body.volume;
    EXPECT_GT(scene.bodies.all().size(), all().size() + 5);
    EXPECT_NEAR(sum, whole, 1e-3 * whole);
}

struct WithEachTool : Cooking {
    void use(Tool tool) {
        app.ui_state().depth_millimetres = 12;
        press_and_move(tool, {{0.0, 0.05}, {0.2, 0.05}, {0.1, 0.22}, {0.01, 0.06}});
    }

    static constexpr std::array kTools{Tool::Peel, Tool::Scoop, Tool::Bite, Tool::Knife, Tool::Cutter};
};

TEST_F(WithEachTool, EveryModelStaysClosedAndKeepsItsVolume) {
    std::vector<std::string> models = built_assets().names("fruit");
    std::erase_if(models, [](const std::string& name) { return name == "doughnut" || name == "banana"; });
    models.insert(models.end(), {"cube", "gingerbread"});
    for (const std::string& model : models) {
        for (const Tool tool : kTools) {
            SCOPED_TRACE(model + " " + name_of(tool));
            show(model);
            use(tool);
            release(0.05);
            EXPECT_GE(app.scene().cuts, 1);
            expect_closed_and_conserved();
        }
    }
}

TEST_F(WithEachTool, ADragIsOneStepOfUndoAndIsSavedAndReplayed) {
    const std::string wedge =
        temp.put("wedge.obj", "v 0 0 0\nv 6 0 0\nv 3 6 1\nv 3 0 6\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n")
            .string();
    for (const Tool tool : kTools) {
        SCOPED_TRACE(name_of(tool));
        show(tool == Tool::Peel || tool == Tool::Bite ? "peach" : wedge);
        use(tool);
        const std::string in_mid_drag = board_bytes(app.session().board_to_save().value());
        release(0.3);
        const std::size_t count = app.scene().board().bodies.size();
        EXPECT_GT(count, 1U);
        undo(app);
        EXPECT_EQ(all().size(), 1U);
        redo(app);
        EXPECT_EQ(all().size(), count);
        wait(1.0);
        open(temp.put("drag.kerf", in_mid_drag).string());
        expect_closed_and_conserved();
    }
    show("apple");
    use(Tool::Peel);
    release();
    temp.put("all.json", recording_text(app.session().recording_to_save()));
    ASSERT_EQ(temp.shell(program() + " replay all.json --report report.json").status, 0);
    EXPECT_EQ(temp.json("report.json")["bodies"], report_of(app.session())["bodies"]);
}

}  // namespace
}  // namespace kerf::test
