// The railway, the bowl, the knife, juice, hair, the hints, and the resolution of drafts.
#include <gmock/gmock.h>
#include <kerf/measure.hpp>
#include "app/session/hints.hpp"
#include "content/props/kitchenware.hpp"
#include "helpers/in_app.hpp"
#include "render/draw_list/simplified_mesh.hpp"
#include "render/gl/draft_scale.hpp"

namespace kerf::test {
namespace {

struct InKitchen : InApp {
    [[nodiscard]] std::ptrdiff_t count_in_wagons() const {
        return std::ranges::count_if(all(), [&](const Body& body) {
            return std::ranges::any_of(app.scene().rail.wagons(), [&](const Wagon& wagon) {
                return wagon.holds(body.motion.pose.position);
            });
        });
    }

    // Returns how squarely the piece's cap faces the eye, from -1 to 1.
    [[nodiscard]] double facing_of(const Body& piece) const {
        const Mesh& mesh = piece.shape.mesh();
        const Index corner = std::ranges::find(mesh.triangles, kCapMaterial, &Triangle::material)->corners[0];
        return glm::dot(
            glm::normalize(glm::dmat3(piece.model_to_world()) * glm::dvec3(mesh.vertices[corner].normal)),
            app.scene().camera.axes()[2]);
    }
};

TEST_F(InKitchen, TheWagonsKeepTheirFruitWhetherTheTrainRunsOrJumps) {
    apply(command::OpenScene{kFirstScene});
    wait(0.5);
    ASSERT_EQ(count_in_wagons(), 3);
    apply(command::SetT{0.6});
    EXPECT_EQ(count_in_wagons(), 3);
    RailSettings settings = app.scene().rail.settings();
    settings.playing = true;
    apply(command::SetRail{settings});
    wait(12.5);
    EXPECT_EQ(count_in_wagons(), 3);
}

TEST_F(InKitchen, AFruitStaysInTheBowl) {
    apply(command::Bowl{{0.6, 0.0}});
    apply(command::Spawn{"orange", {.at = glm::dvec2(0.65, 0.02), .lift = 0.1}});
    wait(3.0);
    EXPECT_LT(glm::distance(all()[0].motion.pose.position, {0.6, 0.048, 0.0}), 0.05);
    EXPECT_GT(all()[0].world_bounds().low.y, 0.004) << "the bowl's floor lies above the counter";
}

TEST_F(InKitchen, ACutAtAnyAngleOpensToShowAFace) {
    for (const double degrees : {0.0, 25.0, 50.0, 90.0, 140.0}) {
        apply(command::Show{"orange"});
        const ViewPoint along(std::cos(glm::radians(degrees)), std::sin(glm::radians(degrees)));
        drag(-along, along);
        EXPECT_TRUE(app.scene().knife.knife_at(static_cast<double>(app.scene().step_count)));
        wait(2.5);
        ASSERT_EQ(all().size(), 2U);
        // A half ends with its face up, but it rests on a facet of its hull, which may tip it by 12 degrees.
        EXPECT_GT(std::max(facing_of(all()[0]), facing_of(all()[1])),
                  std::sin(glm::radians(app.scene().camera.pitch - 12.0)))
            << degrees;
        EXPECT_GT(glm::distance(all()[0].motion.pose.position, all()[1].motion.pose.position), 0.06)
            << degrees;
        EXPECT_FALSE(app.scene().knife.knife_at(static_cast<double>(app.scene().step_count)));
    }
}

TEST_F(InKitchen, JuiceLandsOnFruitAndOnTheBoard) {
    apply(command::OpenScene{kFirstScene});
    drag({0.05, 0.5}, {-0.05, -0.1});
    const std::size_t drops = app.scene().juice.drops().size();
    wait(1.5);
    EXPECT_TRUE(app.scene().juice.drops().empty());
    EXPECT_FALSE(app.scene().juice.beads().empty());
    EXPECT_GT(app.scene().juice.stains().size(), 10U);
    EXPECT_LT(app.scene().juice.stains().size() + app.scene().juice.beads().size(), drops)
        << "some have merged";
}

TEST(Stains, PoolsAddUpTheirAreasAndDripsRunDownTheWall) {
    std::deque<Stain> stains;
    add_stain({{0.0, 0.0, 0.0}, {}, 0.003, {}}, stains);
    add_stain({{0.001, 0.0, 0.0}, {}, 0.004, {}}, stains);
    add_stain({{0.0, 0.5, -0.5}, {}, 0.01, {}, true}, stains);
    age_stains(1.0, false, stains);
    ASSERT_EQ(stains.size(), 2U);
    EXPECT_NEAR(stains[0].radius, 0.005, 1e-9);
    EXPECT_EQ(stains[0].run, 0.0);
    EXPECT_GT(stains[1].run, 0.02);
}

TEST_F(InKitchen, HairsStayWhereTheyWereWhenTheFruitIsCut) {
    apply(command::Show{"coconut"});
    const auto hair_of = [](const Body& body) {
        return grow_strands(body.shape.mesh(), 0, body.asset->materials.skin[0].strands);
    };
    const Mesh whole = hair_of(all()[0]);
    drag({0.1, 1.0}, {-0.1, -1.0});
    ASSERT_EQ(all().size(), 2U);
    const Mesh half = hair_of(all()[0]);
    EXPECT_GT(whole.triangles.size(), 5000U);
    EXPECT_NEAR(static_cast<double>(half.triangles.size() + hair_of(all()[1]).triangles.size()),
                static_cast<double>(whole.triangles.size()), 30.0);
    for (std::size_t k = 0; k < half.vertices.size(); k += 97) {
        EXPECT_TRUE(std::ranges::any_of(whole.vertices, [&](const Vertex& vertex) {
            return glm::distance(vertex.position, half.vertices[k].position) < 1e-4F;
        }));
    }
}

TEST_F(InKitchen, LeavesAreCutLikeTheRestAndStayOnTheirFruit) {
    apply(command::Show{"pineapple"});
    const double volume = all()[0].volume;
    apply(command::Swipe{{{-1.0, -0.3}, {1.0, -0.3}}});
    EXPECT_EQ(all().size(), 2U);
    apply(command::Swipe{{{0.01, -1.0}, {0.02, 1.0}}});
    double sum = 0.0;
    for (const Body& body : all()) {
        EXPECT_EQ(count_edges(body.shape.mesh()).open, 0U);
        sum += body.volume;
    }
    EXPECT_NEAR(sum / volume, 1.0, 1e-3);
}

TEST_F(InKitchen, HintsComeOneAtATimeAndWaitToBeFollowed) {
    using ::testing::HasSubstr;
    apply(command::Show{"orange"});
    drag({-1.0, 0.95}, {1.0, 0.95});
    follow_hints(app);
    EXPECT_THAT(next_hint(app), HasSubstr("slice it")) << "that swipe missed";
    drag({-1.0, 0.0}, {1.0, 0.0});
    follow_hints(app);
    EXPECT_THAT(next_hint(app), HasSubstr("wheel"));
    for (int k = 0; k < 4; ++k) dismiss_hint(app);
    EXPECT_EQ(next_hint(app), nullptr);
}

TEST_F(InKitchen, ASimplifiedHalfIsStillClosed) {
    apply(command::Show{"watermelon"});
    drag({0.1, 1.0}, {-0.1, -1.0});
    const Mesh& half = all()[0].shape.mesh();
    const Mesh coarse = simplified(half, 0.002F);
    EXPECT_LT(2 * coarse.triangles.size(), half.triangles.size());
    EXPECT_EQ(count_edges(coarse).open, 0U);
}

TEST(DraftScale, FallsOnASlowMachineButNotForOneStall) {
    DraftScale scale(true);
    for (int k = 0; k < 20; ++k) scale.measure(k == 7 ? 900.0 : 40.0);
    EXPECT_EQ(scale.fraction(), 1.0F);
    for (int k = 0; k < 100; ++k) scale.measure(80.0);
    EXPECT_EQ(scale.fraction(), 0.6F);
    for (int k = 0; k < 20; ++k) scale.measure(20.0);
    EXPECT_EQ(scale.fraction(), 1.0F);
}

TEST(DraftScale, ReturnsToFullQualityAfterASlowSpell) {
    DraftScale scale(false);
    for (int k = 0; k < 20; ++k) scale.measure(k == 7 ? 900.0 : 40.0);
    EXPECT_FALSE(scale.uses_drafts());
    for (int k = 0; k < 30; ++k) scale.measure(1000.0);
    EXPECT_TRUE(scale.uses_drafts());
    EXPECT_LT(scale.fraction(), 1.0F);
    for (int k = 0; k < 60; ++k) scale.measure(10.0);
    EXPECT_FALSE(scale.uses_drafts());
    EXPECT_EQ(scale.fraction(), 1.0F);
}

TEST(DraftScale, SeldomTriesFullQualityWhereOnlyDraftsAreQuick) {
    DraftScale scale(false);
    int slow_frames = 0;
    for (int k = 0; k < 10'000; ++k) {
        slow_frames += scale.uses_drafts() ? 0 : 1;
        scale.measure(scale.uses_drafts() ? 16.0 : 80.0);
    }
    EXPECT_LT(slow_frames, 50);
}

TEST_F(InKitchen, HintsAndTheOfferToContinueDoNotOutliveTheirUse) {
    apply(command::Show{"watermelon"});
    app.ui_state().offered_board.emplace();
    drag({0.2, -1.0}, {0.2, 1.0});
    drag({-0.2, -1.0}, {-0.2, 1.0});
    EXPECT_FALSE(app.ui_state().offered_board);
    apply(command::Look{app.scene().camera});
    follow_hints(app);
    const std::string hint = next_hint(app);
    EXPECT_EQ(hint.find("slider"), std::string::npos) << "there is no rail in sight";
    for (int k = 0; k < 9; ++k) drag({0.1 * k - 0.5, -1.0}, {0.1 * k - 0.5, 1.0});
    follow_hints(app);
    EXPECT_NE(next_hint(app), hint);
}

}  // namespace
}  // namespace kerf::test
