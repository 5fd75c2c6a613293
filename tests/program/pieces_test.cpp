// The limit on pieces, and how thousands of sleeping pieces are stepped and drawn.
#include <gmock/gmock.h>

#include <limits>
#include <numeric>
#include <tuple>

#include "app/window/window.hpp"
#include "helpers/error_of.hpp"
#include "helpers/in_app.hpp"
#include "helpers/in_window.hpp"
#include "helpers/many_pieces.hpp"
#include "render/gl/renderer.hpp"
#include "simulation/scene/scraps.hpp"

namespace kerf::test {
namespace {

using ::testing::HasSubstr;

double mass_of_all(std::span<const Body> bodies) {
    return std::accumulate(bodies.begin(), bodies.end(), 0.0,
                           [](double sum, const Body& body) { return sum + body.mass; });
}

std::vector<Index> ids_of_all(std::span<const Body> bodies) {
    std::vector<Index> ids;
    for (const Body& body : bodies) ids.push_back(body.id);
    return ids;
}

struct PieceLimit : InApp {
    // Shows a cube, and dices others beside it until there is room for only `room` more bodies.
    void fill_up(std::size_t room) {
        apply(command::Show{"cube"});
        for (const auto& [x, into, count] : {std::tuple(-0.3, Dicing::Cubes, 17), {0.3, Dicing::Grid, 9}}) {
            apply(command::Spawn{"cube", {glm::dvec2(x, 0.0)}});
            apply(command::Dice{seen({x, 0.07, 0.0}), into, count});
        }
        ASSERT_EQ(all().size(), 4995U);
        for (double x = 1.0; all().size() + room < kMaxBodies; x += 0.2)
            apply(command::Spawn{"cube", {glm::dvec2(x, 1.0)}});
    }

