// Scooping, biting and carving to a depth; stones, pips, arils and water; the salad; and the knife's manners.
#include <gmock/gmock.h>
#include "content/props/board.hpp"
#include "content/props/kitchenware.hpp"
#include "helpers/error_of.hpp"
#include "helpers/in_cooking.hpp"
#include "library/geometry/mesh_query.hpp"
#include "simulation/scene/ray_cast.hpp"
#include "simulation/scene/seeds.hpp"

namespace kerf::test {
namespace {

using ::testing::HasSubstr;

std::vector<ViewPoint> circle(const ViewPoint& centre, double radius) {
    std::vector<ViewPoint> points;
    for (int k = 0; k <= 24; ++k)
        points.push_back(centre + radius * ViewPoint(std::cos(0.2618 * k), std::sin(0.2618 * k)));
    return points;
}

std::size_t bared_in(const Body& body) {
    return body.seeds ? body.seeds->bared.size() : 0;
}

TEST_F(Cooking, AScoopHollowsAHalfAndSparesItsRind) {
    show_halves("watermelon", {0, 0, 90});
    const Body half = *std::ranges::min_element(all(), {}, [](const Body& body) {
        return std::hypot(body.motion.pose.position.x, body.motion.pose.position.z);
    });
    const double skin = skin_share(half) * mass_properties(half.shape).area;
    apply(command::Look{{half.motion.pose.position, 0.0, 89.0, 0.7}});
    app.ui_state().scoop_millimetres = 70;
    std::vector<ViewPoint> scribble{{0.0, 0.0}};
    for (int k = 0; k < 12; ++k) scribble.emplace_back(k % 2 == 0 ? 0.8 : -0.8, 0.2 * (k % 3 - 1));
    stroke(Tool::Scoop, scribble);
    const Body& shell = *std::ranges::find_if(
        all(), [&](const Body& body) { return body.born > half.born && body.volume > 0.2 * half.volume; });
    EXPECT_LT(shell.volume, 0.65 * half.volume);
    EXPECT_NEAR(skin_share(shell) * mass_properties(shell.shape).area, skin, 1e-4 * skin);
    expect_closed_and_conserved();
    const double rim = shell.world_bounds().high.y;
    apply(command::Spawn{
        "strawberry",
        {.at = glm::dvec2(shell.motion.pose.position.x, shell.motion.pose.position.z), .lift = 0.15}});
    wait(2.0);
    EXPECT_LT(all().back().motion.pose.position.y, rim - 0.01) << "it lies in the hollow";
}

TEST_F(Cooking, ABiteLeavesTheMarksOfTeeth) {
    show("apple");
    stroke(Tool::Bite, {{0.0, 0.0}});
    ASSERT_EQ(all().size(), 2U);
    const auto depth_at = [&](int k) {
        return hit_body(app.scene().camera.ray({0.004 * k, 0.08}), {&largest(), 1}).value().distance;
    };
    int ridges = 0;
    for (int k = -45; k < 45; ++k) ridges += depth_at(k) < std::min(depth_at(k - 1), depth_at(k + 1)) ? 1 : 0;
    EXPECT_GE(ridges, 4);
    expect_closed_and_conserved();
}

TEST_F(Cooking, AFaceIsCarvedInOneSideOfAMelonThatHoldsStill) {
    show("watermelon");
    const glm::dmat4 before = all()[0].model_to_world();
    const Ray eye = app.scene().camera.ray({-0.2, 0.15});
    const Ray from_behind{eye.at(3.0), -eye.direction};
    const auto distance = [&](const Ray& ray) { return hit_body(ray, {&largest(), 1}).value().distance; };
    const glm::dvec2 distances(distance(eye), distance(from_behind));
    app.ui_state().depth_millimetres = 20;
    stroke(Tool::Knife, circle({-0.2, 0.15}, 0.08), 1.0);
    stroke(Tool::Cutter, {{0.2, 0.3}}, 1.0);
    stroke(Tool::Knife, {{-0.3, -0.1}, {0.0, -0.2}, {0.3, -0.1}}, 2.0);
    EXPECT_EQ(all().size(), 4U);
    EXPECT_NEAR(distance(eye) - distances.x, 0.02, 0.002);
    EXPECT_NEAR(distance(from_behind), distances.y, 1e-6);
    EXPECT_LT(glm::distance(largest().model_to_world() * glm::dvec4(0.1, 0.1, 0.1, 1),
                            before * glm::dvec4(0.1, 0.1, 0.1, 1)),
              1e-6);
    expect_closed_and_conserved();
}

TEST_F(Cooking, ACutThatHasNotComeOpenIsMarkedByALine) {
    show("watermelon");
    EXPECT_TRUE(app.page(1.0).draw_list.guides.empty());
    stroke(Tool::Cutter, {{0.0, 0.35}});
    EXPECT_GT(app.page(1.0).draw_list.guides.size(), 20U);
}

TEST_F(Cooking, APlugComesOutWithoutItsMelon) {
    show("watermelon");
    stroke(Tool::Knife, circle({0.0, 0.1}, 0.15));
    ASSERT_EQ(all().size(), 2U);
    const glm::dvec3 before = largest().motion.pose.position;
    press_and_move(Tool::Grab, {{0.0, 0.1}, {1.3, 0.0}});
    wait(1.0);
    EXPECT_LT(glm::distance(largest().motion.pose.position, before), 0.005);
    EXPECT_GT(seen_of(*std::ranges::min_element(all(), {}, &Body::volume)).x, 1.0);
}

TEST_F(Cooking, TheKnifeCutsWhileTheCameraIsInTheMidstOfAShape) {
    apply(command::Spawn{"doughnut", {glm::dvec2(0.0), std::nullopt, glm::dvec3(6.0)}});
    whole = total_volume();
    const glm::dvec3 middle = all()[0].motion.pose.position;
    apply(command::Look{{middle - glm::dvec3(0.0, 0.0, 0.05), 0.0, 1.0, 0.05}});
    stroke(Tool::Knife, {{0.0, -0.5}, {0.1, 0.0}, {0.0, 0.5}}, 0.1);
    EXPECT_EQ(app.scene().cuts, 1);
    EXPECT_LT(total_volume(), whole);
    EXPECT_EQ(count_edges(largest().shape.mesh()).open, 0U);
}

TEST_F(Cooking, AStoneStandsOutOfOneHalfAndGrabPullsItOut) {
    for (const char* fruit : {"avocado", "peach"}) {
        SCOPED_TRACE(fruit);
        show_halves(fruit, {0, 0, 90});
        ASSERT_EQ(all().size(), 2U);
        ASSERT_EQ(bared_in(all()[0]) + bared_in(all()[1]), 1U);
        const Body host = *std::ranges::max_element(all(), {}, bared_in);
        const glm::vec3 centre = bounds_of(host.seeds->bared_mesh).centre();
        for (const Body& half : all())
            EXPECT_EQ(encloses_each(half.shape.mesh(), std::array{centre + glm::vec3(0.005F, 0, 0),
                                                                  centre - glm::vec3(0.005F, 0, 0)}),
                      std::vector<bool>(2));
        stroke(Tool::Grab, {seen(host.model_to_world() * glm::dvec4(centre, 1.0)), {0.0, -0.8}});
        ASSERT_EQ(all().size(), 3U);
        EXPECT_TRUE(is_loose_seed(all()[2]));
        EXPECT_EQ(bared_in(all()[0]) + bared_in(all()[1]), 0U);
        expect_closed_and_conserved();
        undo(app);
        open(temp.put("halves.kerf", board_bytes(app.session().board_to_save().value())).string());
        EXPECT_EQ(bared_in(all().at(0)) + bared_in(all().at(1)), 1U);
        while (!all().empty()) undo(app);
    }
}

TEST_F(Cooking, AnAppleHasChambersWithPips) {
    show_halves("apple");
    EXPECT_EQ(bared_in(all().at(0)) + bared_in(all().at(1)) + all().size() - 2, 5U);
    EXPECT_LT(whole, mass_properties(all()[0].asset->shape).volume - 1e-6) << "the chambers hold air";
    expect_closed_and_conserved();
}

TEST_F(Cooking, ArilsStandOutOfACutAndSpillFromASmash) {
    show_halves("pomegranate");
    EXPECT_GT(std::min(bared_in(all().at(0)), bared_in(all().at(1))), 15U);
    expect_closed_and_conserved();
    show("pomegranate");
    stroke(Tool::Smash, {{0.0, 0.0}}, 0.1);
    EXPECT_GT(std::ranges::count_if(all(), is_loose_seed), 60);
    expect_closed_and_conserved();
}

TEST_F(Cooking, ACoconutHoldsItsWaterUntilItIsTipped) {
    const auto surfaces = [&] { return app.scene().water.surfaces(app.scene().bodies, 1.0); };
    show_halves("coconut");
    ASSERT_EQ(surfaces().size(), 1U);
    open(temp.put("half.kerf", board_bytes(app.session().board_to_save().value())).string());
    ASSERT_EQ(surfaces().size(), 1U);
    EXPECT_NEAR(glm::normalize(glm::cross(glm::dvec3(surfaces()[0][2]), glm::dvec3(surfaces()[0][0]))).y, 1.0,
                1e-9);
    const ViewPoint at = seen(surfaces()[0][3]);
    stroke(Tool::Slice, {at - ViewPoint(0.0, 0.5), at + ViewPoint(0.0, 0.5)});
    for (const Body& body : all()) EXPECT_LT(body.water, 0.2);
}

TEST_F(Cooking, ARecipeWithImpossiblePartsIsRefusedByName) {
    const auto error_with = [&](const std::string& more) {
        const fs::path file = temp.put("plum.json", R"({"version": 2, "outline": [[0, -20], [20, 0], [0, 20]],
            "skin": [{"color": "#44aa22"}], "flesh": [{"color": "#88cc44"}], )" +
                                                        more + "}");
        return error_of([&] { static_cast<void>(load_model_asset(file.string(), built_assets())); });
    };
    const std::string seeds = R"("seeds": {"skin": [{"color": "#442200"}], )";
    EXPECT_THAT(error_with(seeds + R"("outline": [[0, -30], [9, 0], [0, 9]]})"), HasSubstr("reach out"));
    EXPECT_THAT(error_with(seeds + R"("outline": [[0, -5], [5, 0], [0, 5]], "count": 5, "ring": 4})"),
                HasSubstr("overlap"));
    EXPECT_THAT(error_with(seeds + R"("spacing": 1})"), HasSubstr("a sixteenth"));
    EXPECT_THAT(error_with(R"("water": 0.5)"), HasSubstr("no cavity"));
    EXPECT_THAT(error_with(R"("peel": {"segments": true})"), HasSubstr("spokes"));
}

struct WithSalad : Cooking {
    WithSalad() {
        apply(command::Look{{{0.0, 0.03, 0.0}, 0.0, 50.0, 1.0}});
        apply(command::Bowl{{0.2, 0.0}});
        apply(command::Spawn{"orange", {glm::dvec2(-0.15, 0.0)}});
        whole = total_volume();
        app.ui_state().dicing = Dicing::Cubes;
        app.ui_state().dice_count = 5;
        stroke(Tool::Dice, {seen_of(all()[0])}, 4.0);
    }

