#include <gmock/gmock.h>

#include <glm/gtc/matrix_transform.hpp>

#include "helpers/error_of.hpp"
#include "helpers/option_checks.hpp"
#include "helpers/shapes.hpp"
#include "kerf/bend.hpp"
#include "kerf/measure.hpp"
#include "kerf/skin.hpp"
#include "library/geometry/channel_values.hpp"
#include "library/geometry/cut_repeatedly.hpp"

namespace kerf::test {
namespace {

using ::testing::HasSubstr;

template <class ValuesAt>
Channel channel_of(const Mesh& mesh, ChannelKind kind, const ValuesAt& values_for) {
    Channel channel{"mine", kind, 0, {}};
    for (const Vertex& vertex : mesh.vertices) {
        const std::vector<float> values = values_for(vertex.position);
        channel.width = values.size();
        channel.values.insert(channel.values.end(), values.begin(), values.end());
    }
    return channel;
}

glm::dvec3 direction_at(const Channel& channel, Index vertex) {
    return {values_at(channel, vertex)[0], values_at(channel, vertex)[1], values_at(channel, vertex)[2]};
}

// The bar is four units tall, and its weights pass from joint 0 to joint 7 on the way up.
Shape skinned_bar() {
    const Mesh bar = extruded_bitmap({"#", "#", "#", "#"});
    return prepare(bar,
                   {channel_of(bar, ChannelKind::Joints,
                               [](const glm::vec3& p) {
                                   return std::vector<float>{0, 7, 0, 0, 1.0F - p.y / 4.0F, p.y / 4.0F, 0, 0};
                               })},
                   {});
}

std::vector<glm::mat4> bent_pose() {
    std::vector<glm::mat4> joints(8, glm::mat4(1.0F));
    joints[7] = glm::rotate(glm::translate(glm::mat4(1.0F), {1, 1, 0}), 0.9F, {0, 0.3F, 1});
    return joints;
}

TEST(Channels, SurviveChainsOfWholeCutsLocalCutsAndShattering) {
    for (std::uint64_t seed = 0; seed < 40; ++seed) EXPECT_NO_THROW(random_mixed_chain(seed, 10)) << seed;
}

TEST(Channels, SurviveRepair) {
    Mesh broken = flipped(ball(2));
    broken.triangles.erase(broken.triangles.begin(), broken.triangles.begin() + 3);
    const Shape shape = prepare_with_channels(broken);
    EXPECT_EQ(count_edges(shape.mesh()).open, 0U);
    EXPECT_NO_THROW(check_channels(shape, 1.0));
}

TEST(Channels, AFlatFaceKeepsTheVertexThatAChannelNeeds) {
    const Mesh slab = extruded_bitmap({"##", "##"});
    const auto peak = [](const glm::vec3& p) {
        return std::vector{p.x == 1.0F && p.y == 1.0F ? 1.0F : 0.0F};
    };
    const Shape piece = cut(prepare(slab, {channel_of(slab, ChannelKind::Linear, peak)}), {{1, 0, 0}, 0.5})
                            .pieces.at(1)
                            .shape;
    EXPECT_EQ(std::ranges::max(piece.channels()[0].values), 0.5F);
}

TEST(Channels, ASeamInAChannelIsKept) {
    Mesh mesh = soup({{{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}}}, {{{0, 0, 0}, {1, 1, 0}, {0, 1, 0}}}});
    const Shape shape = prepare(mesh, {{"id", ChannelKind::Linear, 1, {1, 1, 1, 2, 2, 2}}});
    for (const Shape& piece : shapes_of(cut(shape, {{1, 0, 0}, 0.5})))
        EXPECT_THAT(piece.channels()[0].values, ::testing::Each(::testing::AnyOf(1.0F, 2.0F)));
}

TEST(Channels, ACapsTangentAgreesWithItsUvs) {
    for (const Shape& piece : shapes_of(cut(prepare_with_channels(ball(2)), {{1, 2, 3}, 0.3}))) {
        const Mesh& mesh = piece.mesh();
        const Triangle& cap = mesh.triangles.back();
        ASSERT_EQ(cap.material, kCapMaterial);
        const Vertex& first = mesh.vertices[cap.corners[0]];
        const Vertex& second = mesh.vertices[cap.corners[1]];
        const glm::vec3 tangent = direction_at(piece.channels()[2], cap.corners[0]);
        const glm::vec3 bitangent =
            values_at(piece.channels()[2], cap.corners[0])[3] * glm::cross(first.normal, tangent);
        const glm::vec2 step = (second.uv - first.uv) * std::sqrt(12.0F);
        EXPECT_LT(glm::distance(step.x * tangent + step.y * bitangent, second.position - first.position),
                  1e-5F);
    }
}

TEST(Channels, ABlendKeepsTheFourHeaviestJoints) {
    const Channels ends{{"skin",
                         ChannelKind::Joints,
                         8,
                         {1, 2, 3, 4, 0.4F, 0.3F, 0.2F, 0.1F, 2, 5, 6, 0, 0.2F, 0.75F, 0.05F, 0}}};
    Channels middle = empty_like(ends);
    append_blend(middle, ends, 0, 1, 0.5);
    EXPECT_THAT(middle[0].values,
                ::testing::Pointwise(
                    ::testing::FloatNear(1e-6F),
                    std::vector<float>{5, 2, 1, 3, 0.75F / 1.85F, 0.5F / 1.85F, 0.4F / 1.85F, 0.2F / 1.85F}));
}

TEST(Channels, DirectionsBendWithTheMesh) {
    const Mesh bar = moved(cube(), {-0.1, -0.1, 0}, {0.2, 0.2, 6});
    const Channels channels{
        channel_of(bar, ChannelKind::Direction,
                   [](const glm::vec3&) {
                       return std::vector<float>{0, 0, 1};
                   }),
        channel_of(bar, ChannelKind::Linear, [](const glm::vec3& p) { return std::vector{p.z}; })};
    const Track track{false, Frames::MinimalTwist, {{{0, 0, 0}}, {{3, 0, 3}}, {{6, 0, 0}}}};
    const BendResult bent = bend(bar, track, {}, channels);
    const PreparedTrack prepared(track);
    ASSERT_GT(bent.mesh.vertices.size(), bar.vertices.size());
    for (Index v = 0; v < bent.mesh.vertices.size(); ++v) {
        const TrackFrame frame = prepared.frame_at(bent.channels[1].values[v]);
        EXPECT_LT(glm::distance(direction_at(bent.channels[0], v), frame.tangent), 1e-2);
        EXPECT_LT(glm::distance(glm::dvec3(bent.mesh.vertices[v].position), frame.position), 0.15);
    }
}

TEST(Channels, BadOnesAreNamed) {
    const Mesh mesh = soup({{{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}}}});
    const auto error_for = [&](const Channel& channel) {
        return error_of([&] { return prepare(mesh, {channel}); });
    };
    EXPECT_THAT(error_for({"wet", ChannelKind::Linear, 1, {1, 2}}), HasSubstr("'wet' has 2 values"));
    EXPECT_THAT(error_for({"wet", ChannelKind::Linear, 1, {1, NAN, 2}}),
                HasSubstr("vertex 1: channel 'wet'"));
    EXPECT_THAT(error_for({"t", ChannelKind::Tangent, 3, std::vector<float>(9)}), HasSubstr("width of 4"));
    EXPECT_THAT(error_for({"j", ChannelKind::Joints, 8, std::vector<float>(24, 0.5F)}),
                HasSubstr("whole number"));
}

