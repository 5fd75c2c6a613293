// Each way in which work could be lost, tried in the real window.
#include <gmock/gmock.h>
#include <csignal>
#include "helpers/in_window.hpp"
#include "io/json/track_file.hpp"

namespace kerf::test {
namespace {

using ::testing::HasSubstr;

constexpr const char* kWedgeObj = "v 0 0 0\nv 6 0 0\nv 0 6 0\nv 0 0 6\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
constexpr const char* kStraightTrack =
    R"({"version": 1, "knots": [{"position": [-1, 0, 1]}, {"position": [1, 0, 1]}]})";

struct KeepingWork : InWindow {
    KeepingWork() { temp.put("wedge.obj", kWedgeObj); }

    // The board is paused, so that the pieces' places can be compared exactly.
    Json work_on_wedge(const std::string& then, const std::string& arguments = "") {
        temp.put("start.json", R"({"version": 1, "commands": [{"do": "show", "model": "wedge.obj"}]})");
        return drive("start.json " + arguments, "xdotool key space; drag 300 400 1000 420; " + then);
    }
    [[nodiscard]] std::size_t count_autosaves() const {
        const fs::directory_iterator files(temp / "config/kerf/autosaves");
        return static_cast<std::size_t>(std::distance(begin(files), end(files)));
    }
};

TEST_F(KeepingWork, TheGameAndTheCourseReturnToTheBoardAsItWas) {
    const std::string edit = "xdotool key 4 Insert 1; ";
    const Json stayed = work_on_wedge(edit + "true");
    const Json visited =
        work_on_wedge(edit + "xdotool key t; frame; xdotool key t c Next; frame; xdotool key Escape Escape");
    ASSERT_EQ(stayed["cuts"], 1);
    ASSERT_EQ(stayed["track"]["knots"].size(), 8U);
    EXPECT_FALSE(visited.contains("chapter") || visited.contains("score"));
    for (const char* key : {"cuts", "bodies", "track"}) EXPECT_EQ(visited[key], stayed[key]) << key;
}

TEST_F(KeepingWork, AnEarlierRunsFileIsReplacedOnlyIfTheUserAgrees) {
    temp.put("track.json", kStraightTrack);
    const Json asked = drive("cube", "xdotool key 4 ctrl+s; frame; frame; xdotool key Escape");
    EXPECT_EQ(read_file(temp / "track.json"), kStraightTrack);
    // Once the file has been written in this run, the next save needs no question.
    drive("cube",
          "xdotool key 4 ctrl+s; frame; click" + at(asked, "replace") + "; xdotool key Insert ctrl+s");
    EXPECT_EQ(read_track(temp / "track.json").knots.size(), 8U);
}

TEST_F(KeepingWork, ASavedBoardOpensWithoutItsModelsFile) {
    const Json saved =
        work_on_wedge("xdotool key ctrl+s type 'my salad'; xdotool key Return; await 'my salad.kerf'");
    fs::remove(temp / "wedge.obj");
    const Json reopened = drive("'my salad.kerf'", "true");
    EXPECT_EQ(reopened["cuts"], 1);
    EXPECT_EQ(total_volume(reopened), total_volume(saved));
    const Json browsed =
        drive("cube", "xdotool key ctrl+o type 'my salad.kerf'; xdotool key Return; frame; xdotool key r");
    EXPECT_EQ(browsed["bodies"].size(), 1U) << "Reset makes the model whole again";
    EXPECT_EQ(browsed["bodies"][0]["model"], "wedge.obj");
}

TEST_F(KeepingWork, AHangUpIsSavedAndTheSaveOutlivesAnIgnoredOffer) {
    const Json before = work_on_wedge("xdotool key t; signal=HUP");
    EXPECT_TRUE(before.contains("score"));
    const Json ignored = drive("cube", "true");
    EXPECT_EQ(ignored["bodies"][0]["model"], "cube");
    EXPECT_EQ(count_autosaves(), 1U);
    EXPECT_EQ(drive("--resume", "true")["bodies"].size(), 2U);

    const Json offered = drive("cube", "drag 300 400 1000 420; click" + at(ignored, "continue"));
    EXPECT_EQ(offered["bodies"][0]["model"], "wedge.obj");
    EXPECT_EQ(count_autosaves(), 2U);
}

TEST_F(KeepingWork, AfterAKillTheLastSaveOpens) {
    temp.put("driver", kDriver);
    temp.put("actions",
             "drag 300 400 1000 420; until ls config/kerf/autosaves/*.kerf; do sleep 0.02; done; drag 640 "
             "100 650 600; signal=KILL\n");
    EXPECT_EQ(temp.shell("bash driver " + program() + " cube").status, 128 + SIGKILL);
    EXPECT_GE(drive("--resume", "true")["cuts"], 1);
}

TEST_F(KeepingWork, ResumingWithoutASaveSaysSoAndOpensTheBoard) {
    temp.put("config/kerf/autosaves/half.kerf", "{\"kerf\": \"board\", \"version\": 1}\n\x28\xB5");
    EXPECT_EQ(drive("--resume", "true")["bodies"].size(), 11U);
    EXPECT_THAT(errors, HasSubstr("half.kerf: the file is damaged or cut short"));
}

TEST_F(KeepingWork, TheButtonsUndoAndRedoCutsAndTrackEditsInOrder) {
    const Json undone = work_on_wedge("xdotool key 4 Insert 1 ctrl+z ctrl+z ctrl+z ctrl+y ctrl+y");
    EXPECT_EQ(undone["cuts"], 1);
    EXPECT_EQ(undone["track"]["knots"].size(), 7U);
    const Json clicked = work_on_wedge("xdotool key 4 Insert Insert; click" + at(undone, "undo") + "; click" +
                                       at(undone, "undo") + "; click" + at(undone, "redo"));
    EXPECT_EQ(clicked["cuts"], 1);
    EXPECT_EQ(clicked["track"]["knots"].size(), 8U);
}

TEST_F(KeepingWork, AGrabbedFruitIsPutDownAndTheRailIsDraggedWhileSlicing) {
    const Json after = drive("--scene board --record mine.json",
                             "drag 400 590 560 595; xdotool key 3; drag 420 340 1150 420; sleep 1");
    EXPECT_EQ(after["cuts"], 0);
    EXPECT_GT(after["rail_t"], 0.03);
    // The recording is played on for three seconds, so that the test does not depend on the window's speed.
    Json recording = temp.json("mine.json");
    recording["ticks"] = recording["ticks"].get<int>() + 720;
    temp.put("mine.json", recording.dump());
    ASSERT_EQ(temp.kerf("replay mine.json --report later.json").status, 0);
    const Json apple = temp.json("later.json")["bodies"][3];
    EXPECT_EQ(apple["model"], "apple");
    EXPECT_NEAR(apple["position"][0].get<double>(), 0.53, 0.06);
    EXPECT_LT(apple["position"][1], 0.06);
}

TEST_F(KeepingWork, ATrackAndARecordingOpenFromTheCommandLine) {
    temp.put("mine.json", kStraightTrack);
    const Json with_track = drive("mine.json", "true");
    EXPECT_EQ(with_track["track"]["knots"].size(), 2U);
    EXPECT_EQ(with_track["bodies"].size(), 11U);
    EXPECT_THAT(temp.kerf("info mine.json").err, HasSubstr("mine.json: this is a track, not a model"));

    temp.put("cut.json",
             R"({"version": 1, "commands": [{"do": "show", "model": "cube"}, {"do": "dice", "count": 3}]})");
    EXPECT_EQ(drive("cut.json", "true")["bodies"].size(), 3U);
}

}  // namespace
}  // namespace kerf::test
