// Commands of versions 1 and 2 must do what they did, as far as a user can see.
#include <sstream>

#include "helpers/error_of.hpp"
#include "helpers/in_app.hpp"

namespace kerf::test {
namespace {

struct OldCommands : InApp {
    // Plays a cube and then the commands, with these words standing for some of them.
    void play(const std::string& words, int version = 1) {
        const Json meanings = R"({
            "cut": {"do": "dice", "into": "slices", "count": 2, "at": [0.1, 0]},
            "level": {"do": "swipe", "from": [-1, 0], "to": [1, 0]},
            "shut": {"do": "swipe", "from": [-1, 0], "to": [1, 0], "open": false},
            "miss": {"do": "swipe", "from": [-1, 5], "to": [1, 5]},
            "add": {"do": "spawn", "model": "cube", "at": [0.3, 0]},
            "grab": {"do": "hold", "at": [0.1, 0]}, "grab-air": {"do": "hold", "at": [0, 5]}, "drop": {"do": "hold"},
            "peg": {"do": "peg", "at": [-0.3, 0]}, "t": {"do": "t", "t": 0.25},
            "track": {"do": "track", "knots": [{"position": [-1, 0, 1]}, {"position": [1, 0, 1]}]},
            "fill": {"do": "fill", "model": "cube", "interior": "#e8283c"}, "look": {"do": "look", "yaw": 77},
            "lesson": {"do": "teach", "topic": "cut"}, "chapter": {"do": "chapter", "number": 3},
            "undo": {"do": "undo"}, "step-back": {"do": "undo", "step": true},
            "cube": {"do": "show", "model": "cube"}, "reset": {"do": "reset"}})"_json;
        Json commands;
        std::istringstream stream("cube " + words);
        for (std::string word; stream >> word;) {
            commands.push_back(meanings.at(word));
            commands.back()["tick"] = commands.size() - 1;
        }
        const Json file{{"version", version}, {"commands", commands}};
        apply(command::OpenScene{temp.put("old.json", file.dump()).string()});
        wait(0.1);
    }

    // An opened level cut has its upper piece laid beside the lower.
    bool comes_apart() {
        wait(2.0);
        const glm::dvec3 apart = all().at(0).motion.pose.position - all().at(1).motion.pose.position;
        return std::hypot(apart.x, apart.z) > all().at(0).collider_radius;
    }

    TempFolder temp;
};

TEST_F(OldCommands, TheLastSwipeOpensItsCutUnlessItSaysOtherwise) {
    const std::vector<std::tuple<std::string, int, bool>> cases{
        {"level", 1, true}, {"level peg", 2, true},   {"level", 3, false},
        {"shut", 1, false}, {"level miss", 1, false}, {"level grab-air", 1, false}};
    for (const auto& [words, version, opens] : cases) {
        play(words, version);
        EXPECT_EQ(comes_apart(), opens) << words << " in version " << version;
    }
}

TEST_F(OldCommands, TheLastSwipeOfAChapterOpensItsCut) {
    for (const auto& [file, step] : {std::pair("v1/chapter.json", 1), std::pair("v2/chapter-ring.json", 5)}) {
        const ChapterText chapter = read_chapter(fs::path(KERF_SOURCE_DIR) / "tests" / "release" / file);
        for (const TimedCommand& timed : chapter.steps.at(static_cast<std::size_t>(step - 1)).commands)
            apply(timed.command);
        apply(command::Teach{});
        EXPECT_TRUE(comes_apart()) << file;
    }
}

TEST_F(OldCommands, AnUndoTakesTheBodiesBackToBeforeTheLastCut) {
    const std::vector<std::pair<std::string, std::size_t>> bodies_after{{"cut undo", 1},
                                                                        {"add undo", 2},
                                                                        {"add cut add add undo", 2},
                                                                        {"cut grab drop undo", 1},
                                                                        {"cut add cut undo", 3},
                                                                        {"cut add cut undo add undo", 1},
                                                                        {"cut grab-air drop undo", 1},
                                                                        {"cut cut grab-air drop undo", 2},
                                                                        {"cut add miss undo", 1},
                                                                        {"cut miss add undo", 1},
                                                                        {"cut reset undo", 1},
                                                                        {"add cube miss undo", 1},
                                                                        {"add cut undo undo", 2},
                                                                        {"chapter undo", 1},
                                                                        {"cut add step-back", 2}};
    for (const auto& [words, count] : bodies_after) {
        play(words);
        EXPECT_EQ(all().size(), count) << words;
        EXPECT_FALSE(app.session().is_grouping()) << words;
    }
    play("cut add undo", 3);
    EXPECT_EQ(all().size(), 2U);
}

TEST_F(OldCommands, AnUndoLeavesAllButTheBodiesAlone) {
    play("cut peg cut track t fill look undo undo");
    const Scene& scene = app.scene();
    ASSERT_EQ(all().size(), 1U);
    EXPECT_EQ(scene.pegs.size(), 1U);
    EXPECT_EQ(scene.rail.track().knots.size(), 2U);
    EXPECT_EQ(scene.rail.t(), 0.25);
    EXPECT_EQ(scene.filled_models.at("cube").interior, "#e8283c");
    EXPECT_EQ(scene.camera.yaw, 77.0);

    play("cut lesson look t undo");
    EXPECT_NE(app.scene().camera.yaw, 77.0);
    EXPECT_NE(app.scene().rail.t(), 0.25);
}

TEST_F(OldCommands, AConvertedFileIsNotConvertedAgain) {
    play("cut peg add undo level");
    const Recording converted = read_recording(temp / "old.json");
    EXPECT_EQ(recording_text(parse_recording(recording_text(converted))), recording_text(converted));
}

TEST_F(OldCommands, AFileWhoseConversionWouldFillTheMemoryIsRefused) {
    std::string words;
    for (const char* word : {"cut ", "peg ", "undo "}) {
        for (int k = 0; k < 1100; ++k) words += word;
    }
    EXPECT_NE(error_of([&] { play(words); }).find("too many undos"), std::string::npos);
}

}  // namespace
}  // namespace kerf::test