    [[nodiscard]] const std::optional<OfferedScraps>& offer() { return app.ui_state().offered_scraps; }
    [[nodiscard]] std::string message() const { return app.notifications().back().text; }
};

TEST_F(PieceLimit, AMelonDicedIntoCubesKeepsAllOfItsWeightAndHonoursTheCount) {
    std::vector<std::size_t> counts;
    for (const int across : {12, 20}) {
        apply(command::Show{"watermelon"});
        const double whole = all().front().mass;
        apply(command::Dice{.dicing = Dicing::Cubes, .count = across});
        wait(0.02);
        EXPECT_NEAR(mass_of_all(all()) / whole, 1.0, 1e-4) << across;
        counts.push_back(all().size());
    }
    EXPECT_GT(counts[0], 400U);
    EXPECT_GT(counts[1], 3000U);
}

TEST_F(PieceLimit, ACountThatCanNeverFitIsRefusedWithoutAnOffer) {
    apply(command::Show{"watermelon"});
    EXPECT_FALSE(app.submit(command::Dice{.dicing = Dicing::Cubes, .count = 64}));
    EXPECT_THAT(message(), HasSubstr("more than 5000 pieces"));
    EXPECT_THAT(message(), HasSubstr("lower count"));
    EXPECT_EQ(all().size(), 1U);
    EXPECT_FALSE(offer());
}

TEST_F(PieceLimit, EveryWayToAddBodiesIsRefusedWholeAndFitsOnceTheScrapsAreCleared) {
    const glm::dvec3 down(0.0, -1.0, 0.0);
    const Stroke line{.points = {{0.01, 1.0, -0.1}, {0.01, 1.0, 0.1}}, .along = down};
    const Stroke outline{
        .points = {{-0.02, 1.0, -0.02}, {0.02, 1.0, -0.02}, {0.0, 1.0, 0.02}}, .along = down, .closed = true};
    fill_up(0);
    for (const Command& command : std::vector<Command>{
             command::Swipe{{{-0.2, 0.0}, {0.2, 0.0}}}, command::Dice{.dicing = Dicing::Cubes, .count = 10},
             command::Carve{line}, command::Carve{outline}, command::Smash{}, command::Spawn{"apple"}}) {
        SCOPED_TRACE(command.index());
        const std::vector<Index> before = ids_of_all(all());
        ASSERT_FALSE(app.submit(command));
        EXPECT_THAT(message(), HasSubstr("Clear the scraps"));
        EXPECT_EQ(ids_of_all(all()), before);
        EXPECT_EQ(app.scene().cuts, 2);
        EXPECT_EQ(app.session().history().next_undo(), Edit::Add);
        ASSERT_TRUE(offer());
        apply(command::ClearScraps{static_cast<unsigned>(offer()->count)});
        const std::size_t cleared = all().size();
        EXPECT_TRUE(app.submit(command));
        EXPECT_GT(all().size(), cleared);
        for (int k = 0; k < 2; ++k) apply(command::Undo{});
    }
}

TEST_F(PieceLimit, ASwipeThroughTwoBodiesCutsNeitherIfOnlyOneFits) {
    fill_up(2);
    apply(command::Spawn{"cube", {glm::dvec2(0.0, -0.15)}});
    const std::vector<Index> before = ids_of_all(all());
    EXPECT_FALSE(app.submit(command::Swipe{{seen({0.0, 0.07, 0.05}), seen({0.0, 0.12, -0.15})}}));
    EXPECT_EQ(ids_of_all(all()), before);
    EXPECT_TRUE(app.submit(command::Dice{.count = 2}));
    EXPECT_EQ(all().size(), kMaxBodies);
}

TEST_F(PieceLimit, ClearingTakesTheLightestTenthOfTheCutPiecesAndCanBeUndone) {
    apply(command::Show{"orange"});
    apply(command::Dice{.dicing = Dicing::Cubes, .count = 5});
    const std::vector<Body> pieces = all();
    apply(command::Spawn{"cube", {.at = glm::dvec2(0.3, 0.0), .scale = glm::dvec3(0.01)}});
    const double before = mass_of_all(all());
    const std::size_t tenth = (pieces.size() + 9) / 10;
    const Scraps scraps = find_scraps(all(), tenth);
    apply(command::ClearScraps{});
    EXPECT_EQ(all().size(), pieces.size() + 1 - tenth);
    EXPECT_NEAR(1.0 - mass_of_all(all()) / before, scraps.weight_share, 1e-12);
    const double lightest_kept =
        std::ranges::min(std::span(all()).first(all().size() - 1), {}, &Body::mass).mass;
    for (const Body& piece : pieces)
        EXPECT_TRUE(app.scene().bodies.find(piece.id) != nullptr || piece.mass <= lightest_kept);

    apply(command::ClearScraps{kMaxBodies});
    ASSERT_EQ(all().size(), 1U);
    EXPECT_EQ(all().front().asset->name, "cube");
    apply(command::ClearScraps{});  // This finds nothing, so it is no step of the history.
    for (int k = 0; k < 2; ++k) apply(command::Undo{});
    EXPECT_EQ(mass_of_all(all()), before);
}

struct ScrapsPanel : InWindow {};

TEST_F(ScrapsPanel, OffersToClearAfterARefusedCutAndDoesWhatIsChosen) {
    temp.put("full.json", R"({"version": 1, "commands": [{"do": "show", "model": "cube"},
        {"do": "time", "paused": true}, {"do": "dice", "into": "cubes", "count": 17}]})");
    const std::string refused = "drag 340 150 940 570; frame; frame; ";
    const Json offered = drive("full.json", refused);
    ASSERT_EQ(offered["bodies"].size(), 17U * 17U * 17U);
    EXPECT_EQ(drive("full.json", refused + "click" + at(offered, "keep_scraps"))["bodies"].size(),
              offered["bodies"].size());
    EXPECT_LE(drive("full.json", refused + "click" + at(offered, "clear_scraps"))["bodies"].size(),
              offered["bodies"].size() * 9 / 10);
}