TEST(Skin, UnposingGivesTheBindPoseBackExactly) {
    const Shape bar = skinned_bar();
    const Shape back = unpose(pose(bar, bent_pose()), bent_pose());
    EXPECT_TRUE(std::ranges::equal(back.mesh().vertices, bar.mesh().vertices, {}, &Vertex::position,
                                   &Vertex::position));
    EXPECT_EQ(back.channels().size(), 1U);
}

TEST(Skin, PiecesDoNotJumpAndGoOnAnimating) {
    const Shape posed = pose(skinned_bar(), bent_pose());
    const std::vector<Shape> pieces = checked_cuts(posed, {{{0.2, 1, 0.1}, 2.3}});
    ASSERT_EQ(pieces.size(), 2U);
    for (const Shape& piece : pieces) {
        const Shape unposed = unpose(piece, bent_pose());
        const Shape drawn = pose(unposed, bent_pose());
        for (Index v = 0; v < piece.mesh().vertices.size(); ++v)
            EXPECT_LT(glm::distance(drawn.mesh().vertices[v].position, piece.mesh().vertices[v].position),
                      1e-5F);
        EXPECT_EQ(
            checked_cuts(pose(unposed, std::vector(8, glm::mat4(1.0F))), {{{1, 0, 0}, 0.5}}, false).size(),
            2U);
    }
}

std::vector<glm::vec3> positions_of(const Shape& shape) {
    std::vector<glm::vec3> positions(shape.mesh().vertices.size());
    std::ranges::transform(shape.mesh().vertices, positions.begin(), &Vertex::position);
    return positions;
}

