// These use the knife, the cookie cutters and the other tools as the mouse does, with the real physics.
#include <numbers>

#include "app/session/open_actions.hpp"
#include "app/session/report.hpp"
#include "app/tools/knife_path.hpp"
#include "app/tools/mouse_tools.hpp"
#include "helpers/cut_checks.hpp"
#include "helpers/temp_folder.hpp"
#include "kerf/measure.hpp"

namespace kerf::test {
namespace {

std::vector<ViewPoint> circle_path(const ViewPoint& centre, double radius, double turns = 1.0) {
    std::vector<ViewPoint> path(100);
    for (std::size_t k = 0; k < path.size(); ++k) {
        const double angle = 2.0 * std::numbers::pi * turns * static_cast<double>(k) / 100.0;
        path[k] = centre + radius * ViewPoint(std::cos(angle), std::sin(angle));
    }
    return path;
}

struct WithTools : ::testing::Test {
    [[nodiscard]] const std::vector<Body>& all() const { return app.scene().bodies.all(); }
    [[nodiscard]] const Body& smallest() const { return *std::ranges::min_element(all(), {}, &Body::mass); }
    [[nodiscard]] const Body& largest() const { return *std::ranges::max_element(all(), {}, &Body::mass); }
    [[nodiscard]] ViewPoint seen(const Body& body) const {
        return app.scene().camera.project(body.motion.pose.position).value_or(ViewPoint(9.0));
    }
    /// Returns how far the smallest piece has moved from where it lay in the largest.
    [[nodiscard]] double displacement() const {
        const glm::dvec3 centre = mass_properties(smallest().shape).centre;
        return glm::distance(glm::dvec3(largest().model_to_world() * glm::dvec4(centre, 1.0)),
                             smallest().motion.pose.position);
    }
    [[nodiscard]] bool all_asleep() const {
        return std::ranges::all_of(all(), [](const Body& body) { return body.motion.asleep; });
    }

    void show(const std::string& model, double pitch) {
        app.session().apply(command::Show{model});
        Camera camera = app.scene().camera;
        camera.pitch = pitch;
        app.session().apply(command::Look{camera});
        wait(1.5);
    }
    void draw(Tool tool, const std::vector<ViewPoint>& path) {
        app.select_tool(tool);
        mouse.press(Button::Left, path.front(), {});
        for (const ViewPoint& point : path) mouse.move(point);
        mouse.release(Button::Left, path.back());
    }
    void wait(double seconds) {
        for (int tick = 0; tick < seconds * kTicksPerSecond; ++tick) app.session().tick();
    }
    void expect_pulls_free() {
        app.session().apply(command::Hold{seen(smallest())});
        app.session().apply(command::Hold{ViewPoint(1.2, 0.8)});
        wait(1.5);
        EXPECT_GT(displacement(), smallest().collider_radius);
    }

