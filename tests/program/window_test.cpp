// These open the real window under Xvfb, and drive it with xdotool.
#include <fmt/format.h>

#include "helpers/in_window.hpp"
#include "helpers/temp_folder.hpp"
#include "io/json/track_file.hpp"

namespace kerf::test {
namespace {

TEST_F(InWindow, ASwipeCutsAndTheSliderMovesTheRail) {
    const Json before = drive("", "drag 640 250 640 250; drag 44 30 1000 420");
    EXPECT_EQ(before["cuts"], 0) << "a click, and a drag that starts on a panel";
    const Json after = drive("--record mine.json", "drag 680 150 600 400; drag" + at(before, "rail_t", -40) +
                                                       at(before, "rail_t", 45));
    EXPECT_EQ(after["cuts"], 1);
    EXPECT_GT(after["bodies"].size(), before["bodies"].size());
    for (const Json& body : after["bodies"]) EXPECT_EQ(body["open_edges"], 0);
    EXPECT_NEAR(total_volume(after) / total_volume(before), 1.0, 1e-5);
    EXPECT_NEAR(after["rail_t"].get<double>(), 0.74, 0.06);

    ASSERT_EQ(temp.kerf("replay mine.json --report again.json").status, 0);
    EXPECT_EQ(temp.json("again.json")["bodies"], after["bodies"]);
}

TEST_F(InWindow, ASwipeMayEndOutsideTheWindow) {
    const Json report = drive("watermelon --size 900x680", R"(
        xdotool mousemove 660 100 mousedown 1 mousemove 640 400; frame
        xdotool mousemove 620 715 sleep 0.3 mouseup 1 sleep 0.3 mousemove 640 690)");
    EXPECT_EQ(report["cuts"], 1);
}

TEST_F(InWindow, AModeIsChosenInTheDrawerAndPlayed) {
    const Json drawer = drive("cube", "click" + at(drive("cube", "true"), "play"));
    const Json report = drive("cube", "click" + at(drawer, "play") + "; click" + at(drawer, "halves") +
                                          "; click" + at(drawer, "play") + "; drag 640 380 640 680");
    EXPECT_EQ(report["game"]["mode"], "halves") << "the toolbar is hidden, so the third click did nothing";
    EXPECT_EQ(report["cuts"], 1);
}

TEST_F(InWindow, TheKnifeFollowsADeepU) {
    const Json report = drive("watermelon",
                              "xdotool key 5 mousemove 570 90 mousedown 1 mousemove 580 400 mousemove 700 "
                              "400 mousemove 710 90 mouseup 1");
    EXPECT_EQ(report["cuts"], 1);
    EXPECT_EQ(report["bodies"].size(), 2U);
}

TEST_F(InWindow, ADraggedKnotIsSavedAndLoadedAgain) {
    const Json before = drive("--scene peg", "xdotool key 4");
    const Json edited = drive("--scene peg", "xdotool key 4; frame; frame; drag" + at(before, "first_knot") +
                                                 at(before, "first_knot", 30, 50) + "; click" +
                                                 at(before, "save_track") + "; await track.json");
    EXPECT_NE(edited["track"], before["track"]);
    const Json loaded = drive("--scene peg", "xdotool key 4; frame; click" + at(before, "load_track"));
    EXPECT_EQ(loaded["track"], edited["track"]);
}

TEST_F(InWindow, TheCourseIsWalkedAndTakenUpAgain) {
    const Json report =
        drive("cube", "xdotool key c g g; for step in $(seq 100); do xdotool key Right; sleep 0.03; done");
    EXPECT_EQ(report["chapter"], 10);
    EXPECT_THAT(errors, ::testing::Not(::testing::HasSubstr("kerf:")));
    EXPECT_EQ(drive("cube", "xdotool key c")["step"], report["step"]);
}

TEST_F(InWindow, AFigureIsDraggedAndItsQuestionAnswered) {
    const std::string step = "cube --chapter 1 --step 3 --record done.json";
    const Json before = drive(step, "true");
    const int unit = (before["landmarks"]["figure_corner"][0].get<int>() -
                      before["landmarks"]["figure_origin"][0].get<int>()) /
                     8;
    const Json after = drive(step, "drag" + at(before, "figure_origin", 3 * unit, -6 * unit) +
                                       at(before, "figure_origin", 5 * unit, -unit) + "; click" +
                                       at(before, "first_choice") + "; click" + at(before, "next"));
    EXPECT_EQ(after["part"], 1);
    const Json commands = temp.json("done.json")["commands"];
    const Json& last_state = commands[commands.size() - 2];
    EXPECT_EQ(last_state["points"][2], Json({5.0, 1.0}));
    EXPECT_EQ(last_state["answer"], 1);
}

TEST_F(InWindow, DamagedSettingsDoNotStopTheStart) {
    temp.put("config/kerf/settings.json", "{\"version\": 1, \"mut");
    const Json report = drive("apple", "xdotool key m");
    EXPECT_THAT(errors, ::testing::HasSubstr("settings.json"));
    EXPECT_EQ(temp.json("config/kerf/settings.json")["muted"], true);
    EXPECT_EQ(report["bodies"][0]["asleep"], true);
}

TEST_F(InWindow, EveryToolIsInReachOfALowWindowAndThePeelerWorksFromIt) {
    const Json places = drive("apple --size 1000x600", "");
    EXPECT_LT(places["landmarks"]["view"][1].get<int>(), 585);
    const Json report = drive("apple --size 1000x600",
                              "eval $(xdotool search --name '^Kerf$' getwindowgeometry --shell)\n"
                              "at() { echo $((X + $1)) $((Y + $2)); }\n"
                              "click $(at" +
                                  at(places, "peel") + ")\ndrag $(at 440 280) $(at 560 280)");
    ASSERT_EQ(report["bodies"].size(), 2U);
    EXPECT_NEAR(total_volume(report), total_volume(places), 1e-3 * total_volume(places));
}

}  // namespace
}  // namespace kerf::test
