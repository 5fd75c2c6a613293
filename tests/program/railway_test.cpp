// Laying track, and cutting the railway, its train and what that carries.
#include <numbers>

#include "app/session/save_actions.hpp"
#include "content/props/board.hpp"
#include "helpers/in_app.hpp"
#include "simulation/rail/railway_parts.hpp"
#include "support/random.hpp"

namespace kerf::test {
namespace {

struct OnRailway : InApp {
    [[nodiscard]] const Rail& rail() const { return app.scene().rail; }

    void open_railway(Copies copies = Copies::Rigid) {
        apply(command::OpenScene{"kitchen"});
        apply(command::SetRail{{.model = "train", .railway = true, .copies = copies}});
        wait(1.0);
    }

    // Swipes across the track, at a height above its curve.
    void swipe_across(double distance, double height) {
        const Frame frame = rail().path()->frame_at(distance);
        const glm::dvec3 middle = frame.position + height * frame.up;
        app.submit(
            command::Look{{middle, glm::degrees(std::atan2(frame.side().x, frame.side().z)), 75.0, 0.8}});
        drag(seen(middle - 0.062 * frame.side()), seen(middle + 0.062 * frame.side()));
    }

    // Returns how deep the rails sink into the board or the table.
    [[nodiscard]] double deepest() const {
        double depth = 0.0;
        for (int k = 0; k < 1000; ++k) {
            const Frame frame = rail().path()->frame_at(rail().path()->length() * k / 1000.0);
            for (const double side : {-0.03, 0.03}) {
                const glm::dvec3 point = frame.position + side * frame.side();
                depth = std::max(depth, ground_height_at(point) - point.y);
            }
        }
        return depth;
    }

    [[nodiscard]] std::ptrdiff_t count_of_model(const std::string& name) {
        return std::ranges::count_if(all(), [&](const Body& body) { return body.asset->name == name; });
    }

