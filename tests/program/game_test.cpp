// The game's rules. Each round is recorded, and `kerf replay` must reach the same result.
#include <gmock/gmock.h>
#include "app/session/actions.hpp"
#include "app/session/report.hpp"
#include "helpers/in_app.hpp"
#include "kerf/measure.hpp"
#include "support/file_transaction.hpp"

namespace kerf::test {
namespace {

struct InGame : InApp {
    [[nodiscard]] const GameStatus& status() const { return app.session().game()->status(); }

    // Swipes across each whole fruit, or each bomb, that is near the top of its flight and clear of the other
    // kind.
    void hit_all(bool bombs) {
        const auto is_wanted = [&](const Body& body) {
            return app.session().game()->toss()->is_bomb(body) == bombs;
        };
        for (const Body& body : std::vector(all())) {
            const ViewPoint at = seen(body.motion.pose.position);
            const bool is_clear = std::ranges::none_of(all(), [&](const Body& other) {
                return !is_wanted(other) && glm::distance(seen(other.motion.pose.position), at) < 0.3;
            });
            if (body.born == 0 && is_wanted(body) && body.motion.velocity.y < 0.6 && (is_clear || bombs))
                apply(command::Swipe{{at - ViewPoint(0.03, 0.0), at + ViewPoint(0.03, 0.0)}});
        }
    }

    void play(double seconds) {
        for (int turn = 0; turn < 20.0 * seconds && !status().ended; ++turn) {
            wait(0.05);
            hit_all(false);
        }
    }

    void play_until_a_bomb_and_hit_it() {
        for (int turn = 0; turn < 2000 && !status().hit_bomb; ++turn) {
            play(0.05);
            hit_all(true);
        }
    }

    // Returns the game's part of the report that a replay gives.
    Json replayed() {
        temp.put("round.json", recording_text(app.session().recording_to_save()));
        EXPECT_EQ(temp.kerf("replay round.json --report report.json --force").status, 0);
        const Json report = temp.json("report.json");
        EXPECT_EQ(report["game"], report_of(app.session())["game"]);
        EXPECT_EQ(report["score"], status().points);
        return report["game"];
    }

    void cut_upright_at(double x) { apply(command::Swipe{{{x, -1.0}, {x, 0.2}}}); }