struct Sleepers : ::testing::Test {
    [[nodiscard]] Board board_of(std::vector<Body> bodies) {
        Board board = Scene(models).board();
        board.bodies = std::move(bodies);
        return board;
    }
    [[nodiscard]] Body small_cube(const glm::dvec2& at, double lift, bool asleep) {
        Body cube = place_body(models.get("cube"), {at, std::nullopt, glm::dvec3(0.2), lift}, {});
        cube.motion.asleep = asleep;
        return cube;
    }
    static void run(Scene& scene, double seconds) {
        for (int step = 0; step < seconds / kStepSeconds; ++step) scene.step();
    }

    ModelCache models{built_assets()};
};

TEST_F(Sleepers, ABodyThatFallsOverTheEdgeOrTurnsNanComesBack) {
    Scene scene(models, board_of({small_cube({6.1, 0.0}, 0.0, false), small_cube({0.0, 0.0}, 0.1, false)}));
    scene.bodies.world().set_velocity(2, glm::dvec3(std::numeric_limits<double>::quiet_NaN()),
                                      glm::dvec3(0.0));
    run(scene, 3.0);
    ASSERT_EQ(scene.bodies.all().size(), 2U);
    for (const Body& body : scene.bodies.all()) {
        EXPECT_TRUE(body.motion.asleep);
        EXPECT_NEAR(body.world_bounds().low.y, kBoardTop, 0.001);
    }
}

TEST_F(Sleepers, CrumbsSmallerThanTheCollisionMarginComeToRest) {
    std::vector<Body> crumbs;
    for (int k = 0; k < 20; ++k) {
        const glm::dvec3 scale = 0.001 * glm::dvec3(1.0 + k, 0.5, 2.0);
        crumbs.push_back(place_body(models.get("cube"),
                                    {glm::dvec2(0.01 * k, 0.0), glm::dvec3(17.0 * k), scale, 0.05}, {}));
    }
    Scene scene(models, board_of(crumbs));
    run(scene, 6.0);
    for (const Body& crumb : scene.bodies.all()) EXPECT_TRUE(crumb.motion.asleep) << crumb.id;
}

TEST_F(Sleepers, AStepVisitsOnlyTheBodyThatIsAwake) {
    Scene scene(models, board_of(laid_out(sleeping_cubes(models.get("cube"), 5), 3000, 60, 0.021)));
    ASSERT_EQ(scene.bodies.all().size(), 3000U);
    EXPECT_THAT(scene.bodies.world().step(), ::testing::IsEmpty());
    const Index falling = scene.bodies.add(small_cube({0.0, 0.0}, 1.0, false));
    EXPECT_THAT(scene.bodies.world().step(), ::testing::ElementsAre(falling));
}

TEST_F(Sleepers, ARestoredStackFallsWhenItsFootIsRemovedOrMoved) {
    for (const bool is_removed : {true, false}) {
        Scene scene(models, board_of({small_cube({0, 0}, 0.0, true), small_cube({0, 0}, 0.02, true),
                                      small_cube({0, 0}, 0.04, true)}));
        run(scene, 0.1);
        if (is_removed) scene.bodies.remove(1);
        if (!is_removed)
            scene.bodies.move(1, {{0.2, 0.035, 0.0}, scene.bodies.find(1)->motion.pose.rotation});
        run(scene, 2.0);
        EXPECT_NEAR(scene.bodies.find(2)->world_bounds().low.y, 0.025, 0.001) << is_removed;
        EXPECT_NEAR(scene.bodies.find(3)->world_bounds().low.y, 0.045, 0.001) << is_removed;
    }
}

TEST_F(Sleepers, ABodyThatWakesInAStackStillHasItsContacts) {
    Scene scene(models, board_of({small_cube({0, 0}, 0.0, false), small_cube({0.004, 0}, 0.02, false)}));
    run(scene, 2.0);
    ASSERT_TRUE(scene.bodies.find(2)->motion.asleep);
    scene.bodies.world().set_velocity(2, glm::dvec3(0.0), glm::dvec3(0.0));
    // A step finds only one new contact for each pair, so without the old ones the cube would tip over that.
    for (int step = 0; step < 4; ++step) {
        scene.step();
        EXPECT_LT(glm::length(scene.bodies.find(2)->motion.angular_velocity), 0.1) << step;
    }
}

