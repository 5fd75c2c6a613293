// Saved boards, automatic saves, and the files that the window writes in the background.
#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>
#include <csignal>
#include <thread>
#include "app/session/autosave.hpp"
#include "app/session/report.hpp"
#include "app/session/save_actions.hpp"
#include "helpers/in_app.hpp"
#include "support/random.hpp"

namespace kerf::test {
namespace {

using ::testing::HasSubstr;

struct WithFiles : InApp {
    std::string bytes_of_board() { return board_bytes(app.session().board_to_save().value()); }
    std::string save(const std::string& name) { return temp.put(name, bytes_of_board()).string(); }

    TempFolder temp;
};

TEST_F(WithFiles, ABoardOpensAsItWasSavedAndCanBeCutOn) {
    apply(command::OpenScene{"workshop"});
    add_model(app, "gingerbread");
    open(KERF_SOURCE_DIR "/tests/models/z-up-wedge.fbx");
    apply(command::Fill{app.ui_state().last_opened_model, "kiwi"});
    apply(command::Peg{{0.3, 0.1}});
    ScaledTrack track = app.scene().rail.track();
    track.scales[1] = 1.5;
    apply(command::SetTrack{track});
    apply(command::SetRail{{.fit = Fit::Tile, .spacing = 0.1}});
    apply(command::Carve{
        {.points = {{-0.1, 0.5, 0}, {0, -0.1, 0}, {0.1, 0.5, 0}}, .along = glm::dvec3(0, 0, 1)}});
    apply(command::Swipe{{{-1, 0}, {1, 0.1}}, true});
    wait(0.2);
    ASSERT_EQ(app.scene().cuts, 2);
    const std::string saved = bytes_of_board();

    AppController other(built_assets());
    open_file(other, save("mine.kerf"));
    other.finish_loads();
    EXPECT_EQ(report_of(other.session()), report_of(app.session()));
    EXPECT_TRUE(board_bytes(other.session().board_to_save().value()) == saved);
    EXPECT_TRUE(other.submit(command::Teach{{Topic::Cut}}));
    EXPECT_TRUE(other.submit(command::Swipe{{{0.0, -1.0}, {0.05, 1.0}}}));
    EXPECT_EQ(other.scene().cuts, 3);
}

TEST_F(WithFiles, ADamagedOrForeignBoardIsRefusedWithItsCause) {
    apply(command::Show{"cube"});
    const std::string whole = bytes_of_board();
    std::string flipped = whole;
    flipped[whole.size() / 2] ^= 1;
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "the file is empty"},
        {"v 0 0 0\n", "this is not a board that Kerf saved"},
        {whole.substr(0, whole.size() - 1), "the file is damaged or cut short"},
        {flipped, "the file is damaged or cut short"},
        {"{\"kerf\": \"board\", \"version\": 99}\n", "version 99 needs a newer Kerf"}};
    for (const auto& [bytes, message] : cases) {
        open(temp.put("bad.kerf", bytes).string());
        EXPECT_THAT(app.notifications().back().text, HasSubstr("bad.kerf: " + message));
        EXPECT_TRUE(bytes_of_board() == whole);
    }
}

TEST_F(WithFiles, ARecordingKeepsItsOwnCopyOfABoardThatItOpened) {
    apply(command::Show{"cube"});
    drag({-1, 0}, {1, 0.1});
    open(save("mine.kerf"));
    drag({0, -1}, {0.1, 1});
    wait(0.2);
    save("mine.kerf");
    FileTransaction files(false);
    add_recording(temp / "sent/take.json", app.session().recording(), files);
    files.commit();
    ASSERT_EQ(temp.kerf("replay sent/take.json --report report.json").status, 0);
    EXPECT_EQ(temp.json("report.json"), report_of(app.session()));
}

TEST_F(WithFiles, AKillAtAnyMomentLeavesTheLastSaveWhole) {
    AppController saver(Assets(built_assets().data(), temp / "config"));
    saver.submit(command::Show{"cube"});
    saver.submit(command::Dice{{0, 0}, Dicing::Grid, 6});
    Autosave autosave(saver);
    autosave.finish();
    Random random;
    for (int round = 0; round < 60; ++round) {
        const pid_t child = fork();
        if (child == 0) {
            while (true) autosave.finish();
        }
        std::this_thread::sleep_for(std::chrono::duration<double>(random.between(0.0, 0.02)));
        kill(child, SIGKILL);
        waitpid(child, nullptr, 0);
        const std::vector<fs::path> saves = list_autosaves(temp / "config/autosaves");
        ASSERT_EQ(saves.size(), 1U);
        EXPECT_EQ(read_board(saves[0]).board.bodies.size(), 36U);
    }
}

