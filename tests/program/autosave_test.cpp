// The boards that Kerf keeps by itself.
#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>
#include <csignal>
#include <fstream>
#include <thread>
#include "app/session/actions.hpp"
#include "app/session/course_actions.hpp"
#include "app/session/start.hpp"
#include "helpers/in_app.hpp"
#include "support/random.hpp"

namespace kerf::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

// One run of the program, as the main loop drives it.
struct ProgramRun {
    ProgramRun(const fs::path& config, const StartRequest& request)
        : app(Assets(built_assets().data(), config)) {
        app.load_settings();
        static_cast<void>(start_loading(app, request));
        app.finish_loads();
        app.autosave().start();
        run_frames_until_saved();
    }

    void run_frames_until_saved() {
        do {
            app.update(0.0);
            std::this_thread::sleep_for(std::chrono::microseconds(200));
        } while (app.autosave().is_busy());
    }
    void act(const Command& command) {
        ASSERT_TRUE(app.submit(command));
        run_frames_until_saved();
    }
    [[nodiscard]] std::size_t pieces() const { return app.scene().bodies.all().size(); }

    AppController app;
};

Command slices(int count) {
    return command::Dice{{0, 0}, Dicing::Slices, count};
}

struct Autosaving : ::testing::Test {
    [[nodiscard]] ProgramRun run(const std::string& model = "cube") const { return {config, {model, ""}}; }
    [[nodiscard]] ProgramRun resume() const { return {config, {"cube", "", std::nullopt, true}}; }

    /// Reads each board with work in it, newest first, and counts its pieces.
    [[nodiscard]] std::vector<std::size_t> kept_pieces() const {
        std::vector<std::size_t> counts;
        for (const KeptBoard& kept : boards.list()) {
            if (kept.involvement == Involvement::Edited)
                counts.push_back(boards.read(kept).board.bodies.size());
        }
        return counts;
    }
    [[nodiscard]] std::map<fs::path, FileStamp> files() const {
        std::map<fs::path, FileStamp> stamps;
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(config)) {
            if (entry.is_regular_file()) stamps[entry.path()] = FileStamp::of(entry.path());
        }
        return stamps;
    }
    void make_older(const KeptBoard& kept, double days) const {
        const std::string name = "config/boards/" + kept.id + ".json";
        Json record = temp.json(name);
        record["time"] = kept.time - days * 86'400.0;
        temp.put(name, record.dump());
    }

    TempFolder temp;
    fs::path config = temp / "config";
    KeptBoards boards{config};
};

