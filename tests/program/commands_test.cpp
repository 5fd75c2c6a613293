#include <fmt/format.h>

#include <csignal>

#include "helpers/temp_folder.hpp"
#include "io/import/import_model.hpp"
#include "kerf/measure.hpp"

namespace kerf::test {
namespace {

using ::testing::HasSubstr;

TEST(Commands, CutReportsItsPiecesAndTakesNegativeNumbers) {
    const TempFolder temp;
    const ShellResult result =
        temp.kerf("cut cube --plane -1,0,0,-0.025 --plane=0,2,0,0 --out pieces --format glb --json");
    ASSERT_EQ(result.status, 0) << result.err;
    const Json pieces = Json::parse(result.out)["pieces"];
    ASSERT_EQ(pieces.size(), 4U);
    EXPECT_EQ(pieces[0]["open_edges"], 0);
    EXPECT_NEAR(pieces[0]["volume"].get<double>(), 0.075 * 0.05 * 0.1, 1e-9);
    EXPECT_NEAR(mass_properties(import_model(temp / "pieces/piece-003.glb").mesh).volume, 0.025 * 0.05 * 0.1,
                1e-9);
}

TEST(Commands, NearCutsOneRegionAmongAllPieces) {
    const TempFolder temp;
    const auto count = [&](const std::string& cuts) {
        return Json::parse(
                   temp.kerf("cut doughnut --out a --format stl --force --json " + cuts).out)["pieces"]
            .size();
    };
    EXPECT_EQ(count("--plane 1,0,0,0 --near 0,0,1"), 1U);
    EXPECT_EQ(count("--plane 1,0,0,0 --plane 0,0,1,0 --near=-1,0,0"), 3U);
}

TEST(Commands, StrokesAndPlanesApplyInOrder) {
    const TempFolder temp;
    temp.put("slit.json",
             R"({"version": 1, "points": [[0, 9, 0], [0, 0, 0]], "along": [0, 0, 1], "width": 0.001})");
    temp.put("wide.json",
             R"({"version": 1, "points": [[0, 9, 0], [0, 0, 0]], "along": [0, 0, 1], "width": 99})");
    temp.put("bad.json", R"({"version": 1, "points": [[0, 9, 0], [0, 0, 0]]})");
    EXPECT_EQ(
        Json::parse(temp.kerf("cut cube --stroke slit.json --plane 0,1,0,0.01 --out a --json").out)["pieces"]
            .size(),
        3U);
    EXPECT_EQ(Json::parse(temp.kerf("bench cube --stroke slit.json --stroke slit.json --json").out)["cut_ms"]
                  .size(),
              2U);
    EXPECT_THAT(temp.kerf("cut cube --stroke wide.json --out b").err,
                ::testing::HasSubstr("removes the whole model"));
    EXPECT_THAT(temp.kerf("cut cube --stroke bad.json --out b").err, ::testing::HasSubstr("bad.json"));
    EXPECT_EQ(temp.kerf("cut cube --stroke slit.json --near 0,0,0 --out b").status, 2);
    EXPECT_EQ(temp.kerf("cut cube --out b").status, 2);
    EXPECT_FALSE(fs::exists(temp / "b"));
}

// Returns an OBJ of unit boxes, which start at these x.
std::string boxes_at(const std::vector<double>& starts) {
    std::string text;
    for (const double x : starts) {
        for (int k = 0; k < 8; ++k) text += fmt::format("v {} {} {}\n", x + k % 2, k / 2 % 2, k / 4);
        text += "f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 -3\n";
    }
    return text;
}

TEST(Commands, ToolsCutInTurnAndKeepTheAskedSide) {
    const TempFolder temp;
    temp.put("bar.obj", boxes_at({0.0, 0.5}));
    temp.put("tool.obj", boxes_at({1.25}));
    const auto volumes = [&](const std::string& flags) {
        const Json report = Json::parse(temp.kerf("cut bar.obj --out a --force --json " + flags).out);
        std::vector<double> found;
        for (const Json& piece : report["pieces"])
            found.push_back(std::round(1000.0 * piece["volume"].get<double>()));
        return found;
    };
    using ::testing::ElementsAre;
    EXPECT_THAT(volumes("--tool tool.obj"), ElementsAre(1250, 250));
    EXPECT_THAT(volumes("--keep inside --tool tool.obj"), ElementsAre(250));
    EXPECT_THAT(volumes("--plane 0,1,0,0.5 --tool tool.obj --keep outside"), ElementsAre(625, 625));
    EXPECT_EQ(Json::parse(temp.kerf("bench bar.obj --tool tool.obj --tool cube --json").out)["cut_ms"].size(),
              2U);
}

TEST(Commands, OverlapsWeighOnceAndUniteRemovesTheInnerFaces) {
    const TempFolder temp;
    temp.put("bar.obj", boxes_at({0.0, 0.5}));
    temp.put("line.json", R"({"version": 2, "knots": [{"position": [0, 0, 0]}, {"position": [0, 0, 9]}]})");
    EXPECT_NEAR(Json::parse(temp.kerf("info bar.obj --json").out)["volume"].get<double>(), 1.5, 1e-5);
    for (const char* command : {"cut bar.obj --out a", "shatter bar.obj --site 0,0,0 --out a",
                                "bend bar.obj --track line.json --out a/piece-000.obj"}) {
        const ShellResult result = temp.kerf(command + std::string(" --unite --force"));
        ASSERT_EQ(result.status, 0) << result.err;
        EXPECT_NEAR(mass_properties(import_model(temp / "a/piece-000.obj").mesh).area, 8.0, 1e-4) << command;
    }
}

TEST(Commands, ABadToolIsNamedAndLeavesNoOutput) {
    const TempFolder temp;
    temp.put("far.obj", boxes_at({9.0}));
    EXPECT_THAT(temp.kerf("cut cube --tool triangle --out a").err,
                HasSubstr("triangle: it encloses nothing"));
    EXPECT_THAT(temp.kerf("cut cube --tool gone.obj --out a").err, HasSubstr("gone.obj: no such file"));
    EXPECT_THAT(temp.kerf("cut cube --tool far.obj --keep inside --out a").err,
                HasSubstr("far.obj leaves nothing"));
    EXPECT_EQ(temp.kerf("cut cube --tool far.obj --keep some --out a").status, 2);
    EXPECT_EQ(temp.kerf("cut cube --plane 1,0,0,0 --keep inside --out a").status, 2);
    EXPECT_FALSE(fs::exists(temp / "a"));
    EXPECT_THAT(temp.kerf("cut cube --tool far.obj --out a").err, HasSubstr("the tool far.obj cut nothing"));
}

TEST(Commands, ShatterTakesSitesOrACount) {
    const TempFolder temp;
    EXPECT_EQ(
        Json::parse(temp.kerf("shatter cube --site -1,0,0 --site 1,0,0 --out a --json").out)["pieces"].size(),
        2U);
    EXPECT_EQ(
        Json::parse(temp.kerf("shatter cube --pieces 7 --impact 0,0,0 --out b --json").out)["pieces"].size(),
        7U);
}

TEST(Commands, NothingIsReplacedOrLeftBehindWithoutForce) {
    const TempFolder temp;
    temp.put("out/piece-001.obj", "mine");
    const ShellResult refused = temp.kerf("cut cube --plane 1,0,0,0 --out out");
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.err, HasSubstr("--force"));
    EXPECT_EQ(std::distance(fs::directory_iterator(temp / "out"), {}), 1);
    EXPECT_EQ(read_file(temp / "out/piece-001.obj"), "mine");
    EXPECT_EQ(temp.kerf("cut cube --plane 1,0,0,0 --out out --force").status, 0);
    EXPECT_NE(read_file(temp / "out/piece-001.obj"), "mine");
}

TEST(Commands, ExitStatusTellsUsageFromFailure) {
    const TempFolder temp;
    for (const char* usage :
         {"cut cube --out a", "cut cube --plane 1,2,3 --out a", "cut cube --plane 0,0,0,1 --out a",
          "--size big", "--wrong", "bend rail --track oval --out a.obj --up -z", "apple info apple",
          "cut cube --near 0,0,0 --plane 1,0,0,0 --out a", "shatter cube --out a",
          "shatter cube --pieces 0 --out a", "shatter cube --pieces 2 --site 0,0,0 --out a"}) {
        EXPECT_EQ(temp.kerf(usage).status, 2) << usage;
    }
    const ShellResult missing = temp.kerf("info gone.obj");
    EXPECT_EQ(missing.status, 1);
    EXPECT_THAT(missing.err, HasSubstr("gone.obj: no such file"));
    EXPECT_THAT(temp.kerf("--help").out, HasSubstr("replay"));
    EXPECT_THAT(temp.kerf("--version").out, HasSubstr("kerf 0."));
}

TEST(Commands, TheWindowNeedsADisplay) {
    const ShellResult result = TempFolder().shell("timeout 20 " + program());
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, HasSubstr("no display"));
}

