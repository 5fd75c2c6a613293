// Saved boards and recordings: what they carry, what they leave out, and how damaged ones are refused.
#include <gmock/gmock.h>
#include "app/session/actions.hpp"
#include "app/session/report.hpp"
#include "helpers/cut_checks.hpp"
#include "helpers/in_app.hpp"
#include "io/image_file.hpp"
#include "simulation/commands/recording_file.hpp"
#include "support/base64.hpp"
#include "support/bytes.hpp"
#include "support/compression.hpp"
#include "support/random.hpp"

namespace kerf::test {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

std::string wedge_of_height(int height) {
    return fmt::format("v 0 0 0\nv 6 0 0\nv 0 {} 0\nv 0 0 6\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n", height);
}

std::string blobs_of(std::string_view file) {
    std::string blobs;
    for (file.remove_prefix(file.find('\n') + 1); !file.empty();)
        blobs += decompress_next(file, kMaxFileBytes);
    return blobs;
}

std::string file_with_root(const std::string& blob) {
    return fmt::format("{{\"kerf\": \"board\", \"version\": 2, \"root\": \"{}\"}}\n", hash_of_bytes(blob)) +
           compress(blob);
}

struct BoardFile : InApp {
    std::string bytes_of_board() { return board_bytes(app.session().board_to_save().value()); }
    std::string save(const std::string& name) { return temp.put(name, bytes_of_board()).string(); }

    // The scene names a model, a recipe, a picture and a track, which all lie in one folder.
    void open_private_scene() {
        temp.put("private/wedge.obj", "mtllib /private/gone.mtl\n" + wedge_of_height(6));
        temp.put("private/pea.json", R"({"version": 1, "outline": [[0, -20], [20, 0], [0, 20]],
            "skin": [{"color": "#44aa22"}], "flesh": [{"color": "#88cc44"}]})");
        temp.put("private/inside.png", encode_png(Image(2, 2)));
        temp.put("private/line.json",
                 R"({"version": 1, "knots": [{"position": [-1, 0, 1]}, {"position": [1, 0, 1]}]})");
        open(temp.put("private/start.json",
                      R"({"version": 1, "commands": [{"do": "spawn", "model": "wedge.obj", "at": [0, 0]},
            {"do": "spawn", "model": "pea.json"}, {"do": "fill", "model": "wedge.obj", "interior": "inside.png"},
            {"do": "open-track", "name": "line.json"}]})")
                 .string());
    }

    TempFolder temp;
};

TEST_F(BoardFile, ABoardOpensAsItWasSavedAndCanBeCutOn) {
    apply(command::OpenScene{"workshop"});
    add_model(app, "gingerbread");
    open(KERF_SOURCE_DIR "/tests/models/z-up-wedge.fbx");
    apply(command::Fill{app.ui_state().last_opened_model, "kiwi"});
    apply(command::Peg{{0.3, 0.1}});
    Track track = app.scene().rail.track();
    track.knots[1].scale = 1.5;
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
    // Which parts of a piece touch is found again, and may leave out a pair that others make needless. So the
    // meshes are compared by themselves, and all the rest by its bytes.
    SavedBoard reopened = other.session().board_to_save().value();
    for (std::size_t k = 0; k < all().size(); ++k) {
        Body& body = reopened.board.bodies.at(k);
        EXPECT_TRUE(same_bytes(body.shape.mesh(), all()[k].shape.mesh()));
        if (body.born != 0) body.shape = all()[k].shape;
    }
    reopened.board.last_cut.value().body.shape = app.scene().last_cut->body.shape;
    EXPECT_TRUE(board_bytes(reopened) == saved);
    EXPECT_TRUE(other.submit(command::Teach{{Topic::Cut}}));
    EXPECT_TRUE(other.submit(command::Swipe{{{0.0, -1.0}, {0.05, 1.0}}}));
    EXPECT_EQ(other.scene().cuts, 3);
}

TEST_F(BoardFile, ABoardCarriesTheUsersFilesAndNoneOfTheirFolders) {
    open_private_scene();
    drag({-1, 0}, {1, 0.1});
    ASSERT_EQ(app.scene().cuts, 1);
    EXPECT_THAT(blobs_of(bytes_of_board()),
                AllOf(HasSubstr("wedge.obj"), Not(HasSubstr("private")), Not(HasSubstr("kerf test"))));
    fs::remove_all(temp / "private");

    AppController other(built_assets());
    open_file(other, save("mine.kerf"));
    other.finish_loads();
    ASSERT_TRUE(other.submit(command::Reset{}));
    ASSERT_EQ(other.scene().bodies.all().size(), 2U);
    EXPECT_TRUE(other.scene().bodies.all()[0].asset->materials.cap.texture.image);
    const Recording recording = other.session().recording_to_save();
    EXPECT_THAT(recording_text(recording) + blobs_of(attachments_bytes(recording.attachments)),
                Not(HasSubstr("kerf test")));
}

TEST_F(BoardFile, ARecordingCarriesTheUsersFilesAndNoneOfTheirFolders) {
    open_private_scene();
    drag({-1, 0}, {1, 0.1});
    open(save("private/mine.kerf"));
    open(temp.put("private/tall.obj", wedge_of_height(12)).string());
    open((temp / "private/inside.png").string());
    drag({0, -1}, {0.1, 1});
    wait(0.2);
    const std::string text = recording_text(app.session().recording_to_save());
    EXPECT_THAT(text + blobs_of(from_base64(parse_json(text)["attachments"])), Not(HasSubstr("private")));
    fs::remove_all(temp / "private");
    temp.put("take.json", text);
    ASSERT_EQ(temp.kerf("replay take.json --report report.json").err, "");
    EXPECT_EQ(temp.json("report.json"), report_of(app.session()));
}