TEST_F(WithFiles, OnlyTheNewestRunsAreKeptAndADamagedSaveGivesWayToAnEarlierOne) {
    const fs::path folder = temp / "config/autosaves";
    AppController saver(Assets(built_assets().data(), temp / "config"));
    saver.submit(command::Show{"cube"});
    Autosave(saver).finish();
    EXPECT_FALSE(fs::exists(folder)) << "a board that was only opened is no work";
    for (std::size_t run = 0; run < Autosave::kRunsKept + 2; ++run) {
        saver.submit(command::Spawn{"cube"});
        Autosave(saver).finish();
        fs::last_write_time(list_autosaves(folder)[0],
                            fs::file_time_type::clock::now() - std::chrono::hours(100 - run));
    }
    const std::vector<fs::path> saves = list_autosaves(folder);
    ASSERT_EQ(saves.size(), Autosave::kRunsKept);
    fs::resize_file(saves[0], 100);
    open_newest_save(app, saves);
    app.finish_loads();
    EXPECT_EQ(all().size(), Autosave::kRunsKept + 2);
    EXPECT_THAT(app.notifications().back().text, HasSubstr("an earlier save was opened"));
}

TEST_F(WithFiles, AFileThatAnotherProgramChangedIsNotReplacedWithoutAsking) {
    apply(command::Show{"cube"});
    const fs::path file = save("mine.kerf");
    open(file.string());
    save_board(app);
    app.finish_writes();
    EXPECT_FALSE(app.ui_state().has_dialog());
    fs::last_write_time(file, fs::last_write_time(file) + std::chrono::seconds(1));
    save_board(app);
    EXPECT_TRUE(app.ui_state().to_replace);
}

TEST_F(WithFiles, ACancelledJobLeavesNothing) {
    const fs::path model =
        temp.put("in/wedge.obj", "v 0 0 0\nv 6 0 0\nv 0 6 0\nv 0 0 6\nf 1 3 2\nf 1 2 4\nf 1 4 3\n");
    const fs::path scene =
        temp.put("in/scene.json", R"({"version": 1, "commands": [{"do": "spawn", "model": "wedge.obj"}]})");
    {
        AppController other(built_assets());
        other.ui_state().bake_file = (temp / "out/rail.obj").string();
        export_rail(other);
        other.writes().cancel();
        for (const fs::path& file : {model, scene}) {
            open_file(other, file.string());
            other.loads().cancel();
        }
        other.finish_loads();
        other.finish_writes();
        EXPECT_TRUE(other.scene().is_empty());
    }
    EXPECT_FALSE(fs::exists(temp / "out"));
}

TEST_F(WithFiles, ABakeHasTheTrianglesThatWereAnnounced) {
    app.ui_state().bake_file = (temp / "rail.stl").string();
    app.ui_state().bake_tolerance = 0.001;
    std::string announced;
    while (!announced.starts_with("The bake"))
        announced = app.bake_preview().text_for(app.scene().rail, 0.001);
    export_rail(app);
    app.finish_writes();
    EXPECT_THAT(announced, HasSubstr(fmt::format(" {} ", (fs::file_size(temp / "rail.stl") - 84) / 50)));
}

TEST_F(WithFiles, TheBrowserListsWhatSuitsAndCompletesAName) {
    for (const char* name : {"b.kerf", "A.KERF", "c.obj", "notes.txt", ".hidden.kerf", "z/d.kerf"})
        temp.put(name, "");
    const auto names = [](const FileBrowser& browser) {
        std::string list;
        for (const FolderEntry& entry : browser.entries()) list += entry.name + " ";
        return list;
    };
    EXPECT_EQ(names(FileBrowser(FilePurpose::Open, temp / "")), "z A.KERF b.kerf c.obj ");
    FileBrowser browser(FilePurpose::SaveBoard, temp / "z");
    EXPECT_EQ(browser.accept(), std::nullopt);
    EXPECT_EQ(names(browser), "d.kerf ");
    browser.go_to(temp / "gone");
    EXPECT_THAT(browser.problem(), HasSubstr("No such file"));
    browser.typed_name() = "take 1.2 ";
    EXPECT_EQ(browser.accept(), fs::canonical(temp / "z") / "take 1.2.kerf");
}

}  // namespace
}  // namespace kerf::test