TEST_F(Autosaving, ASwipeAcrossTheWholeKitchenWritesLittleAndIsSavedInItsFrame) {
    ProgramRun kitchen = run("");
    const std::map<fs::path, FileStamp> before = files();
    kitchen.act(command::Swipe{{{-1.1, 0.08}, {1.0, 0.03}}});
    ASSERT_GE(kitchen.pieces(), 15U);
    std::uintmax_t written = 0;
    for (const auto& [file, stamp] : files())
        written += before.contains(file) && before.at(file) == stamp ? 0 : stamp.bytes;
    EXPECT_LT(written, 300'000U);
    EXPECT_THAT(kept_pieces(), ElementsAre(kitchen.pieces()));
}

TEST_F(Autosaving, EachBoardThatIsReplacedIsKeptEvenWithinOneFrame) {
    ProgramRun first = run();
    for (const Command& command :
         {slices(2), Command(command::Reset{}), slices(3), Command(command::Show{"cube"}), slices(4),
          Command(command::Game{}), Command(command::Show{"kiwi"})})
        ASSERT_TRUE(first.app.submit(command));
    first.run_frames_until_saved();
    EXPECT_THAT(kept_pieces(), ElementsAre(4, 3, 2));
    EXPECT_EQ(first.app.earlier_boards().size(), 3U);
    EXPECT_EQ(resume().app.scene().bodies.all().at(0).asset->name, "kiwi");
    EXPECT_EQ(run().app.ui_state().offered_board.value().pieces, 4U);
}

TEST_F(Autosaving, UndoIntoAnEarlierBoardKeepsBoth) {
    ProgramRun first = run();
    for (const Command& command : {slices(5), Command(command::Reset{}), slices(2)}) first.act(command);
    for (int step = 0; step < 2; ++step) first.act(command::Undo{});
    EXPECT_THAT(kept_pieces(), ElementsAre(5, 2));
    EXPECT_EQ(resume().pieces(), 5U);
}

TEST_F(Autosaving, ManyShortRunsDoNotPushOutAnOlderBoard) {
    run().act(slices(9));
    for (int k = 0; k < 25; ++k) run().act(slices(2));
    EXPECT_EQ(kept_pieces().size(), 26U);
    EXPECT_EQ(kept_pieces().back(), 9U);
}

TEST_F(Autosaving, TwoWindowsThatContinueOneBoardEachKeepTheirOwn) {
    run().act(command::Peg{{0.2, 0.1}});
    ProgramRun left = resume();
    ProgramRun right = resume();
    left.act(slices(2));
    right.act(slices(3));
    EXPECT_THAT(kept_pieces(), ElementsAre(3, 2, 1));
}

TEST_F(Autosaving, OldBoardsGoByAgeAndBySpaceWithTheirBlobsButTheNewestStay) {
    for (const char* model : {"kiwi", "orange", "cube", "cube"}) run(model).act(slices(2));
    for (const KeptBoard& kept : boards.list()) make_older(kept, 100.0);
    boards.prune("");
    EXPECT_EQ(kept_pieces().size(), 4U) << "they are old, but few";
    const std::size_t file_count = files().size();
    boards.prune("", {.ageless_count = 3});
    EXPECT_EQ(kept_pieces().size(), 3U);
    EXPECT_LT(files().size(), file_count - 3) << "the kiwi's blobs have gone";
    boards.prune("", {.bytes = 50'000});
    EXPECT_EQ(kept_pieces().size(), 2U) << "the orange is too large, but the older cube shares its blobs";
    boards.prune("", {.days = 0.0, .ageless_count = 0, .bytes = 0});
    EXPECT_EQ(kept_pieces().size(), 1U);
}

TEST_F(Autosaving, WhatHasGoneFromTheFolderOrIsDamagedIsWrittenAgain) {
    ProgramRun first = run("kiwi");
    first.act(slices(2));
    fs::remove_all(config);
    first.act(command::Peg{{0.2, 0.1}});
    EXPECT_THAT(kept_pieces(), ElementsAre(2));
    for (const fs::path& blob : list_folder(config / "boards/blobs")) fs::resize_file(blob, 10);
    run("kiwi").act(slices(3));
    EXPECT_EQ(resume().pieces(), 3U);
}

TEST_F(Autosaving, ADamagedBoardGivesWayToAnEarlierOneAndALaterKerfsStays) {
    run().act(slices(2));
    run().act(slices(3));
    fs::remove(config / "boards/blobs" / boards.list().front().root);
    const std::string blob = hash_of_bytes("later");
    temp.put("config/boards/blobs/" + blob, "later");
    temp.put("config/boards/later.json", R"({"version": 99, "parts": [")" + blob + "\"]}");
    const ProgramRun resumed = resume();
    EXPECT_EQ(resumed.pieces(), 2U);
    EXPECT_THAT(resumed.app.notifications().back().text, HasSubstr("an earlier board was opened"));
    EXPECT_TRUE(fs::exists(config / "boards/later.json") && fs::exists(config / "boards/blobs" / blob));
}

TEST_F(Autosaving, AnAutomaticSaveOfRelease0_2IsContinuedAndNeverRemoved) {
    const fs::path file = temp.put("config/autosaves/2026-01-05-101500-1a2b.kerf",
                                   read_file(KERF_SOURCE_DIR "/tests/release/v1/board.kerf"));
    fs::last_write_time(file, fs::file_time_type::clock::now() - std::chrono::hours(24 * 400));
    ProgramRun resumed = resume();
    EXPECT_EQ(resumed.pieces(), 3U);
    resumed.act(command::Spawn{"cube"});
    boards.prune("", {.days = 0.0, .ageless_count = 0, .bytes = 0});
    EXPECT_THAT(kept_pieces(), ElementsAre(4, 3));
}

TEST_F(Autosaving, AFailureIsToldUntilTheWorkIsSafeAndNoBoardIsDropped) {
    temp.put("config/boards", "a file in the folder's place");
    ProgramRun blocked = run();
    EXPECT_EQ(blocked.app.autosave().problem(), std::nullopt) << "there is no work yet";
    for (const Command& command : {slices(2), Command(command::Reset{}), slices(3)}) blocked.act(command);
    EXPECT_THAT(blocked.app.autosave().problem().value_or(""), HasSubstr("cannot make the folder"));
    EXPECT_TRUE(blocked.app.autosave().is_other_board_unsaved());
    fs::remove(config / "boards");
    blocked.app.update(5.0);
    blocked.run_frames_until_saved();
    EXPECT_EQ(blocked.app.autosave().problem(), std::nullopt);
    EXPECT_THAT(kept_pieces(), ElementsAre(3, 2));
}

TEST_F(Autosaving, TwoWindowsMergeTheirSettingsProgressAndScores) {
    ProgramRun left = run();
    ProgramRun right = run();
    toggle_setting(left.app, &Settings::muted);
    toggle_setting(right.app, &Settings::large_type);
    for (const auto& [window, chapter] : {std::pair(&left, 1), {&right, 2}}) {
        const std::vector<CourseStep>& steps = window->app.names().chapters().at(chapter == 1 ? 0 : 1).steps;
        open_step(window->app, chapter, steps[steps.size() - 2].number);
        step_course(window->app, 1);
    }
    start_round(left.app, left.app.best_scores(), GameMode::Endless);
    for (int tick = 0; left.app.session().game()->status().points == 0; ++tick) {
        left.app.session().tick();
        if (tick % 30 == 0) left.app.submit(command::Swipe{{{-2, 0}, {2, 0}}});
    }
    // The round has not ended, and nothing waits for the file but this loop.
    while (!fs::exists(config / "scores.json")) left.app.update(0.0);

    ProgramRun later = run();
    EXPECT_TRUE(later.app.settings().muted && later.app.settings().large_type);
    EXPECT_EQ(later.app.progress().place().finished.size(), 2U);
    EXPECT_GT(later.app.best_scores().of(GameMode::Endless), 0);
}

// This stands for all that an action can change, apart from where the physics has since put the pieces.
std::string state_of(const Board& board) {
    std::string state = fmt::format("{} {} {} {}", board.cuts, board.pegs.size(), board.rail.t(),
                                    board.rail.track().knots.size());
    for (const Body& body : board.bodies)
        state += fmt::format(" {} {} {}", body.volume, body.shape.mesh().triangles.size(),
                             body.asset->materials.cap.color.r);
    return hash_of_bytes(state);
}

void act_at_random(AppController& app, Random& random) {
    const ViewPoint point = 0.3 * ViewPoint(random.vector());
    switch (app.scene().bodies.all().size() > 30 ? 0 : random.below(14)) {
        case 0: reset(app, app.best_scores()); break;
        case 1: app.submit(command::Show{"cube"}); break;
        case 2: app.submit(command::Spawn{"cube"}); break;
        case 3: app.submit(command::Peg{point}); break;
        case 4: app.submit(command::SetT{random.between(0.0, 1.0)}); break;
        case 5: app.submit(command::Fill{"cube", fmt::format("#{:02x}0000", random.below(256))}); break;
        case 6: app.submit(command::Smash{point, 3}); break;
        case 7: redo(app); break;
        case 8:
        case 9: undo(app); break;
        default: app.submit(command::Swipe{{point - ViewPoint(1, point.x), point + ViewPoint(1, point.x)}});
    }
    for (std::size_t tick = random.below(8); tick > 0; --tick) app.session().tick();
}

// Each line of the log is a board's id, whether it holds work, and its state. An empty line follows once
// everything before it has been saved.
[[noreturn]] void act_until_killed(const fs::path& config, const fs::path& log_file, unsigned seed) {
    std::ofstream log(log_file);
    Random random(seed);
    ProgramRun run(config, {"cube", "", std::nullopt, true});
    while (true) {
        for (std::size_t burst = 1 + random.below(3); burst > 0; --burst) {
            act_at_random(run.app, random);
            const Board board = run.app.scene().board();
            log << board.document->id << ' ' << board.is_edited << ' ' << state_of(board) << std::endl;
            if (random.below(2) == 0) run.app.update(0.3);
        }
        run.run_frames_until_saved();
        log << std::endl;
    }
}

// For the board that is shown, and for each with work in it, these are the states that may be found: the last
// one that was saved, and any since.
struct AllowedStates {
    std::set<std::string> shown;
    std::map<std::string, std::set<std::string>> by_board;
    int finished_bursts = 0;

    void add_log(std::string_view log) {
        std::map<std::string, std::string> unfinished;
        std::string latest;
        while (log.find('\n') != std::string_view::npos) {
            std::string_view line = take_line(log);
            if (line.empty()) {
                ++finished_bursts;
                shown = {latest};
                for (const auto& [id, state] : std::exchange(unfinished, {})) by_board[id] = {state};
                continue;
            }
            const std::string id(take_word(line));
            const bool is_work = take_word(line) == "1";
            shown.insert(latest = take_word(line));
            unfinished[id] = latest;
            if (by_board.contains(id)) by_board[id].insert(latest);
            // The user has undone all of this board, so nothing of it needs to be kept.
            if (!is_work) unfinished.erase(id), by_board.erase(id);
        }
    }
};

TEST_F(Autosaving, NoFinishedActionIsLostToAKillAtAnyMoment) {
    run().act(slices(2));
    AllowedStates allowed;
    Random random;
    allowed.shown = {state_of(resume().app.scene().board())};
    for (unsigned round = 0; round < 30; ++round) {
        const fs::path log = temp.put("log", "");
        const pid_t child = fork();
        if (child == 0) act_until_killed(config, log, round);
        const std::size_t log_bytes = 1 + random.below(1500);
        while (fs::file_size(log) < log_bytes) {
            ASSERT_EQ(waitpid(child, nullptr, WNOHANG), 0);
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
        std::this_thread::sleep_for(std::chrono::duration<double>(random.between(0.0, 0.01)));
        kill(child, SIGKILL);
        waitpid(child, nullptr, 0);

        allowed.add_log(read_file(log));
        const ProgramRun resumed = resume();
        ASSERT_THAT(resumed.app.notifications(), ::testing::IsEmpty()) << round;
        const std::string state = state_of(resumed.app.scene().board());
        ASSERT_THAT(std::exchange(allowed.shown, {state}), ::testing::Contains(state)) << round;
    }
    for (const auto& [id, states] : allowed.by_board)
        EXPECT_THAT(states, ::testing::Contains(state_of(boards.read({id}).board)));
    EXPECT_GT(allowed.finished_bursts, 100);
    EXPECT_GT(allowed.by_board.size(), 20U);
}

}  // namespace
}  // namespace kerf::test
