// The Grab tool, the track editor's aids, and how the scene comes to rest.
#include <gmock/gmock.h>
#include <algorithm>
#include "app/session/actions.hpp"
#include "helpers/in_app.hpp"

namespace kerf::test {
namespace {

struct WithGrab : InApp {
    void carry(const Body& body, const glm::dvec3& place) {
        mouse.press(Button::Left, seen(body.motion.pose.position), {});
        wait(0.4);
        mouse.move(seen(place));
        wait(0.1);
        mouse.release(Button::Left, seen(place));
        wait(3.0);
    }
    [[nodiscard]] static double level_gap(const Body& body, const glm::dvec3& place) {
        return glm::length((body.motion.pose.position - place) * glm::dvec3(1, 0, 1));
    }
};

TEST_F(WithGrab, APieceIsPutDownUnderThePointerAndTheMoveIsUndone) {
    apply(command::Spawn{"cube", {glm::dvec2(0.0)}});
    app.select_tool(Tool::Grab);
    for (const glm::dvec3& place : {glm::dvec3(0.25, 0.025, -0.1), {-0.5, 0.0, 0.1}, {0.0, 0.0, 0.35}}) {
        carry(all()[0], place);
        EXPECT_LT(level_gap(all()[0], place), 0.01);
        EXPECT_TRUE(all()[0].motion.asleep);
    }
    carry(all()[0], {0.0, 2.0, -3.0});
    EXPECT_LT(level_gap(all().at(0), {}), 2.0) << "a pointer in the sky";
    undo(app);
    EXPECT_LT(level_gap(all()[0], {0.0, 0.0, 0.35}), 0.01);
}

TEST_F(WithGrab, ASaladIsArrangedInABowl) {
    apply(command::Spawn{"coconut", {glm::dvec2(0.0), glm::dvec3(0.0), glm::dvec3(2.0)}});
    const glm::dvec3 middle = all()[0].motion.pose.position;
    apply(command::Look{{middle, 0.0, 0.0, 1.0}});
    drag({-1, 0}, {1, 0});
    apply(command::Look{{{0, 0.05, 0}, 0.0, 55.0, 1.6}});
    app.select_tool(Tool::Grab);
    carry(all()[0], {-0.55, 0.0, -0.2});
    const glm::dvec3 bowl = all()[1].motion.pose.position;
    for (int k = 0; k < 4; ++k) {
        apply(command::Spawn{"cube", {glm::dvec2(0.3, 0.15), std::nullopt, glm::dvec3(0.3)}});
        carry(all().back(), bowl + glm::dvec3(0.02 * (k % 2), 0.0, 0.02 * (k - 2)));
    }
    for (std::size_t k = 2; k < all().size(); ++k) {
        EXPECT_LT(level_gap(all()[k], all()[1].motion.pose.position), 0.07) << k;
        EXPECT_GT(all()[k].world_bounds().low.y, 0.04) << k;
    }
}

using WithTrackTool = InApp;

TEST_F(WithTrackTool, AnArrowMovesAKnotAlongItsAxisOnlyAndCtrlSnaps) {
    app.ui_state().rides = false;
    app.select_tool(Tool::Track);
    const auto knot = [&] { return app.scene().rail.track().knots[0].position; };
    for (int axis = 0; axis < 3; ++axis) {
        const glm::dvec3 move = glm::dmat3(0.123)[axis];
        const glm::dvec3 before = knot();
        const glm::dvec3 tip = app.editor().gizmo().tip(axis);
        drag(seen(tip), seen(tip + move));
        EXPECT_LT(glm::distance(knot(), before + move), 1e-9) << axis;
    }
    const glm::dvec3 before = knot();
    const glm::dvec3 tip = app.editor().gizmo().tip(1);
    drag(seen(tip), seen(tip + glm::dvec3(0.0, 0.09, 0.0)), {.control = true});
    EXPECT_EQ(knot(), glm::dvec3(before.x, 0.2, before.z));
    EXPECT_THAT(app.page(1.0).overlay.labels,
                ::testing::Contains(::testing::Field(&Overlay::Label::text, "0.200 m")));
}

TEST_F(WithTrackTool, EveryToolDragsTheRailAlongItsTrack) {
    apply(command::SetRail{});
    const std::shared_ptr<const Path> path = app.scene().rail.path();
    for (std::size_t tool = 0; tool < names_of(Tool::Slice).size(); ++tool) {
        apply(command::SetT{0.0});
        app.select_tool(static_cast<Tool>(tool));
        drag(seen(path->frame_at(0.45).position), seen(path->frame_at(0.7).position));
        EXPECT_NEAR(app.scene().rail.t() * path->length(), 0.25, 0.01) << tool;
        EXPECT_EQ(app.scene().cuts, 0) << tool;
    }
}

TEST_F(WithTrackTool, AFoldIsMarkedAtTheTightBend) {
    apply(command::SetRail{{.fit = Fit::Stretch}});
    EXPECT_TRUE(app.page(1.0).overlay.labels.empty());
    apply(command::SetTrack{Track{false,
                                  Frames::Upright,
                                  {{{-1, 0, -0.3}},
                                   {{0.5, 0, 0.02}, glm::dvec3(0, 0, -0.03), glm::dvec3(0, 0, 0.03)},
                                   {{-1, 0, 0.3}}}}});
    const std::vector<Overlay::Label> labels = app.page(1.0).overlay.labels;
    ASSERT_EQ(labels.size(), 1U);
    EXPECT_LT(glm::distance(labels[0].at, {0.5, 0, 0.02}), 0.03);
}

using AtRest = InApp;

TEST_F(AtRest, FruitThatNobodyTouchedDoesNotMove) {
    apply(command::OpenScene{"board"});
    const std::vector<Body> before = all();
    const ViewPoint banana = seen(before[6].motion.pose.position);
    drag(banana + ViewPoint(0.0, -0.1), banana + ViewPoint(0.0, 0.06));
    ASSERT_EQ(app.scene().cuts, 1);
    for (int k = 0; k <= 100; ++k) {
        apply(command::SetT{k % 10 == 9 ? 0.5 : 0.01 * k});
        wait(0.03);
    }
    for (std::size_t k = 0; k < 5; ++k)
        EXPECT_EQ(all()[k].motion.pose.position, before[k].motion.pose.position) << before[k].asset->name;
}

TEST_F(AtRest, ADicedMelonSleepsWithinFiveSeconds) {
    apply(command::Show{"watermelon"});
    apply(command::Dice{{0, 0}, Dicing::Grid, 12});
    ASSERT_GT(all().size(), 110U);
    wait(5.0);
    EXPECT_TRUE(std::ranges::all_of(all(), [](const Body& body) { return body.motion.asleep; }));
}

}  // namespace
}  // namespace kerf::test