    TempFolder temp;
};

TEST_F(InGame, ThreeMissesEndAClassicRound) {
    apply(command::Game{{GameMode::Classic, 1}});
    wait(12.0);
    const Json game = replayed();
    EXPECT_EQ(game["over"], true);
    EXPECT_EQ(game["lives"], 0);
    EXPECT_EQ(game["missed"], 3);
    EXPECT_TRUE(all().empty()) << "nothing more is thrown";
}

TEST_F(InGame, ABombEndsAClassicRoundWithLivesLeft) {
    apply(command::Game{{GameMode::Classic, 2}});
    play_until_a_bomb_and_hit_it();
    const int points = status().points;
    hit_all(false);
    const Json game = replayed();
    EXPECT_EQ(game["over"], true);
    EXPECT_GT(game["lives"], 0);
    EXPECT_GT(points, 0);
    EXPECT_EQ(status().points, points);
}

TEST_F(InGame, ATimedRoundLastsAMinuteLessFiveSecondsForABomb) {
    apply(command::Game{{GameMode::Timed, 3}});
    play_until_a_bomb_and_hit_it();
    const double played = static_cast<double>(app.scene().step_count) * kStepSeconds;
    EXPECT_NEAR(status().seconds_left.value(), 55.0 - played, 0.02);
    wait(54.0 - played);
    EXPECT_FALSE(status().ended);
    wait(2.0);
    const Json game = replayed();
    EXPECT_EQ(game["over"], true);
    EXPECT_GT(game["missed"], kLives);
}

TEST_F(InGame, AnEndlessRoundHasNoBombsAndSpeedsUp) {
    apply(command::Game{{GameMode::Endless, 4}});
    std::vector<int> missed;
    for (int second = 0; second < 50; ++second) {
        wait(1.0);
        missed.push_back(status().missed);
        EXPECT_TRUE(std::ranges::none_of(all(), [](const Body& body) { return body.asset->name == "bomb"; }));
    }
    EXPECT_GT(missed[49] - missed[39], 2 * (missed[11] - missed[1]));
    EXPECT_GT(missed[49], 50);
    EXPECT_EQ(replayed()["over"], false);
}

TEST_F(InGame, AComboScoresMoreAndSlowsTime) {
    apply(command::Game{{GameMode::Timed, 5}});
    for (int turn = 0; turn < 600 && status().combo < 3; ++turn) play(0.05);
    ASSERT_GE(status().combo, 3);
    EXPECT_GE(status().points, status().fruit + 3);
    const std::uint64_t before = app.scene().step_count;
    wait(0.25);
    EXPECT_LT(app.scene().step_count - before, steps_in(0.06));
    wait(1.5);
    EXPECT_TRUE(std::ranges::any_of(app.scene().juice.stains(), &Stain::is_on_wall));
    EXPECT_GE(replayed()["best_combo"], 3);
}

TEST_F(InGame, HalvesAreScoredByTheirTrueVolumes) {
    apply(command::Game{{GameMode::Halves, 6}});
    wait(0.1);
    const double whole = all().at(0).volume;
    cut_upright_at(0.015);
    double left = 0.0;
    for (const Body& body : all()) left += seen(body.motion.pose.position).x < 0.015 ? body.volume : 0.0;
    cut_upright_at(0.1);
    EXPECT_EQ(app.scene().cuts, 1) << "a second cut is not allowed";
    wait(1.5);
    EXPECT_NEAR(replayed()["shares"][0].get<double>(), left / whole, 1e-5);
    EXPECT_EQ(status().points, std::lround(100.0 - 1000.0 * std::abs(left / whole - 0.5)));
}

TEST_F(InGame, ARoundOfThirdsHasFiveFruitAndTwoCutsForEach) {
    apply(command::Game{{GameMode::Thirds, 7}});
    for (int fruit = 0; fruit < 5; ++fruit) {
        EXPECT_FALSE(status().ended);
        wait(0.1);
        cut_upright_at(-0.06);
        cut_upright_at(0.08);
        wait(4.0);
    }
    const Json game = replayed();
    EXPECT_EQ(app.scene().cuts, 10);
    EXPECT_EQ(game["over"], true);
    EXPECT_EQ(game["shares"].size(), 3U);
}

TEST(Shares, TheWorstOneSetsThePoints) {
    EXPECT_EQ(points_for_shares(std::array{0.5, 0.5}), 100);
    EXPECT_EQ(points_for_shares(std::array{0.47, 0.53}), 70);
    EXPECT_EQ(points_for_shares(std::array{1.0 / 3.0, 0.1, 17.0 / 30.0}), 0);
}

TEST_F(InGame, OnlyABetterRoundOfTheUsersOwnIsStored) {
    const auto stored = [&] {
        BestScores scores;
        scores.load(temp / "");
        return scores.of(GameMode::Endless);
    };
    const auto play_and_leave = [&](double seconds) {
        play(seconds);
        const int points = status().points;
        toggle_game(app, app.best_scores());
        app.update(0.0);
        return points;
    };
    app.best_scores().load(temp / "");
    start_round(app, app.best_scores(), GameMode::Endless);
    const int best = play_and_leave(8.0);
    EXPECT_GT(best, 1);
    EXPECT_EQ(stored(), best);
    start_round(app, app.best_scores(), GameMode::Endless);
    EXPECT_LT(play_and_leave(2.5), best);
    apply(command::Game{{GameMode::Endless, 1}});
    EXPECT_GT(play_and_leave(20.0), best);
    EXPECT_EQ(stored(), best);
}

TEST_F(InGame, ScoresThatCannotBeReadAreNotReplaced) {
    const std::string newer = R"({"version": 2, "endless": 900})";
    temp.put("scores.json", newer);
    EXPECT_THROW(app.best_scores().load(temp / ""), FileError);
    start_round(app, app.best_scores(), GameMode::Endless);
    play(3.0);
    toggle_game(app, app.best_scores());
    app.update(0.0);
    EXPECT_GT(app.best_scores().of(GameMode::Endless), 0);
    EXPECT_EQ(read_file(temp / "scores.json"), newer);
}

TEST_F(InGame, NothingIsCutWhileTheGameIsPaused) {
    apply(command::Game{{GameMode::Endless, 1}});
    wait(1.7);
    toggle_pause(app);
    hit_all(false);
    EXPECT_EQ(status().points, 0);
    toggle_pause(app);
    hit_all(false);
    EXPECT_GT(status().points, 0);
}

TEST_F(InGame, AStrawberryWeighsWhatAStrawberryDoesAndItsTipLiesDown) {
    unsigned seed = 0;
    do {
        apply(command::Game{{GameMode::Halves, ++seed}});
        wait(0.01);
    } while (all().at(0).asset->name != "strawberry");
    const ViewPoint at = seen(all()[0].motion.pose.position);
    drag(at - ViewPoint(0.0, 0.5), at + ViewPoint(0.0, 0.5));
    wait(1.5);
    const std::vector<ShareGame::Scales>& scales = app.session().game()->share()->scales();
    const ModelAsset& fruit = *all()[0].asset;
    EXPECT_NEAR(scales[0].grams + scales[1].grams,
                1000.0 * fruit.density * mass_properties(fruit.shape).volume, 0.01);
    const auto place_in_fruit = [](const Body& body) { return glm::inverse(body.model_to_body)[3].y; };
    const Body& tip = *std::ranges::min_element(all(), {}, place_in_fruit);
    EXPECT_LT(glm::normalize(glm::dvec3(tip.model_to_world()[1])).y, 0.9);
}

}  // namespace
}  // namespace kerf::test