    void draw_track(const std::function<glm::dvec3(double angle)>& place) {
        Random random;
        app.select_tool(Tool::Track);
        app.ui_state().draws_track = true;
        mouse.press(Button::Left, seen(place(0.0)), {});
        for (int k = 1; k <= 150; ++k) {
            const ViewPoint tremble(static_cast<double>(random.below(9)),
                                    static_cast<double>(random.below(9)));
            mouse.move(seen(place(2.0 * std::numbers::pi * k / 150.0)) + 0.001 * tremble, {});
        }
        mouse.release(Button::Left, seen(place(0.0)));
    }
};

Track long_track(int knots, bool closed) {
    Track track{closed, Frames::Upright, {}, 0.05};
    for (int k = 0; k < knots; ++k) {
        const double angle = 2.0 * std::numbers::pi * k / (knots + (closed ? 0 : 2));
        track.knots.push_back({{2.0 * std::sin(angle), 0.1 + 0.03 * (k % 2), 2.6 - 2.0 * std::cos(angle)}});
    }
    return track;
}

TEST_F(OnRailway, AKnotRidesOntoTheBoardAndSinksAgainInALaterDrag) {
    apply(command::SetRail{{.model = "train", .railway = true}});
    app.select_tool(Tool::Track);
    const Track before = rail().track();
    EXPECT_EQ(app.scene().scenery.supports(), nullptr);
    drag(seen(before.knots[1].position), seen({-0.2, 0.0, 0.1}));
    EXPECT_LT(rail().track().knots[1].position.z, 0.12);
    EXPECT_LT(deepest(), 0.002);
    EXPECT_NEAR(rail().track().knots[1].position.y, kBoardTop, 0.006);
    for (const Knot& knot : rail().track().knots) EXPECT_LT(knot.position.y, 1.5F * kBoardTop);
    EXPECT_NE(app.scene().scenery.supports(), nullptr);

    drag(seen(rail().track().knots[1].position),
         seen(before.knots[1].position + glm::dvec3(0.0, rail().track().knots[1].position.y, 0.0)));
    for (const Knot& knot : rail().track().knots) EXPECT_LT(knot.position.y, 0.002);
    apply(command::Undo{});
    apply(command::Undo{});
    EXPECT_EQ(rail().track(), before);
}

TEST_F(OnRailway, AKnotRidesOverTheMelonAndSinksAgain) {
    open_railway();
    app.select_tool(Tool::Track);
    const glm::dvec3 start = rail().track().knots[2].position;
    drag(seen(start), seen({0.05, 0.0, 0.0}));
    const glm::dvec3 lifted = rail().track().knots[2].position;
    EXPECT_GE(lifted.y, all().front().world_bounds().high.y);
    drag(seen(lifted), seen({start.x, lifted.y, start.z}));
    for (const Knot& knot : rail().track().knots) EXPECT_LT(knot.position.y, 0.005);
}

TEST_F(OnRailway, ADrawnLoopGetsAFewSmoothKnotsAndClearsTheFruit) {
    open_railway();
    const auto loop = [](double angle) {
        return glm::dvec3(0.15 + 0.4 * std::cos(angle), 0.0, 0.15 + 0.2 * std::sin(angle));
    };
    draw_track(loop);
    EXPECT_TRUE(rail().track().closed);
    EXPECT_LE(rail().track().knots.size(), 10U);
    EXPECT_TRUE(rail().path()->corners().empty());
    EXPECT_LT(deepest(), 0.002);
    Track flat = rail().track();
    for (Knot& knot : flat.knots) knot.position.y = 0.0;
    const PreparedTrack drawn(flat);
    for (int k = 0; k < 60; ++k)
        EXPECT_LT(glm::distance(drawn.frame_at(drawn.nearest(loop(0.1 * k))).position, loop(0.1 * k)), 0.025);
    EXPECT_GT(bounds_of(*rail().path()).high.y, all().front().world_bounds().high.y);
    for (const Knot& knot : rail().track().knots)
        EXPECT_TRUE(app.ui_state().free_view.contains({seen(knot.position), seen(knot.position)}));

    app.ui_state().draws_track = true;
    const Track kept = rail().track();
    drag({0.0, 0.0}, {0.01, 0.0});
    EXPECT_EQ(rail().track(), kept);
    EXPECT_THAT(app.notifications().back().text, ::testing::HasSubstr("too short"));
}

TEST_F(OnRailway, ADrawnEightGetsABridgeThatStandsOnNoRails) {
    apply(command::OpenScene{"board"});
    apply(command::SetRail{{.model = "train", .railway = true}});
    apply(command::Look{{{0.0, 0.0, 0.7}, 0.0, 70.0, 3.0}});
    draw_track([](double angle) {
        return glm::dvec3(0.7 * std::cos(angle), 0.0, 0.8 + 0.35 * std::sin(2.0 * angle));
    });
    BoxOf<glm::dvec3> crossing;
    for (const FrameSample& sample : rail().path()->samples()) {
        if (std::hypot(sample.position.x, sample.position.z - 0.8F) < 0.04F)
            crossing.add(glm::dvec3(sample.position));
    }
    EXPECT_GT(crossing.size().y, 0.12);
    const std::vector<ConvexHull> beams = support_beams(rail(), [](const Box& /*beam*/) { return true; });
    EXPECT_GT(beams.size(), 8U);
    for (const ConvexHull& beam : beams) EXPECT_GT(std::hypot(beam[0].x, beam[0].z - 0.8F), 0.05F);
}

TEST_F(OnRailway, AHeldKnotOfALongTrackMovesTheCurveAndItsColliderAsLettingGoDoes) {
    for (const auto& [closed, knot] :
         {std::pair(true, 0), {true, 20}, {true, 39}, {false, 0}, {false, 1}, {false, 39}}) {
        apply(command::OpenScene{"board"});
        apply(command::SetTrack{long_track(40, closed)});
        apply(command::SetRail{{.fit = Fit::Tile, .railway = true}});
        const std::shared_ptr<const Path> before = rail().path();
        Knot moved = rail().track().knots[static_cast<std::size_t>(knot)];
        for (int step = 0; step < 2; ++step) {
            moved.position += glm::dvec3(0.02, 0.1, 0.03);
            apply(command::SetKnots{knot, {moved}, true});
            wait(0.01);
        }
        EXPECT_EQ(rail().path(), before);
        const PreparedTrack exact(rail().track());
        for (int k = 0; k < 800; ++k) {
            const Frame shown = rail().patched_path().frame_at(before->length() * k / 800.0);
            const TrackFrame wanted = exact.frame_at(exact.nearest(shown.position));
            ASSERT_LT(glm::distance(shown.position, wanted.position), 0.002) << knot << " " << k;
            ASSERT_GT(glm::dot(shown.up, wanted.up), 0.95);
        }
        EXPECT_FALSE(app.scene()
                         .bodies.world()
                         .surfaces_near(moved.position + glm::dvec3(0.0, 0.06, 0.0), 0.04)
                         .empty());
        apply(command::SetKnots{});
        EXPECT_EQ(rail().patched_path().patch, nullptr);
        EXPECT_EQ(rail().path()->length(), exact.length());
    }
}

TEST_F(OnRailway, ASwipePartsTheRailwayTheTrainDerailsAndUndoBringsAllBack) {
    open_railway();
    const std::size_t fruit = all().size();
    swipe_across(0.75, 0.0);
    ASSERT_EQ(laid_stretches(rail()).size(), 2U);
    EXPECT_EQ(count_of_model(kFrozenRail), 2);
    for (const Body& body : all()) EXPECT_EQ(count_edges(body.shape.mesh()).open, 0U);
    apply(command::SetT{0.05});
    wait(0.5);
    EXPECT_TRUE(rail().present());
    apply(command::SetT{0.5});
    wait(0.01);
    EXPECT_FALSE(rail().present());
    EXPECT_LT(rail().t(), 0.15);
    EXPECT_EQ(count_of_model(kFrozenRail), 5);
    wait(3.0);
    for (const Body& body : all()) {
        if (body.asset->name != "strawberry") continue;
        EXPECT_LT(body.motion.pose.position.y, 0.05);
    }
    while (app.session().history().next_undo() && rail().is_cut()) apply(command::Undo{});
    wait(0.5);
    EXPECT_TRUE(rail().present() && !rail().is_cut());
    EXPECT_EQ(all().size(), fruit);
}

TEST_F(OnRailway, ASwipeAtFruitOrFromAnOldRecordingSparesTheRailway) {
    open_railway();
    drag({0.02, 0.9}, {0.0, -0.95});
    EXPECT_EQ(app.scene().cuts, 1);
    EXPECT_FALSE(rail().is_cut());
    const TempFolder temp;
    for (const int version : {2, 3}) {
        const std::string commands =
            R"([{"do": "rail", "model": "train", "railway": true}, {"do": "swipe", "from": [0.3, 0], "to": [0.3, -1]}])";
        apply(command::OpenScene{
            temp.put(fmt::format("{}.json", version),
                     fmt::format(R"({{"version": {}, "commands": {}}})", version, commands))
                .string()});
        EXPECT_EQ(rail().is_cut(), version == 3);
    }
}

TEST_F(OnRailway, ACutTrainKeepsItsFrontWhichTDrivesAlsoAfterAReload) {
    for (const Copies copies : {Copies::Rigid, Copies::Bent}) {
        apply(command::OpenScene{"board"});
        apply(command::SetRail{{.model = "train", .railway = true, .copies = copies}});
        apply(command::SetT{0.22});
        const Box whole = rail().straight_bounds();
        const std::size_t fruit = all().size();
        swipe_across(rail().shift().z + 0.21, 0.03);
        ASSERT_TRUE(rail().present());
        EXPECT_EQ(all().size(), fruit + (copies == Copies::Rigid ? 2 : 1));
        EXPECT_NEAR(rail().straight_bounds().low.z, 0.21, 0.02);
        EXPECT_NEAR(rail().straight_bounds().high.z, whole.high.z, 1e-3);
        EXPECT_NEAR(rail().straight_bounds().size().y, whole.size().y, 1e-3);
        for (const Car& car : rail().cars())
            EXPECT_TRUE(!car.shape || count_edges(car.shape->mesh).open == 0);

        apply(command::SetT{0.6});
        const glm::dvec3 front = bounds_of(rail().placed_mesh(rail().cars().back())).centre();
        EXPECT_LT(glm::distance(front, rail().path()->frame_at(rail().shift().z + 0.35).position), 0.08);
        const Box kept = rail().straight_bounds();
        const TempFolder temp;
        app.session().scene().document->file = (temp / "board.kerf").string();
        save_board(app);
        ASSERT_EQ(app.finish_writes(), std::nullopt);
        apply(command::RestoreRail{});
        EXPECT_EQ(rail().straight_bounds().low, whole.low);
        open((temp / "board.kerf").string());
        EXPECT_EQ(rail().straight_bounds().low, kept.low);
        swipe_across(rail().shift().z + 0.35, 0.04);
        EXPECT_NEAR(rail().straight_bounds().low.z, 0.35, 0.02);
    }
}

TEST_F(OnRailway, RigidWagonsKeepTheirShapeWithTheirBogiesOnTheRails) {
    open_railway();
    apply(command::SetT{0.25});
    ASSERT_EQ(rail().cars().size(), 3U);
    const PreparedTrack track(rail().track());
    for (const Car& car : rail().cars()) {
        EXPECT_NEAR(glm::determinant(rail().placement(car)), 1.0, 1e-9);
        for (const double z : {car.bogies.x, car.bogies.y}) {
            const glm::dvec3 bogie =
                rail().placement(car) * glm::dvec4(0.0, -raised_offset(rail().settings()).y, z, 1.0);
            EXPECT_LT(glm::distance(track.frame_at(track.nearest(bogie)).position, bogie), 2e-4);
        }
    }
}

TEST_F(OnRailway, DraggingTSlicesTheBananaIntoCoinsInSmallStepsOrOneJump) {
    for (const int steps : {1, 100}) {
        apply(command::OpenScene{"slicer"});
        wait(0.7);
        const double volume = all().front().volume;
        for (int step = 1; step <= steps; ++step) {
            apply(command::SetT{0.075 + 0.2 * step / steps});
            wait(0.02);
        }
        EXPECT_GE(all().size(), 14U);
        EXPECT_LE(all().size(), 19U);
        double sum = 0.0;
        for (const Body& coin : all()) sum += coin.volume;
        EXPECT_NEAR(sum, volume, 1e-3 * volume);
    }
    for (const auto& [gate, least, most] : {std::tuple(Gate::Blade, 2U, 4U), {Gate::Dicer, 40U, 200U}}) {
        apply(command::OpenScene{"slicer"});
        RailSettings settings = rail().settings();
        settings.gate = gate;
        apply(command::SetRail{settings});
        wait(0.7);
        apply(command::SetT{0.275});
        wait(0.01);
        EXPECT_GE(all().size(), least);
        EXPECT_LE(all().size(), most);
    }
}

TEST(BendCommand, LaysRunsSweepsAndMeasures) {
    const TempFolder temp;
    temp.put(
        "t.json",
        R"({"version": 1, "knots": [{"position": [0, 0, 0]}, {"position": [0, 0, 1]}, {"position": [0, 0, 3]}]})");
    const auto volume = [&](const std::string& arguments) {
        const ShellResult result = temp.kerf("bend --track t.json --force --out a.glb " + arguments);
        EXPECT_EQ(result.status, 0) << result.err;
        const Json info = parse_json(temp.kerf("info a.glb --json").out);
        EXPECT_EQ(info["closed"], true);
        return info["volume"].get<double>();
    };
    EXPECT_NEAR(volume("cube --fit tile --rigid --copies 7 --start cube --end cube --spacing 0.1"), 0.009,
                1e-6);
    temp.put("p.json", R"({"version": 1, "outlines": [[[0, 0], [2, 0], [0, 1]]]})");
    EXPECT_NEAR(volume("--sweep p.json --from 0.5"), 1.5, 1e-5);
    const Json measures = parse_json(temp.kerf("bend --track t.json --knots --nearest 4,5,2").out);
    EXPECT_NEAR(measures["knots"][1].get<double>(), 1.0, 1e-9);
    EXPECT_NEAR(measures["nearest"]["distance"].get<double>(), 2.0, 1e-5);
    temp.put("p.json", R"({"version": 1, "outlines": [[[0, 0], [1, 1], [1, 0], [0, 1]]]})");
    EXPECT_THAT(temp.kerf("bend --track t.json --sweep p.json --out b.obj").err,
                ::testing::HasSubstr("p.json: the outlines"));
}

}  // namespace
}  // namespace kerf::test
