#include <glm/gtc/matrix_transform.hpp>

#include "app/session/app_controller.hpp"
#include "app/session/open_actions.hpp"
#include "helpers/gltf_file.hpp"
#include "helpers/shapes.hpp"
#include "kerf/measure.hpp"
#include "simulation/scene/cut_body.hpp"
#include "simulation/scene/freeze_pose.hpp"
#include "simulation/scene/posed_shape.hpp"

namespace kerf::test {
namespace {

void run_ticks(Session& session, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) session.tick();
}

TEST(Characters, APieceKeepsTheSpeedAndTheSpinThatItHad) {
    const TempFolder temp;
    GltfFile file(prepare(cube()).mesh());
    file.clip("turn", 0, "rotation", {0, 1},
              file.add({0, 0, 0, 1, 0, std::sin(1.0F), 0, std::cos(1.0F)}, "VEC4", 4));
    Session session(built_assets());
    const std::string model = file.save(temp).string();
    session.apply(command::Show{model});
    session.apply(command::Play{model, "turn"});
    run_ticks(session, 100);

    const Body& whole = session.scene().bodies.all().at(0);
    const glm::dvec3 axle = whole.model_to_world()[3];
    const std::vector<Body> pieces = cut_body(freeze_pose(whole), {{0, 1, 0}, 0.1}).pieces;
    ASSERT_EQ(pieces.size(), 2U);
    for (const Body& piece : pieces) {
        constexpr glm::dvec3 kSpin(0, 2, 0);
        EXPECT_LT(glm::distance(piece.motion.angular_velocity, kSpin), 1e-2);
        EXPECT_LT(glm::distance(piece.motion.velocity, glm::cross(kSpin, piece.motion.pose.position - axle)),
                  1e-3);
        const Body half = cut_body(piece, {{0, 1, 0}, piece.motion.pose.position.y}).pieces.at(0);
        EXPECT_EQ(half.motion.angular_velocity, piece.motion.angular_velocity)
            << "the clip's motion must be added once only";
    }
}

TEST(Characters, TheRepairedRestPoseIsMovedIntoAPoseUnlessThatTearsIt) {
    const Mesh rest = without(joined({ball(2), moved(cube(), {3, 0, 0}), moved(cube(), {4, 1, 1})}),
                              [](const glm::dvec3& at) { return at.y < -0.9; });
    const Shape shape = prepare(rest);
    PosedMesh turned{rest, {}};
    transform(turned.mesh, glm::rotate(glm::dmat4(1.0), 1.0, {0, 0, 1}));
    const std::optional<Shape> posed = move_into_pose(shape, rest, turned);
    ASSERT_TRUE(posed);
    Mesh expected = shape.mesh();
    transform(expected, glm::rotate(glm::dmat4(1.0), 1.0, {0, 0, 1}));
    for (std::size_t v = 0; posed && v < expected.vertices.size(); ++v) {
        EXPECT_EQ(posed->mesh().vertices[v].position, expected.vertices[v].position);
        EXPECT_LT(glm::distance(posed->mesh().vertices[v].normal, expected.vertices[v].normal), 1e-4F);
    }

    PosedMesh torn{rest, {}};
    for (Vertex& vertex : std::span(torn.mesh.vertices).last(cube().vertices.size()))
        vertex.position.x += 1.0F;
    EXPECT_FALSE(move_into_pose(shape, rest, torn)) << "the cubes shared a corner";
    PosedMesh mirrored{moved(rest, {0, 0, 0}, {-1, 1, 1}), {}};
    EXPECT_FALSE(move_into_pose(shape, rest, mirrored));
}

TEST(Characters, EveryToolCutsThePoseThatIsSeen) {
    for (const Command& tool : std::vector<Command>{
             command::Swipe{{{-0.9, 0.0}, {0.9, 0.05}}}, command::Dice{}, command::Smash{{0, 0}, 6},
             command::Carve{{{{-1, 0.1, 0}, {0, 0.08, 0}, {1, 0.1, 0}}, glm::dvec3(0, 0, 1)}}}) {
        Session session(built_assets());
        session.apply(command::Show{"gingerbread"});
        const double depth_at_rest = session.scene().bodies.all().at(0).world_bounds().size().z;
        session.apply(command::Play{"gingerbread", "walk"});
        run_ticks(session, 54);
        const BoxOf<glm::dvec3> striding = session.scene().bodies.all().at(0).world_bounds();
        ASSERT_GT(striding.size().z, 2.0 * depth_at_rest);

        session.apply(tool);
        ASSERT_GE(session.scene().bodies.all().size(), 2U);
        BoxOf<glm::dvec3> all;
        for (const Body& piece : session.scene().bodies.all()) {
            EXPECT_EQ(count_edges(piece.shape.mesh()).open, 0U);
            EXPECT_FALSE(piece.playback);
            all.add(piece.world_bounds());
        }
        EXPECT_LT(glm::distance(all.low, striding.low) + glm::distance(all.high, striding.high), 2e-3);
        session.apply(command::Undo{});
        EXPECT_TRUE(session.scene().bodies.all().at(0).playback);
        session.apply(command::Reset{});
        EXPECT_TRUE(session.scene().bodies.all().at(0).playback);
    }
}

TEST(Characters, OneArrivesWalkingAndAnUnknownClipChangesNothing) {
    AppController app(built_assets());
    static_cast<void>(app.session().models().get("gingerbread"));
    add_model(app, "gingerbread");
    EXPECT_FALSE(app.submit(command::Play{"gingerbread", "fly"}));
    const std::optional<Playback>& playback = app.scene().bodies.all().back().playback;
    EXPECT_EQ(playback ? playback->clip().name : "none", "walk");
    EXPECT_TRUE(app.submit(command::Play{"gingerbread", ""}));
    EXPECT_FALSE(playback);
}

TEST(Characters, CommandsWorkOnAMomentOfAClip) {
    const TempFolder temp;
    const auto depth = [&](const std::string& flags) {
        return parse_json(temp.kerf("info gingerbread --json " + flags).out)["bounds"]["max"][2]
            .get<double>();
    };
    EXPECT_GT(depth("--clip walk --time 0.225"), 2.0 * depth(""));
    EXPECT_EQ(temp.kerf("info gingerbread --time 1").status, 2);
    EXPECT_EQ(temp.kerf("info gingerbread --clip walk --time -1").status, 2);
    for (const char* command : {"info", "bench", "gallery --out o.png", "cut --plane 1,0,0,0 --out o",
                                "shatter --pieces 2 --out o", "bend --track oval --out o.obj"})
        EXPECT_THAT(temp.kerf(std::string(command) + " gingerbread --clip fly").err,
                    ::testing::HasSubstr("walk, wave, dance"))
            << command;
}

}  // namespace
}  // namespace kerf::test