TEST(Commands, InfoListsRepairsAndBendLeavesARibbonOpen) {
    const TempFolder temp;
    temp.put("cup.obj", "v 0 0 0\nv .06 0 0\nv 0 .06 0\nv 0 0 .06\nf 1 3 2\nf 1 2 4\nf 1 4 3\n");
    EXPECT_THAT(temp.kerf("info cup.obj").out, HasSubstr("filled 1 hole"));
    ASSERT_EQ(temp.kerf("bend cup.obj --track hill --out bent.obj --t -0.25 --forward -z").status, 0);
    EXPECT_GT(count_edges(import_model(temp / "bent.obj").mesh).open, 0U);
    EXPECT_EQ(temp.kerf("bend cup.obj --track hill --out cup.obj --force").status, 1);
}

TEST(Commands, BenchTimesEachPlane) {
    const Json report =
        Json::parse(TempFolder().kerf("bench doughnut --plane 0,1,0,0 --plane 0,1,0,9 --json").out);
    EXPECT_EQ(report["cut_ms"].size(), 2U);
    EXPECT_EQ(report["pieces"], Json({2, 1}));
    EXPECT_TRUE(report["stage_ms"].contains("cap"));
}

TEST(Commands, AReplayRepeatsItsReport) {
    const TempFolder temp;
    ASSERT_EQ(temp.kerf("replay slicing --report a.json").status, 0);
    ASSERT_EQ(
        temp.kerf("replay slicing --report b.json --screenshot b.png --size 320x200 --quality low").status,
        0);
    EXPECT_EQ(read_file(temp / "a.json"), read_file(temp / "b.json"));
    EXPECT_GE(temp.json("a.json")["cuts"], 3);
    EXPECT_TRUE(read_file(temp / "b.png").starts_with("\x89PNG"));
}