    [[nodiscard]] std::ptrdiff_t count_in_bowl() const {
        return std::ranges::count_if(
            all(), [&](const Body& body) { return is_in_bowl(body, app.scene().bowls[0]); });
    }
    void pour_into_bowl() {
        const auto from_middle = [&](const Body& body) {
            return glm::distance(body.motion.pose.position, {-0.15, 0.04, 0.0});
        };
        stroke(Tool::Gather,
               {seen_of(*std::ranges::min_element(all(), {}, from_middle)), seen({0.2, 0.1, 0.0})}, 4.0);
    }
};

TEST_F(WithSalad, TheFlatOfTheKnifeSweepsPiecesAlong) {
    // Some cubes have rolled beyond the knife's ends.
    std::set<Index> in_its_way;
    for (const Body& body : all()) {
        if (std::abs(body.motion.pose.position.x + 0.15) < 0.1) in_its_way.insert(body.id);
    }
    ASSERT_GT(in_its_way.size(), all().size() / 2);
    press_and_move(Tool::Gather, {seen({-0.15, 0.025, 0.2}), seen({-0.15, 0.025, -0.08})}, 0.5);
    wait(0.5);
    release();
    const auto is_swept = [&](const Body& body) {
        return in_its_way.contains(body.id) && body.motion.pose.position.z < -0.07;
    };
    EXPECT_GT(std::ranges::count_if(all(), is_swept), 0.8 * static_cast<double>(in_its_way.size()));
}

TEST_F(WithSalad, AHandfulIsPouredIntoTheBowlAsAHeapAndGoesWithIt) {
    pour_into_bowl();
    const std::ptrdiff_t poured = count_in_bowl();
    EXPECT_GT(poured, 25);
    for (const Body& body : all()) EXPECT_LT(body.motion.pose.position.y, 0.025 + kBowlHeight);
    const ViewPoint rim = seen({0.2, 0.098, 0.122});
    stroke(Tool::Grab, {rim, rim + ViewPoint(1.2, 0.0)});
    EXPECT_GT(app.scene().bowls[0].x, 0.45);
    EXPECT_EQ(count_in_bowl(), poured);
    undo(app);
    EXPECT_EQ(app.scene().bowls[0], glm::dvec2(0.2, 0.0));
    undo(app);
    EXPECT_EQ(count_in_bowl(), 0);
}

TEST_F(Cooking, TheRecordingOfASaladFillsItsBowl) {
    apply(command::OpenScene{built_assets().resolve("recordings", "salad").string()});
    wait(40.0);
    std::set<std::string> fruit;
    int count = 0;
    for (const Body& body : all()) {
        if (!is_in_bowl(body, app.scene().bowls.at(0))) continue;
        fruit.insert(body.asset->name);
        ++count;
    }
    EXPECT_THAT(fruit, ::testing::ElementsAre("kiwi", "orange", "peach", "watermelon"));
    EXPECT_GT(count, 25);
}

TEST_F(Cooking, OneActionClearsPeelAndStonesAndLeavesTheFood) {
    show("avocado");
    stroke(Tool::Peel, {{-0.1, 0.1}, {0.3, 0.1}}, 0.0);
    clear_waste(app);
    wait(3.0);
    EXPECT_EQ(all().size(), 1U) << "also a ribbon that was still falling";
    undo(app);
    wait(3.0);
    app.ui_state().dice_count = 6;
    stroke(Tool::Dice, {seen_of(largest())});
    ASSERT_EQ(std::ranges::count_if(all(), is_loose_seed), 1);
    clear_waste(app);
    EXPECT_EQ(all().size(), 6U);
    undo(app);
    expect_closed_and_conserved();
}

TEST_F(Cooking, ParallelStrokesGiveParallelSlicesAndTheRestStaysPut) {
    apply(command::OpenScene{"melon"});
    std::vector<glm::vec3> normals;
    for (const double x : {0.5, 0.42, 0.34, 0.26}) {
        stroke(Tool::Slice, {{x, 0.8}, {x + (x == 0.34 ? 0.04 : 0.0), -0.2}}, 2.0);
        const Mesh& rest = largest().shape.mesh();
        for (const Triangle& triangle : rest.triangles) {
            if (triangle.material == kCapMaterial)
                normals.push_back(rest.vertices[triangle.corners[0]].normal);
        }
    }
    // A stroke may also chip a slice that has already toppled into its way.
    ASSERT_EQ(std::ranges::count_if(all(), [](const Body& body) { return body.volume > 1e-4; }), 5);
    for (const glm::vec3& normal : normals) ASSERT_LT(glm::length(glm::cross(normal, normals[0])), 1e-5F);
    EXPECT_LT(std::abs(largest().model_to_world()[3].x), 0.01);
}

TEST_F(Cooking, TheKnifeFollowsTheStrokeAndNoHalfLeavesTheBoard) {
    apply(command::OpenScene{kFirstScene});
    const std::size_t items = app.page(1.0).draw_list.items.size();
    const ViewPoint at =
        seen_of(*std::ranges::find(all(), "coconut", [](const Body& body) { return body.asset->name; }));
    press_and_move(Tool::Slice, {at + ViewPoint(0.0, 0.25), at - ViewPoint(0.0, 0.15)});
    EXPECT_EQ(app.page(1.0).draw_list.items.size(), items + 1);
    release();
    for (const Body& body : all()) {
        if (body.asset->name != "coconut") continue;
        EXPECT_NE(body.born, 0U);
        EXPECT_GT(ground_height_at(body.motion.pose.position), 0.0);
    }
}

TEST_F(Cooking, DicedSlicesPartOneByOneAndBendWhileTheKnifeStaysAboveTheBoard) {
    apply(command::OpenScene{"melon"});
    apply(command::Dice{{0, 0}, Dicing::Slices, 20});
    const std::vector<Body> before = all();
    std::set<std::ptrdiff_t> counts_moved;
    double highest_bow = 0.0;
    for (int step = 0; step < 480; ++step) {
        app.session().tick();
        counts_moved.insert(std::ranges::count_if(all(), [&](const Body& body) {
            return body.motion.pose.position != before[body.id - before[0].id].motion.pose.position;
        }));
        for (const Body& body : all()) highest_bow = std::max(highest_bow, std::abs(body.bow.height));
        const std::optional<glm::dmat4> knife =
            app.scene().knife.knife_at(static_cast<double>(app.scene().step_count));
        for (const glm::dvec3& point : kKnifeUnderside) {
            const glm::dvec3 placed = knife.value_or(glm::dmat4(1.0)) * glm::dvec4(point, 1.0);
            ASSERT_TRUE(!knife || placed.y > ground_height_at(placed) - 1e-9);
        }
    }
    EXPECT_GE(counts_moved.size(), 19U);
    EXPECT_GT(highest_bow, 0.005);
}

TEST_F(Cooking, TheCameraZoomsTowardsThePointerAndStaysOutsideBodies) {
    apply(command::OpenScene{kFirstScene});
    const Camera first = app.scene().camera;
    const ViewPoint at = seen_of(largest()) + ViewPoint(0.15, 0.1);
    const glm::dvec3 point = first.ray(at).at(hit_body(first.ray(at), all()).value().distance);
    for (int notch = 0; notch < 15; ++notch)
        apply(command::Look{zoomed_towards(app.scene().camera, at, 1.0, all())});
    EXPECT_LT(glm::distance(seen(point), at), 1e-6);
    apply(command::Look{{largest().motion.pose.position, 30.0, 20.0, 0.03}});
    EXPECT_GT(app.scene().camera.distance, 0.1);
    reset_camera(app);
    EXPECT_EQ(app.scene().camera, first);
    focus_camera(app, seen_of(all()[3]));
    EXPECT_LT(glm::length(seen_of(all()[3])), 0.2);
    EXPECT_LT(app.scene().camera.distance, 0.5);
    add_model(app, "lemon");
    app.finish_loads();
    EXPECT_LT(max_component(glm::abs(seen_of(all().back()))), 1.0);
}

}  // namespace
}  // namespace kerf::test
