// Undo, redo, visits and recordings.
#include <gmock/gmock.h>
#include <malloc.h>
#include "app/session/actions.hpp"
#include "app/session/course_actions.hpp"
#include "app/session/report.hpp"
#include "helpers/cut_checks.hpp"
#include "helpers/in_app.hpp"
#include "simulation/board/board_file.hpp"
#include "support/random.hpp"

namespace kerf::test {
namespace {

struct WithHistory : InApp {
    // Returns all of the board except its camera, which is not part of the history.
    [[nodiscard]] std::string state() {
        SavedBoard saved = app.session().board_to_save().value();
        saved.board.camera = {};
        return board_bytes(saved);
    }
    Json replayed() {
        temp.put("mine.json", recording_text(app.session().recording_to_save()));
        const ShellResult result = temp.kerf("replay mine.json --report report.json --force");
        EXPECT_EQ(result.status, 0) << result.err;
        return temp.json("report.json");
    }

    TempFolder temp;
};

class Monkey {
public:
    explicit Monkey(WithHistory& user) : user_(&user) {}

    void act() {
        AppController& app = user_->app;
        switch (app.scene().bodies.all().size() > 40 ? 0 : random_.below(36)) {
            case 0: app.submit(command::Reset{}); break;
            case 1:
                app.submit(app.session().game() != nullptr ? Command(command::Leave{}) : command::Game{});
                break;
            case 2: resume_course(app); break;
            case 3: toggle_lesson(app, random_.below(2) == 0 ? Topic::Cut : Topic::Bend); break;
            case 4: show_model(); break;
            case 5: app.submit(command::Fill{model(), random_.below(2) == 0 ? "#e8283c" : "#30a050"}); break;
            case 6: app.submit(command::Peg{point() / 3.0}); break;
            case 7: app.submit(command::Spawn{"no such model"}); break;
            case 8:
                app.submit(command::SetRail{{.model = "cube", .scale = random_.between(0.5, 1.0)}});
                break;
            case 9: app.submit(command::RestoreRail{}); break;
            case 10: app.submit(command::SetT{random_.between(0.0, 1.0)}); break;
            case 11: app.try_or_notify([&] { app.editor().add_knot(); }); break;
            case 12: app.try_or_notify([&] { app.editor().delete_knot(); }); break;
            case 13: redo(app); break;
            case 14: undo(app); break;
            case 15: add_model(app, model()); break;
            default: random_.below(4) == 0 ? close_lesson_or_visit(app) : use_a_tool();
        }
        app.finish_loads();
        user_->wait(random_.between(0.0, 0.012));
    }

private:
    std::string model() { return random_.below(4) == 0 ? "kiwi" : "cube"; }
    ViewPoint point() { return 0.6 * ViewPoint(random_.vector()); }
    // The usual rail has many parts and is slow to cut, so a cube takes its place.
    void show_model() {
        user_->app.submit(command::Show{model()});
        user_->app.submit(command::SetRail{{.model = "cube"}});
    }
    void use_a_tool() {
        UiState& ui_state = user_->app.ui_state();
        ui_state.dice_count = ui_state.smash_count = 3;
        user_->app.select_tool(static_cast<Tool>(random_.below(names_of(Tool{}).size())));
        const std::vector<Body>& bodies = user_->all();
        const glm::dvec3 target = ui_state.tool == Tool::Track || bodies.empty()
                                      ? user_->app.scene().rail.track().knots[0].position
                                      : bodies[random_.below(bodies.size())].motion.pose.position;
        const ViewPoint from = user_->app.scene().camera.project(target).value_or(point());
        user_->drag(from, from + point() / 2.0);
    }

