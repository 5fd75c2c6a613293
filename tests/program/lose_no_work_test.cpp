// Each way in which work could be lost, tried in the real window.
#include <gmock/gmock.h>
#include <csignal>
#include "app/storage/kept_boards.hpp"
#include "helpers/in_window.hpp"
#include "io/image_file.hpp"
#include "io/json/track_file.hpp"
#include "support/base64.hpp"
#include "support/random.hpp"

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
        const std::vector<KeptBoard> kept = KeptBoards(temp / "config/kerf").list();
        return static_cast<std::size_t>(
            std::ranges::count(kept, Involvement::Edited, &KeptBoard::involvement));
    }
    // Returns the exit status.
    int drive_to_failure(const std::string& set_up, const std::string& actions) {
        temp.put("driver", kDriver);
        temp.put("actions", actions + "\n");
        const ShellResult result =
            temp.shell("bash driver bash -c '" + set_up + R"(; exec "$0" "$@"' )" + program() + " cube");
        errors = result.err;
        return result.status;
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

TEST_F(KeepingWork, WhatIsTypedReplacesTheSuggestedNameInEveryDialog) {
    drive("cube", R"(for name in first second; do
        xdotool key ctrl+shift+s; frame; frame; xdotool type $name; xdotool key Return; await $name.kerf; done)");
    EXPECT_TRUE(fs::exists(temp / "second.kerf"));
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

TEST_F(KeepingWork, AfterAKillTheLastActionIsThere) {
    EXPECT_EQ(drive_to_failure("true",
                               "xdotool key space; drag 300 400 1000 420; drag 640 100 650 600; signal=KILL"),
              128 + SIGKILL);
    EXPECT_EQ(drive("--resume", "true")["cuts"], 2);
}

TEST_F(KeepingWork, ABoardThatWasResetIsUnderFileWithItsPicture) {
    const Json reset = drive("cube", "drag 300 400 1000 420; frame; xdotool key r");
    EXPECT_EQ(reset["cuts"], 0);
    const std::string open_drawer = "click" + at(reset, "file");
    const Json drawer = drive("kiwi", open_drawer);
    EXPECT_EQ(drive("kiwi", open_drawer + "; click" + at(drawer, "earlier_board"))["cuts"], 1);

    const std::vector<KeptBoard> kept = KeptBoards(temp / "config/kerf").list();
    const Image picture = decode_image(
        from_base64(std::ranges::find(kept, Involvement::Edited, &KeptBoard::involvement)->picture));
    const glm::ivec4 board = picture.at(10, 10);
    EXPECT_GT(board.r, board.b + 40) << "the wood shows in the corner";
}

TEST_F(KeepingWork, IfTheLastSaveFailsTheWindowStaysOpenAndTheStatusShowsIt) {
    temp.put("config/kerf", "a file in the folder's place");
    const std::string cut_and_quit = "drag 300 400 1000 420; xdotool key ctrl+q; frame; frame";
    EXPECT_EQ(drive_to_failure("true", cut_and_quit), 1) << "the driver's signal has ended it";
    EXPECT_THAT(errors, HasSubstr("your work could not be saved"));
    const Json asked = temp.json("report.json");
    EXPECT_EQ(drive_to_failure("true", cut_and_quit + "; xdotool mousemove" + at(asked, "quit_anyway") +
                                           "; frame; xdotool click 1; wait $kerf"),
              1);
    EXPECT_EQ(drive_to_failure(
                  "true", cut_and_quit + "; click" + at(asked, "save_before_quitting") +
                              "; xdotool key Return; await board.kerf; xdotool key ctrl+q; wait $kerf; exit"),
              0);
    EXPECT_EQ(read_board(temp / "board.kerf").board.cuts, 1);
}

TEST_F(KeepingWork, ALimitOnTheSizeOfFilesIsAFailedSaveAndNoReasonToClose) {
    // The limit leaves room for the driver's screenshots, but not for this picture.
    Image noise(1024, 1024);
    Random random;
    for (glm::u8vec4& pixel : noise.pixels)
        pixel = {random.below(256), random.below(256), random.below(256), 255};
    temp.put("noise.png", encode_png(noise));
    temp.put("fill.json", R"({"version": 1, "commands": [{"do": "show", "model": "cube"},
        {"do": "fill", "model": "cube", "interior": "noise.png"}]})");
    EXPECT_EQ(drive_to_failure("ulimit -f 2000",
                               "xdotool key ctrl+o type fill.json; xdotool key Return; frame; "
                               "drag 640 100 650 600; xdotool key ctrl+q; frame; frame"),
              1);
    EXPECT_THAT(errors, HasSubstr("File too large"));
    EXPECT_TRUE(temp.json("report.json")["landmarks"].contains("quit_anyway"));
}

TEST_F(KeepingWork, AReportAndARecordingReplaceOnlyTheirOwnKind) {
    drive("cube --record take.json", "true");
    drive("cube --record take.json", "true");
    temp.put("mine.kerf", read_file(KERF_SOURCE_DIR "/tests/release/v1/board.kerf"));
    temp.put("scene.json", R"({"version": 1, "ticks": 9, "commands": [{"do": "show", "model": "cube"}]})");
    for (const std::string flag : {"--report mine.kerf", "--record mine.kerf", "--record scene.json",
                                   "--report take.json", "--record report.json"}) {
        const std::string before = read_file(temp / flag.substr(9));
        EXPECT_THAT(temp.kerf("cube " + flag).err, HasSubstr("use --force")) << flag;
        EXPECT_TRUE(read_file(temp / flag.substr(9)) == before);
    }
    EXPECT_EQ(temp.kerf("--report a.json --record ./a.json").status, 2);
    drive("cube --record later.json", "cp mine.kerf later.json");
    EXPECT_TRUE(read_file(temp / "later.json") == read_file(temp / "mine.kerf") &&
                fs::exists(temp / "later-2.json"));
    drive("cube --record mine.kerf --force", "true");
    EXPECT_TRUE(temp.json("mine.kerf").contains("commands"));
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