// A trunk on joint 0 has an arm on joint 1, which runs along x and carries a club on joint 2. The club rests
// on the trunk's foot.
Shape figure_with_club() {
    const std::vector<std::pair<Mesh, float>> parts{{moved(cube(), {0, 0, 0}, {1, 4, 1}), 0.0F},
                                                    {moved(cube(), {0.2, 0.1, 0.2}, {4, 0.5, 0.6}), 0.0F},
                                                    {moved(cube(), {0.5, 3.2, 0.3}, {3.4, 0.4, 0.4}), 1.0F},
                                                    {moved(cube(), {3.4, 0.4, 0.4}, {0.2, 3.0, 0.2}), 2.0F}};
    Mesh mesh;
    Channel skin{"skin", ChannelKind::Joints, 8, {}};
    for (const auto& [part, joint] : parts) {
        append(mesh, part);
        while (skin.values.size() < 8 * mesh.vertices.size())
            skin.values.insert(skin.values.end(), {joint, 0, 0, 0, 1, 0, 0, 0});
    }
    return prepare(mesh, {skin});
}

std::vector<glm::mat4> with_club_moved(const glm::vec3& offset) {
    return {glm::mat4(1.0F), glm::mat4(1.0F), glm::translate(glm::mat4(1.0F), offset)};
}

CutResult cut_arm(const Shape& figure, const std::vector<std::uint32_t>& limb = {}) {
    return cut(figure, {{1, 0, 0}, 2.0}, {.nearest_to = glm::dvec3(2, 3.4, 0.5), .limb = limb});
}

TEST(Skin, PartsHoldTogetherWhereTheyTouchInThePose) {
    const Shape figure = figure_with_club();
    EXPECT_EQ(cut_arm(figure).pieces.size(), 1U) << "the club holds the arm to the foot";
    const Shape lifted = pose(figure, with_club_moved({0, 1, 0}));
    EXPECT_EQ(cut_arm(lifted).pieces.size(), 2U);
    const Shape lowered = pose(unpose(lifted, with_club_moved({0, 1, 0})), with_club_moved({0, 0, 0}));
    EXPECT_EQ(cut_arm(lowered).pieces.size(), 1U);
    EXPECT_EQ(cut_arm(figure.with_positions(positions_of(lifted))).pieces.size(), 2U);
}

TEST(Skin, APoseAloneFreesNothing) {
    const Shape thrown = pose(figure_with_club(), with_club_moved({0, 0, 5}));
    EXPECT_EQ(cut(thrown, {{0, 1, 0}, 3.9}).pieces.size(), 2U);
}

TEST(Skin, ALimbComesOffWithAllItCarriesWhateverItTouches) {
    const Shape figure = figure_with_club();
    for (const CutResult& result :
         {cut_arm(figure, {1, 2}), cut(figure, {{1, 0, 0}, 2.0}, {.limb = {1, 2}})}) {
        ASSERT_EQ(result.pieces.size(), 2U);
        EXPECT_TRUE(result.pieces[0].above);
        EXPECT_NEAR(volume_of(result.pieces[0].shape), 1.9 * 0.4 * 0.4 + 0.2 * 3.0 * 0.2, 1e-5);
        EXPECT_NEAR(volume_of(result.pieces[1].shape), 4.0 + 4 * 0.5 * 0.6 + 1.5 * 0.4 * 0.4, 1e-5);
    }
    EXPECT_THAT(error_of([] { return cut_arm(prepare(cube()), {1}); }), HasSubstr("no channel of joints"));
}

TEST(Skin, MisuseIsNamed) {
    EXPECT_THAT(error_of([] { return pose(prepare(cube()), bent_pose()); }),
                HasSubstr("no channel of joints"));
    EXPECT_THAT(error_of([] { return pose(skinned_bar(), std::vector(2, glm::mat4(1.0F))); }),
                HasSubstr("joint 7 is out of range"));
    EXPECT_THAT(error_of([] { return unpose(skinned_bar(), bent_pose()); }),
                HasSubstr("does not come from pose()"));
}

TEST(Skin, MovedVerticesAreCutWhereTheyNowLie) {
    const Shape shape = prepare(joined({cube(), moved(cube(), {0.5, 0.5, 0.5})}));
    std::vector<glm::vec3> positions;
    for (const Vertex& vertex : shape.mesh().vertices) positions.push_back(3.0F * vertex.position + 100.0F);
    const std::vector<Shape> pieces =
        checked_cuts(shape.with_positions(positions), {{{1, 0, 0}, 101}}, false);
    ASSERT_EQ(pieces.size(), 2U);
    EXPECT_NEAR(volume_of(pieces[1]), 9.0, 1e-3);
    EXPECT_THAT(error_of([&] {
                    return shape.with_channels({{"short", ChannelKind::Linear, 1, {0}}});
                }),
                HasSubstr("'short' has 1 values"));
    positions.pop_back();
    EXPECT_THAT(error_of([&] { return shape.with_positions(positions); }), HasSubstr("positions for"));
}

}  // namespace
}  // namespace kerf::test