TEST_F(Sleepers, AHeapThatIsHitMovesAlikeInEveryRun) {
    Board board = board_of(sleeping_cubes(models.get("cube"), 4));
    board.bodies.push_back(place_body(models.get("apple"), {.at = glm::dvec2(0.03, 0.0), .lift = 0.4}, {}));
    // The scenes take turns, so their bodies lie at differently ordered addresses.
    Scene first(models, board);
    Scene second(models, board);
    for (int step = 0; step < 600; ++step) {
        first.step();
        second.step();
    }
    int moved = 0;
    for (std::size_t k = 0; k < board.bodies.size(); ++k) {
        const glm::dvec3& position = first.bodies.all()[k].motion.pose.position;
        EXPECT_EQ(position, second.bodies.all()[k].motion.pose.position);
        moved += glm::distance(position, board.bodies[k].motion.pose.position) > 0.005 ? 1 : 0;
    }
    EXPECT_GT(moved, 5);
}

std::vector<std::shared_ptr<const Mesh>> merged_meshes_of(const DrawList& list) {
    std::vector<std::shared_ptr<const Mesh>> meshes;
    for (const DrawItem& item : list.items) {
        if (item.is_merged) meshes.push_back(item.mesh);
    }
    return meshes;
}

TEST_F(Sleepers, ThousandsTakeFewDrawItemsAndOneThatWakesRebuildsOneBatch) {
    Scene scene(models, board_of(laid_out(sleeping_cubes(models.get("cube"), 5), 3000, 60, 0.03)));
    DrawListBuilder build;
    const DrawList before = build(scene, nullptr, 1.0, false);
    EXPECT_LT(before.items.size(), 60U);
    EXPECT_GE(before.shadows.size(), 3000U);
    EXPECT_TRUE(build(scene, nullptr, 1.0, false) == before);

    scene.bodies.world().set_velocity(1000, {0.0, 1.0, 0.0}, glm::dvec3(0.0));
    scene.step();
    const DrawList after = build(scene, nullptr, 1.0, false);
    EXPECT_EQ(after.items.size(), before.items.size() + 1);
    const auto is_new = [old = merged_meshes_of(before)](const auto& mesh) {
        return std::ranges::count(old, mesh) == 0;
    };
    EXPECT_EQ(std::ranges::count_if(merged_meshes_of(after), is_new), 1);
}

TEST_F(Sleepers, ThePiecesUnderTheBladeShowItsLine) {
    Scene scene(models, board_of(sleeping_cubes(models.get("cube"), 4)));
    DrawListBuilder build;
    EXPECT_EQ(merged_meshes_of(build(scene, nullptr, 1.0, false)).size(), 1U);
    const ViewPoint middle = scene.camera.project({0.0, 0.07, 0.0}).value();
    scene.aim = SwipeEnds{middle - ViewPoint(0.5, 0.0), middle + ViewPoint(0.5, 0.0)};
    const auto lined =
        std::ranges::count_if(build(scene, nullptr, 1.0, false).items, &DrawItem::shows_cut_plane);
    EXPECT_GE(lined, 16);
    EXPECT_LT(lined, 64);
}

struct SleeperPictures : Sleepers {
    static constexpr glm::ivec2 kPictureSize{320, 240};
    static constexpr int kFewPixels = 77;  // That is one in a thousand.

    [[nodiscard]] DrawList list_of(const Board& board) {
        return build(Scene(models, board), nullptr, 1.0, false);
    }
    [[nodiscard]] Image picture_of(const DrawList& list, bool is_draft) {
        const RenderTarget target(kPictureSize, 0);
        passes.render(list, target, {}, is_draft);
        return target.read();
    }
    [[nodiscard]] static int differing_pixels(const Image& a, const Image& b) {
        int count = 0;
        for (std::size_t p = 0; p < a.pixels.size(); ++p)
            count += glm::distance(glm::vec4(a.pixels[p]), glm::vec4(b.pixels[p])) > 6.0F ? 1 : 0;
        return count;
    }

