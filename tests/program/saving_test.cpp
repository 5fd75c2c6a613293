// What Save, the exports and the file browser do, and which files they may replace.
#include <gmock/gmock.h>
#include "app/session/actions.hpp"
#include "app/session/save_actions.hpp"
#include "helpers/in_app.hpp"
#include "io/json/track_file.hpp"

namespace kerf::test {
namespace {

using ::testing::HasSubstr;

struct WithFiles : InApp {
    std::string save(const std::string& name) {
        return temp.put(name, board_bytes(app.session().board_to_save().value())).string();
    }
    std::string board_of(const std::string& name, int slices) {
        apply(command::Show{"cube"});
        apply(command::Dice{{0, 0}, Dicing::Slices, slices});
        return save(name);
    }
    void press_save() {
        save_board(app);
        app.finish_writes();
    }
    [[nodiscard]] std::size_t pieces_in(const std::string& name) const {
        return read_board(temp / name).board.bodies.size();
    }

    TempFolder temp;
};

TEST_F(WithFiles, TheFilesNameStaysWithItsBoardThroughUndoAndRedo) {
    const std::string a = board_of("a.kerf", 2);
    const std::string b = board_of("b.kerf", 5);
    open(a);
    apply(command::Spawn{"cube"});
    open(b);
    undo(app);
    press_save();
    EXPECT_EQ(pieces_in("a.kerf"), 3U);
    EXPECT_EQ(pieces_in("b.kerf"), 5U);
    redo(app);
    apply(command::Spawn{"cube"});
    press_save();
    EXPECT_EQ(pieces_in("a.kerf"), 3U);
    EXPECT_EQ(pieces_in("b.kerf"), 6U);
    EXPECT_FALSE(app.ui_state().has_dialog());
}

TEST_F(WithFiles, ABoardThatTakesAnothersPlaceHasNoNameAndAsksBeforeItTakesThatOne) {
    const std::string a = board_of("a.kerf", 2);
    for (const Command& replace :
         {Command(command::OpenScene{"peg"}), Command(command::Reset{}), Command(command::Show{"cube"})}) {
        open(a);
        apply(replace);
        press_save();
        EXPECT_TRUE(std::exchange(app.ui_state().browser, std::nullopt));
        save_or_ask(app, {FilePurpose::SaveBoard, a});
        app.finish_writes();
        EXPECT_TRUE(std::exchange(app.ui_state().to_replace, std::nullopt));
        EXPECT_EQ(pieces_in("a.kerf"), 2U);
    }
}

TEST_F(WithFiles, ABoardTakesANewNameOnlyIfItsSaveSucceeds) {
    open(board_of("a.kerf", 2));
    save_or_ask(app, {FilePurpose::SaveBoard, temp / "a.kerf/x.kerf"});
    EXPECT_TRUE(app.finish_writes());
    apply(command::Spawn{"cube"});
    press_save();
    EXPECT_EQ(pieces_in("a.kerf"), 3U);

    // Save is pressed while Save as is still writing.
    apply(command::Spawn{"cube"});
    save_or_ask(app, {FilePurpose::SaveBoard, temp / "b.kerf"});
    press_save();
    EXPECT_EQ(pieces_in("a.kerf"), 3U);
    EXPECT_EQ(pieces_in("b.kerf"), 4U);
}

TEST_F(WithFiles, ARecordingNeverReturnsToTheBoardFromWhichItWasOpened) {
    const std::string undo = R"({"do": "undo", "tick": 9},)";
    const std::string leave = R"({"do": "leave", "tick": 9},)";
    const std::string show = R"({"do": "show", "model": "cube"},)";
    const std::string game = R"({"do": "scene", "name": "toss"},)";
    const std::string late_show = R"({"do": "show", "model": "cube", "tick": 5},)";
    const std::array starts{show + undo + undo, game + leave, game + late_show + undo + undo};
    for (const std::string& start : starts) {
        open(board_of("mine.kerf", 2));
        const std::shared_ptr<Document> mine = app.scene().document;
        open(temp.put("take.json",
                      R"({"version": 3, "commands": [)" + start + R"({"do": "spawn", "model": "cube"}]})")
                 .string());
        wait(0.1);
        EXPECT_NE(app.scene().document, mine) << start;
        for (int k = 0; k < 3 && app.scene().document != mine; ++k) kerf::undo(app);
        EXPECT_EQ(app.scene().document, mine) << start;
        EXPECT_EQ(all().size(), 2U) << start;
    }
}

TEST_F(WithFiles, ARecordingUndoesItsOwnStepsButNotTheUsers) {
    const fs::path take =
        temp.put("take.json", R"({"version": 3, "commands": [{"do": "show", "model": "cube"},
        {"do": "spawn", "model": "cube", "tick": 1}, {"do": "undo", "tick": 100}]})");
    for (const bool user_cuts : {false, true}) {
        open(take.string());
        wait(0.1);
        if (user_cuts) apply(command::Spawn{"cube"});
        wait(0.5);
        EXPECT_EQ(all().size(), user_cuts ? 3U : 1U);
    }
}

TEST_F(WithFiles, ATracksFileStaysWithThatTrack) {
    const std::string text =
        R"({"version": 1, "knots": [{"position": [-1, 0, 1]}, {"position": [1, 0, 1]}]})";
    open(temp.put("first.json", text).string());
    app.editor().add_knot();
    open(temp.put("second.json", text).string());
    undo(app);
    save_track(app);
    app.finish_writes();
    EXPECT_EQ(read_track(temp / "first.json").knots.size(), 3U);
    EXPECT_EQ(read_file(temp / "second.json"), text);

    open_track(app, "hill");
    app.finish_loads();
    save_track(app);
    EXPECT_TRUE(app.ui_state().to_replace);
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