TEST(Commands, AUsersFruitNeedsNoCompiling) {
    const TempFolder temp;
    temp.put("config/kerf/fruit/pea.json", R"({"version": 1, "outline": [[0, -4], [4, 0], [0, 4]],
        "skin": [{"color": "#44aa22"}], "flesh": [{"color": "#88cc44"}]})");
    EXPECT_NEAR(Json::parse(temp.kerf("info pea --json").out)["volume"].get<double>(), 268e-9, 20e-9);
}

TEST(Commands, AnInterruptLeavesNoFile) {
    const TempFolder temp;
    // A job of a script ignores SIGINT, unless job control is on.
    temp.put("script", "set -m; " + program() + R"( shatter watermelon --pieces 60 --out out & job=$!
        until ls .*.part/0 || ! kill -0 $job; do :; done; kill -INT $job; wait $job)");
    EXPECT_EQ(temp.shell("bash script").status, 128 + SIGINT);
    EXPECT_EQ(temp.shell("ls -A").out, ".err\n.out\nscript\n");
}

TEST(Commands, AFailedWriteToStandardOutputIsAFailure) {
    const TempFolder temp;
    for (const std::string command : {"info cube --json", "cut cube --plane 1,0,0,0 --out a", "--version"}) {
        const ShellResult result = temp.kerf(command + " >/dev/full");
        EXPECT_EQ(result.status, 1) << command;
        EXPECT_THAT(result.err, HasSubstr("cannot write to standard output")) << command;
    }
}

TEST(Commands, OldPiecesOfAnyNumberOrFormatAreNoticedAndGoWithForce) {
    for (const std::string old : {"piece-1200.obj", "piece-0001.obj", "piece-002.obj", "piece-000.stl"}) {
        const TempFolder temp;
        temp.put("out/" + old, "old");
        EXPECT_THAT(temp.kerf("cut cube --plane 1,0,0,0 --out out").err, HasSubstr(old));
        EXPECT_TRUE(fs::exists(temp / ("out/" + old)));
        EXPECT_EQ(temp.kerf("cut cube --plane 1,0,0,0 --out out --force").err, "");
        EXPECT_FALSE(fs::exists(temp / ("out/" + old)));
    }
}

TEST(Commands, ProgressShowsOnATerminalOnly) {
    const TempFolder temp;
    const std::string command = program() + " shatter watermelon --pieces 100 --force --out out";
    EXPECT_THAT(temp.shell("script -qec \"" + command + "\" /dev/null").out, HasSubstr("%"));
    EXPECT_EQ(temp.shell(command).err, "");
}

TEST(Commands, BendCountsItsTrianglesBeforehand) {
    const TempFolder temp;
    const std::string bend = "bend rail --track oval --fit tile --spacing 0.1 --tolerance ";
    const std::string count = temp.kerf(bend + "0.001 --count").out;
    EXPECT_EQ(temp.kerf(bend + "0.001 --out a.stl").out, "a.stl: " + count);
    EXPECT_GT(std::stoi(temp.kerf(bend + "0.00001 --count").out), std::stoi(count));
    EXPECT_EQ(temp.kerf(bend + "0 --count").status, 2);
}

}  // namespace
}  // namespace kerf::test