    AppController app{built_assets()};
    MouseTools mouse{app};
};

TEST(KnifePath, SmoothsJitterButKeepsCornersAndClosesLoops) {
    TestRandom random(1);
    std::vector<ViewPoint> drawn(401);
    for (std::size_t k = 0; k < drawn.size(); ++k) {
        const double x = static_cast<double>(k) / 400.0 - 0.5;
        drawn[k] = ViewPoint(x, std::abs(x)) + 0.005 * ViewPoint(random.direction());
    }
    const Sketch path = smooth_path(drawn);
    EXPECT_FALSE(path.closed);
    std::vector<ViewPoint> corners;
    for (std::size_t k = 1; k + 1 < path.points.size(); ++k) {
        if (glm::dot(glm::normalize(path.points[k] - path.points[k - 1]),
                     glm::normalize(path.points[k + 1] - path.points[k])) < 0.98)
            corners.push_back(path.points[k]);
    }
    ASSERT_EQ(corners.size(), 1U);
    EXPECT_LT(glm::length(corners[0]), 0.015);
    for (const double turns : {0.99, 1.03}) EXPECT_TRUE(smooth_path(circle_path({0, 0}, 0.3, turns)).closed);
    EXPECT_FALSE(smooth_path(circle_path({0, 0}, 0.3, 0.9)).closed);
    EXPECT_FALSE(knife_stroke({}, {{0, 0}, {0.002, 0}}));
}

TEST_F(WithTools, TheHalvesOfAZigzagRestAndCanBePulledApart) {
    show("cube", 10.0);
    draw(Tool::Knife,
         {{-0.9, 0.1}, {-0.3, 0.25}, {-0.15, 0.05}, {0, 0.25}, {0.15, 0.05}, {0.3, 0.25}, {0.9, 0.1}});
    ASSERT_EQ(all().size(), 2U);
    wait(3.0);
    EXPECT_TRUE(all_asleep());
    EXPECT_LT(displacement(), 0.006);
    expect_pulls_free();
}

TEST_F(WithTools, AStarRestsInItsHoleEvenAfterASliceThroughBoth) {
    show("cube", 80.0);
    draw(Tool::Cutter, {{0, 0}, {0.25, 0}});
    ASSERT_EQ(all().size(), 2U);
    wait(3.0);
    EXPECT_TRUE(all_asleep());
    EXPECT_LT(displacement(), 0.004);
    expect_pulls_free();

    show("cube", 80.0);
    draw(Tool::Cutter, {{0, 0}, {0.25, 0}});
    wait(1.0);
    draw(Tool::Slice, {{0.01, -0.9}, {0.01, 0.9}});
    EXPECT_EQ(all().size(), 4U);
    wait(0.1);
    for (const Body& body : all()) EXPECT_LT(glm::length(body.motion.velocity), 0.4);
}

TEST_F(WithTools, TwoSlitsFreeAWedgeThatSlidesOut) {
    show("cube", 15.0);
    const Body whole = all()[0];
    draw(Tool::Knife, {{-0.2, 0.8}, {0.02, 0.1}});
    ASSERT_EQ(all().size(), 1U);
    EXPECT_LT(all()[0].volume, 0.999 * whole.volume);
    wait(1.0);
    EXPECT_LT(glm::distance(all()[0].motion.pose.position, whole.motion.pose.position), 0.001);
    draw(Tool::Knife, {{0.2, 0.8}, {-0.02, 0.1}});
    ASSERT_EQ(all().size(), 2U);
    wait(1.0);
    EXPECT_GT(displacement(), 0.05);
}

TEST_F(WithTools, ASmallPieceLiesInANotch) {
    show("cube", 1.0);
    const double top = all()[0].world_bounds().high.y;
    const std::vector<glm::dvec3> notch{{-0.045, top, 0}, {0, top - 0.06, 0}, {0.045, top, 0}};
    Scene scene(app.session().models());
    scene.bodies.add(all()[0]);
    carve_scene(scene, {notch, glm::dvec3(0, 0, -1)});
    scene.bodies.remove(std::ranges::min(scene.bodies.all(), {}, &Body::mass).id);
    command::Spawn{"cube", {glm::dvec2(0.0), glm::dvec3(0.0), glm::dvec3(0.2), 0.1}}.apply(scene);
    for (int step = 0; step < 3 * kTicksPerSecond; ++step) scene.step();
    EXPECT_NEAR(scene.bodies.all().back().motion.pose.position.y, top - 0.035, 0.008);
}

TEST_F(WithTools, WhatAWideStrokeRemovesNoLongerCollides) {
    show("cube", 20.0);
    const BoxOf<glm::dvec3> before = all()[0].world_bounds();
    app.session().apply(
        command::Carve{{{{-1, before.low.y, 0}, {1, before.low.y, 0}}, glm::dvec3(0, 0, 1), {}, false, 0.1}});
    wait(2.0);
    EXPECT_NEAR(all()[0].world_bounds().high.y, before.high.y - 0.05, 0.003);
}

TEST_F(WithTools, ACircleCoresAnAppleAndATracedRimComesOff) {
    show("apple", 85.0);
    app.ui_state().cutter = "circle";
    draw(Tool::Cutter, {seen(all()[0])});
    ASSERT_EQ(all().size(), 2U);
    EXPECT_GT(smallest().world_bounds().size().y, 0.7 * largest().world_bounds().size().y);
    wait(1.0);
    expect_pulls_free();

    show("orange", 35.0);
    draw(Tool::Knife, circle_path(seen(all()[0]), 0.35));
    ASSERT_EQ(all().size(), 2U);
    wait(2.0);
    EXPECT_GT(displacement(), 0.03);
}

TEST_F(WithTools, SliceCutsOnlyWhatItPassesOverAndOldSwipesCutAll) {
    show("doughnut", 89.0);
    const SwipeEnds one_side{{0.0, 0.0}, {0.9, 0.0}};
    draw(Tool::Slice, {one_side.from, one_side.to});
    EXPECT_EQ(app.scene().cuts, 1);
    EXPECT_EQ(all().size(), 1U);
    draw(Tool::Slice, {{0.0, 0.0}, {0.0, 0.9}});
    ASSERT_EQ(all().size(), 2U);
    EXPECT_NEAR(smallest().volume / largest().volume, 1.0 / 3.0, 0.05);
    show("doughnut", 89.0);
    app.session().apply(command::Swipe{one_side});
    EXPECT_EQ(all().size(), 2U);
}

TEST_F(WithTools, AClosedTrackThatIsCutOnceStaysInOnePiece) {
    for (const double t : {0.0, 0.37}) {
        app.session().apply(command::Show{"kiwi"});
        app.session().apply(command::SetRail{{.fit = Fit::Tile}});
        app.session().apply(command::SetT{t});
        app.session().apply(command::Look{{{0, 0.05, 0}, 0.0, 35.0, 1.7}});
        draw(Tool::Slice, {{0.3, -0.25}, {0.35, -0.75}});
        EXPECT_EQ(app.scene().cuts, 1);
        EXPECT_EQ(all().size(), 2U);
    }
}

TEST_F(WithTools, DiceMakesTrueCubes) {
    show("watermelon", 30.0);
    app.ui_state().dicing = Dicing::Cubes;
    app.ui_state().dice_count = 6;
    draw(Tool::Dice, {{0, 0}});
    EXPECT_GT(all().size(), 60U);
    const double edge = std::cbrt(largest().volume);
    EXPECT_NEAR(largest().world_bounds().size().y, edge, 1e-4);
    EXPECT_NEAR(mass_properties(largest().shape).area / std::pow(volume_of(largest().shape), 2.0 / 3.0), 6.0,
                1e-3);
}

TEST_F(WithTools, EachToolIsRecordedReplayedAndUndone) {
    const TempFolder temp;
    temp.put("mine.json",
             R"({"version": 1, "along": [0, 0, 1], "closed": true, "points": [[0,0,0], [4,0,0], [0,3,0]]})");
    show("watermelon", 40.0);
    draw(Tool::Knife, {{-0.9, 0.3}, {0, 0.1}, {0.9, 0.3}});
    open_file(app, (temp / "mine.json").string());
    app.finish_loads();
    draw(app.ui_state().tool, {{0, 0}});
    wait(0.2);
    draw(Tool::Smash, {seen(largest())});
    wait(0.2);
    EXPECT_EQ(app.scene().cuts, 3);
    EXPECT_GT(all().size(), 20U);
    EXPECT_TRUE(app.scene().sketch.points.empty());

    temp.put("played.json", recording_text(app.session().recording_to_save()));
    ASSERT_EQ(temp.kerf("replay played.json --report again.json").status, 0);
    EXPECT_EQ(temp.json("again.json")["bodies"], report_of(app.session())["bodies"]);
    for (int k = 0; k < 3; ++k) app.session().apply(command::Undo{});
    EXPECT_EQ(all().size(), 1U);
}

TEST_F(WithTools, TheScoopLaysABallAsideAndLeavesAHollowThatUndoFills) {
    show("watermelon", 35.0);
    const Body whole = largest();
    draw(Tool::Scoop, {seen(whole)});
    ASSERT_EQ(all().size(), 2U);
    EXPECT_NEAR(smallest().volume / (4.0 / 3.0 * std::numbers::pi * 8e-6), 0.78, 0.08);
    EXPECT_NEAR(smallest().volume + largest().volume, whole.volume, 1e-9);
    wait(4.0);
    EXPECT_TRUE(all_asleep());
    EXPECT_GT(displacement(), 0.05);
    EXPECT_LT(glm::distance(largest().motion.pose.position, whole.motion.pose.position), 0.02);

    draw(Tool::Scoop, {seen(largest())});
    EXPECT_EQ(all().size(), 3U);
    for (int k = 0; k < 2; ++k) app.session().apply(command::Undo{});
    ASSERT_EQ(all().size(), 1U);
    EXPECT_EQ(largest().volume, whole.volume);
}

}  // namespace
}  // namespace kerf::test