    Window window{kPictureSize, Display::None};
    RenderPasses passes{built_assets().data() / "shaders", false};
    DrawListBuilder build;
};

TEST_F(SleeperPictures, AreTheSameBatchedAsOneByOne) {
    for (const char* name : {"watermelon", "kiwi", "gingerbread"}) {
        std::vector<Body> pieces = sleeping_cubes(models.get(name), 12);
        const double spacing = 2.0 * std::ranges::max(pieces, {}, &Body::mass).collider_radius;
        // Each piece is turned in its own way, so that wrong normals or tangents would show.
        for (std::size_t k = 0; k < pieces.size(); ++k)
            pieces[k].motion.pose.rotation = glm::dquat(glm::dvec3(0.7, 1.3, 0.4) * static_cast<double>(k));
        Board board = board_of(laid_out(pieces, 300, 20, spacing));
        board.camera = board.camera.framing(board.bodies[150].motion.pose.position, 6.0 * spacing, 1.0);
        const DrawList batched = list_of(board);
        for (Body& body : board.bodies) body.motion.asleep = false;
        const DrawList single = list_of(board);
        ASSERT_LT(batched.items.size() + 50, single.items.size()) << name;
        EXPECT_LT(differing_pixels(picture_of(batched, false), picture_of(single, false)), kFewPixels)
            << name;
    }
}

// A draft from the cached layer should equal one in which each item is drawn afresh.
TEST_F(SleeperPictures, TheCachedLayerFollowsWhatMovesTheCameraAndTheHeap) {
    Board board = board_of(sleeping_cubes(models.get("cube"), 10));
    board.camera = board.camera.framing({0.0, 0.07, 0.0}, 0.12, 1.0);
    board.bodies.push_back(small_cube({0.1, 0.1}, 0.0, false));
    const std::vector<std::function<void()>> changes{
        [] {},
        [&] { board.bodies.back().previous.position.x = board.bodies.back().motion.pose.position.x += 0.02; },
        [&] { board.bodies.back().previous.position.x = board.bodies.back().motion.pose.position.x -= 0.04; },
        [&] {
            board.camera = board.camera.orbited({0.1, 0.0});
        },
        [&] { board.bodies.erase(board.bodies.begin(), board.bodies.begin() + 100); }};
    RenderPasses afresh{built_assets().data() / "shaders", false};
    Image before(kPictureSize.x, kPictureSize.y);
    for (const std::function<void()>& change : changes) {
        change();
        const DrawList list = list_of(board);
        ASSERT_TRUE(SleeperLayer::is_worthwhile(list));
        const Image draft = picture_of(list, true);
        DrawList unmerged = list;
        for (DrawItem& item : unmerged.items) item.is_merged = false;
        const RenderTarget target(kPictureSize, 0);
        afresh.render(unmerged, target, {}, true);
        EXPECT_LT(differing_pixels(draft, target.read()), kFewPixels);
        EXPECT_GT(differing_pixels(draft, std::exchange(before, draft)), kFewPixels);
    }
}

TEST_F(SleeperPictures, TheLayerIsNotDrawnAgainWhileOnlyAnotherBodyMoves) {
    Scene scene(models, board_of(sleeping_cubes(models.get("cube"), 10)));
    scene.bodies.add(small_cube({0.2, 0.0}, 1.0, false));
    SleeperLayer layer(kPictureSize, 64);
    std::vector<bool> redrawn;
    for (int frame = 0; frame < 4; ++frame) {
        scene.step();
        redrawn.push_back(layer.update(build(scene, nullptr, 1.0, false)));
    }
    EXPECT_THAT(redrawn, ::testing::ElementsAre(true, true, false, false));
    EXPECT_EQ(layer.moving_items().size(), 1U);
}

}  // namespace
}  // namespace kerf::test