    WithHistory* user_;
    Random random_;
};

TEST_F(WithHistory, AMonkeysFiveThousandActionsAreUndoneToTheStartAndRedone) {
    apply(command::Show{"cube"});
    const std::string start = state();
    apply(command::SetRail{{.model = "cube"}});
    Monkey monkey(*this);
    for (int action = 0; action < 5000; ++action) monkey.act();
    apply(command::Teach{});
    apply(command::Leave{});
    EXPECT_EQ(replayed(), report_of(app.session()));

    const std::string end = state();
    int steps = 0;
    for (; app.session().history().next_undo(); ++steps) undo(app);
    EXPECT_GT(steps, 1500);
    EXPECT_TRUE(state() == start);
    for (; steps > 0; --steps) redo(app);
    EXPECT_TRUE(state() == end);
}

double megabytes_in_use() {
    const struct mallinfo2 memory = mallinfo2();
    return static_cast<double>(memory.uordblks + memory.hblkhd) / 1e6;
}

TEST_F(WithHistory, AThousandSwipesAcrossTheKitchenAreHeldInThreeHundredMegabytes) {
    apply(command::OpenScene{"kitchen"});
    const Command swipe = command::Swipe{{{-1.1, 0.08}, {1.0, 0.03}}};
    apply(swipe);
    std::vector<Mesh> first_pieces;
    for (const Body& body : all()) first_pieces.push_back(body.shape.mesh());
    const double before = megabytes_in_use();
    for (int cut = 1; cut < 1000; ++cut) {
        apply(command::Reset{});
        apply(swipe);
    }
    EXPECT_LT(megabytes_in_use() - before, 300.0);
    fmt::print("{:.0f} MB\n", megabytes_in_use() - before);
    ASSERT_EQ(app.session().history().undo_count(), 1999U);
    // Each round has made the same pieces, and this goes back to some that have been compressed.
    for (int step = 0; step < 100; ++step) undo(app);
    ASSERT_EQ(all().size(), first_pieces.size());
    for (std::size_t k = 0; k < all().size(); ++k)
        EXPECT_TRUE(same_bytes(all()[k].shape.mesh(), first_pieces[k]));
}

TEST_F(WithHistory, AThousandCutsOnOneBoardAreHeldInThreeHundredMegabytes) {
    apply(command::OpenScene{"kitchen"});
    const double before = megabytes_in_use();
    Random random;
    while (app.scene().cuts < 1000) {
        const Body& body = all()[random.below(all().size())];
        apply(command::Dice{seen(body.motion.pose.position), Dicing::Grid, 2});
    }
    EXPECT_GT(all().size(), 2500U);
    EXPECT_LT(megabytes_in_use() - before, 300.0);
    fmt::print("{:.0f} MB, {} pieces\n", megabytes_in_use() - before, all().size());
    EXPECT_EQ(app.session().history().undo_count(), 1000U);
}

TEST_F(WithHistory, UndoKeepsAModelThatWasAddedBeforeAndResetDropsAnInterior) {
    apply(command::Show{"cube"});
    drag({-1, 0}, {1, 0.1});
    apply(command::Spawn{"kiwi"});
    apply(command::Fill{"cube", "kiwi"});
    apply(command::Reset{});
    EXPECT_FALSE(all().at(0).asset->materials.cap.interior);
    undo(app);
    EXPECT_TRUE(all().at(0).asset->materials.cap.interior);
    undo(app);
    EXPECT_FALSE(all().at(0).asset->materials.cap.interior);
    EXPECT_EQ(all().size(), 3U);
    undo(app);
    EXPECT_EQ(all().size(), 2U);
}

TEST_F(WithHistory, OneDragIsOneStepAndAMissIsNone) {
    apply(command::OpenScene{"peg"});
    app.select_tool(Tool::Track);
    const Track before = app.scene().rail.track();
    const ViewPoint knot = seen(before.knots[0].position);
    mouse.press(Button::Left, knot, {});
    for (int k = 1; k < 9; ++k) mouse.move(knot + ViewPoint(0.02 * k, 0.0));
    mouse.release(Button::Left, knot);
    app.select_tool(Tool::Slice);
    drag({-1, 0.9}, {1, 0.9});
    EXPECT_EQ(app.session().history().next_undo(), Edit::Track);
    undo(app);
    EXPECT_EQ(app.scene().rail.track(), before);
}

TEST_F(WithHistory, OpeningAnotherSceneIsUndoneEvenFromAVisit) {
    apply(command::Show{"cube"});
    drag({-1, 0}, {1, 0.1});
    const std::string before = state();
    const Camera camera = app.scene().camera;
    resume_course(app);
    apply(command::OpenScene{"peg"});
    undo(app);
    EXPECT_TRUE(state() == before);
    EXPECT_EQ(app.scene().camera, camera);
}

TEST_F(WithHistory, TheBendingLessonPutsTheRailBack) {
    apply(command::OpenScene{"peg"});
    apply(command::SetT{0.2});
    toggle_lesson(app, Topic::Bend);
    apply(command::SetT{0.7});
    close_lesson_or_visit(app);
    EXPECT_EQ(app.scene().rail.t(), 0.2);
}

TEST_F(WithHistory, AFailedCommandLeavesTheLessonOpenAndTheRecordingTrue) {
    apply(command::Show{"cube"});
    drag({-1, 0}, {1, 0.1});
    toggle_lesson(app, Topic::Cut);
    const Camera camera = app.scene().camera;
    EXPECT_FALSE(app.submit(command::Spawn{"gone.obj"}));
    wait(0.5);
    EXPECT_TRUE(app.lesson().open());
    EXPECT_EQ(app.scene().camera, camera);
    EXPECT_EQ(replayed(), report_of(app.session()));
}

TEST_F(WithHistory, ARecordingOfHalfAMillionCommandsReplays) {
    apply(command::Show{"cube"});
    wait(0.01);
    for (int k = 0; k < 500'000; ++k) apply(command::Aim{});
    drag({-1, 0}, {1, 0.1});
    EXPECT_EQ(replayed()["cuts"], 1);
}

}  // namespace
}  // namespace kerf::test