TEST_F(BoardFile, ARecipeFromTheConfigFolderTravelsWithARecording) {
    temp.put("mine/fruit/pea.json", R"({"version": 1, "outline": [[0, -20], [20, 0], [0, 20]],
        "skin": [{"color": "#44aa22"}], "flesh": [{"color": "#88cc44"}]})");
    Session session({built_assets().data(), temp / "mine"});
    session.apply(command::Show{"pea"});
    session.apply(command::Fill{"pea", "kiwi"});
    temp.put("take.json", recording_text(session.recording_to_save()));
    // Where it is played, another recipe has the same name.
    temp.put("config/kerf/fruit/pea.json", read_file(built_assets().resolve("fruit", "banana")));
    ASSERT_EQ(temp.kerf("replay take.json --report report.json").err, "");
    EXPECT_EQ(temp.json("report.json"), report_of(session));
}

TEST_F(BoardFile, AModelIsKnownByItsContentsAndNotByItsPath) {
    const fs::path file = temp.put("wedge.obj", wedge_of_height(6));
    apply(command::Show{file.string()});
    const double volume = all().at(0).volume;
    open(save("first.kerf"));
    open(temp.put("wedge.obj", wedge_of_height(3)).string());
    apply(command::Fill{app.ui_state().last_opened_model, "kiwi"});
    EXPECT_FALSE(all().at(0).asset->materials.cap.interior);
    EXPECT_TRUE(all().at(1).asset->materials.cap.interior);
    reset(app, app.best_scores());
    EXPECT_EQ(all().at(0).volume, volume);
    open(temp.put("elsewhere/wedge.obj", wedge_of_height(6)).string());
    EXPECT_EQ(all().at(1).asset, all().at(0).asset);
}

TEST_F(BoardFile, ADamagedOrForeignBoardIsRefusedWithItsCause) {
    apply(command::Show{"cube"});
    const std::string whole = bytes_of_board();
    std::string flipped = whole;
    flipped[whole.size() / 2] ^= 1;
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "the file is empty"},
        {"v 0 0 0\n", "this is not a board that Kerf saved"},
        {whole.substr(0, whole.size() - 1), "the file is damaged or cut short"},
        {whole.substr(0, whole.rfind("\x28\xB5\x2F\xFD")), "the file is damaged or cut short"},
        {flipped, "the file is damaged or cut short"},
        {file_with_root("{\"board\": {\"cuts\": \"two\"}}\n"),
         "the board is not valid: cuts has a wrong value"},
        {"{\"kerf\": \"board\", \"version\": 99}\n", "version 99 needs a newer Kerf"}};
    for (const auto& [bytes, message] : cases) {
        open(temp.put("bad.kerf", bytes).string());
        EXPECT_THAT(app.notifications().back().text, HasSubstr("bad.kerf: " + message));
        EXPECT_TRUE(bytes_of_board() == whole);
    }
}

// The limit on memory makes the program fail in another way if it believes a count.
TEST_F(BoardFile, ACountIsCheckedBeforeItsMemoryIsTaken) {
    std::string knots(5, '\0');
    append_bytes(knots, std::uint64_t{12'000'000});
    std::string false_size = "\x28\xB5\x2F\xFD\x80\x50";
    append_bytes(false_size, std::uint32_t{1'900'000'000});
    const std::string version_1 = "{\"kerf\": \"board\", \"version\": 1}\n";
    const std::vector<std::pair<std::string, std::string>> cases{
        {version_1 + compress(knots), "damaged or cut short"},
        {version_1 + false_size + std::string(100'000, '\0'), "damaged or cut short"},
        {file_with_root("{\"board\": {\"pegs\": [\"f64x2\", 0, 100000000]}}\n"),
         "an array is longer than the file"}};
    temp.put("open.json", R"({"version": 1, "commands": [{"do": "open-board", "name": "bad.kerf"}]})");
    for (const auto& [bytes, message] : cases) {
        temp.put("bad.kerf", bytes);
        EXPECT_THAT(temp.shell("ulimit -v 700000; " + program() + " replay open.json").err,
                    HasSubstr(message));
    }
}

TEST_F(BoardFile, ABoardOfVersion1WithAnyBytesChangedOpensOrIsRefused) {
    const std::string file = read_file(KERF_SOURCE_DIR "/tests/release/v1/board.kerf");
    const std::string archive = blobs_of(file);
    Random random;
    int refused = 0;
    for (int round = 0; round < 150; ++round) {
        std::string damaged = archive;
        damaged[random.below(round % 2 == 0 ? 2000 : archive.size())] = static_cast<char>(random.below(256));
        const std::string bytes = file.substr(0, file.find('\n') + 1) + compress(damaged);
        refused += error_of([&] { return parse_board(bytes); }).starts_with("no error") ? 0 : 1;
    }
    EXPECT_GT(refused, 5);
    EXPECT_LT(refused, 150);
}

}  // namespace
}  // namespace kerf::test
