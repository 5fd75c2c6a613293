// What is laid along a track besides one bent mesh, and what a caller can ask of a track.
#include <kerf/bend.hpp>
#include <kerf/measure.hpp>
#include <numbers>

#include "helpers/cut_checks.hpp"
#include "helpers/error_of.hpp"
#include "library/geometry/mesh_utils.hpp"

namespace kerf::test {
namespace {

using ::testing::HasSubstr;

Track straight_ten() {
    return {.knots = {{{0, 0, 0}}, {{0, 0, 10}}}};
}

Track circle_of(double radius, double wave = 0.0) {
    Track track{true, Frames::Upright, {}};
    for (int k = 0; k < 12; ++k) {
        const double angle = std::numbers::pi * k / 6.0;
        track.knots.push_back(
            {{radius * std::cos(angle), wave * std::sin(2.0 * angle), radius * std::sin(angle)}});
    }
    return track;
}

std::vector<glm::dvec2> square_of(double half) {
    return {{-half, -half}, {half, -half}, {half, half}, {-half, half}};
}

// Returns a bar along z, with a section of 1 by 1.
Mesh bar_of(double length) {
    return sweep({square_of(0.5)}, {.knots = {{{0, 0, 0}}, {{0, 0, length}}}}).mesh;
}

double volume_of_shells(const Mesh& mesh) {
    double sum = 0.0;
    for (const Triangle& triangle : mesh.triangles) {
        const auto [a, b, c] = corners_of(mesh, triangle);
        sum += glm::dot(a, glm::cross(b, c)) / 6.0;
    }
    return sum;
}

Box bounds_of_copy(const Mesh& all, const Mesh& one, std::size_t copy) {
    Box box;
    for (const Vertex& vertex :
         std::span(all.vertices).subspan(copy * one.vertices.size(), one.vertices.size()))
        box.add(vertex.position);
    return box;
}

TEST(Run, TilesOverlapAndStillFillTheTrackFromEndToEnd) {
    const Mesh mesh = bend(bar_of(1), straight_ten(), {.fit = Fit::Tile, .spacing = -0.5}).mesh;
    EXPECT_NEAR(volume_of_shells(mesh), 19.0, 1e-4);
    EXPECT_NEAR(bounds_of(mesh).low.z, 0.0, 1e-5);
    EXPECT_NEAR(bounds_of(mesh).high.z, 10.0, 1e-5);
    EXPECT_NEAR(volume_of_shells(
                    bend(bar_of(1), straight_ten(), {.fit = Fit::Tile, .spacing = 1.0, .count = 3}).mesh),
                8.0, 1e-4);
}

TEST(Run, RigidCopiesKeepEveryLengthAndUprightOnesTheirHeights) {
    const Mesh bar = bar_of(2);
    const Track track = circle_of(5, 1.5);
    for (const Copies copies : {Copies::Rigid, Copies::Upright}) {
        const BendResult result =
            bend(bar, track, {.t = 0.3, .fit = Fit::Tile, .copies = copies, .count = 7});
        ASSERT_EQ(result.mesh.vertices.size(), 7 * bar.vertices.size());
        double most_tilt = 0.0;
        for (std::size_t v = 0; v < result.mesh.vertices.size(); ++v) {
            const std::size_t own = v % bar.vertices.size();
            const glm::vec3 placed =
                result.mesh.vertices[v].position - result.mesh.vertices[v - own].position;
            const glm::vec3 given = bar.vertices[own].position - bar.vertices[0].position;
            ASSERT_NEAR(glm::length(placed), glm::length(given), 1e-4);
            most_tilt = std::max<double>(most_tilt, std::abs(placed.y - given.y));
        }
        EXPECT_EQ(most_tilt < 1e-4, copies == Copies::Upright);
        const PreparedTrack measured(track);
        EXPECT_NEAR(measured.nearest(bounds_of_copy(result.mesh, bar, 1).centre()),
                    (0.3 + 1.0 / 7.0) * measured.length() + 1.0, 0.05);
    }
}

TEST(Run, PostsStandAtBothEndsOfAnOpenTrack) {
    const Mesh post = bar_of(0.2);
    const Mesh mesh =
        bend(post, straight_ten(), {.fit = Fit::Tile, .spacing = 2.2, .copies = Copies::Upright}).mesh;
    ASSERT_EQ(mesh.vertices.size(), 5 * post.vertices.size());
    for (std::size_t k = 0; k < 5; ++k)
        EXPECT_NEAR(bounds_of_copy(mesh, post, k).low.z, 2.45 * static_cast<double>(k), 1e-4);
}

TEST(Run, EndPiecesKeepTheirLengthsMaterialsAndChannels) {
    const auto marked = [](double length, std::uint16_t material) {
        EndPiece piece{bar_of(length)};
        for (Triangle& triangle : piece.mesh.triangles) triangle.material = material;
        piece.channels = {
            {"mark", ChannelKind::Linear, 1, std::vector<float>(piece.mesh.vertices.size(), material)}};
        return piece;
    };
    const EndPiece tile = marked(1.1, 0);
    const BendResult result =
        bend(tile.mesh, straight_ten(), {.fit = Fit::Tile, .start = marked(0.7, 1), .end = marked(2, 2)},
             tile.channels);
    std::array<Box, 3> boxes;
    for (const Triangle& triangle : result.mesh.triangles) {
        for (const Index v : triangle.corners) {
            boxes.at(triangle.material).add(result.mesh.vertices[v].position);
            ASSERT_EQ(result.channels[0].values.at(v), triangle.material);
        }
    }
    for (const auto& [material, from, to] : {std::tuple(1U, 0.0, 0.7), {0U, 0.7, 8.0}, {2U, 8.0, 10.0}}) {
        EXPECT_NEAR(boxes[material].low.z, from, 1e-4);
        EXPECT_NEAR(boxes[material].high.z, to, 1e-4);
    }
}

TEST(Sweep, APipeIsClosedAndHasTheVolumeOfItsSectionTimesItsLength) {
    Track cornered{.knots = {{{0, 0, 0}}, {{0, 0, 9}, glm::dvec3(0.0), glm::dvec3(0.0)}, {{9, 0, 9}}}};
    Track twisted = circle_of(9, 2);
    twisted.frames = Frames::MinimalTwist;
    twisted.bank = 2.0;
    twisted.knots[3].roll = 50.0;
    std::vector<glm::dvec2> repeated = square_of(0.5);
    std::ranges::reverse(repeated);
    repeated.push_back(repeated.front());
    for (const Track& track : {straight_ten(), circle_of(9), twisted, cornered}) {
        for (const SweepOptions& options : {SweepOptions{}, {0.25, 0.85}}) {
            const BendResult pipe = sweep({square_of(0.25), repeated}, track, options);
            const double volume = 0.75 * (options.to - options.from) * PreparedTrack(track).length();
            EXPECT_EQ(count_edges(pipe.mesh).open, 0U);
            EXPECT_NEAR(volume_of_shells(pipe.mesh), volume, 0.005 * volume);
            EXPECT_FALSE(pipe.too_tight);
        }
    }
    EXPECT_EQ(bar_of(5).triangles.size(), 12U);
    EXPECT_NEAR(bounds_of(sweep({square_of(0.5)}, circle_of(9), {-0.1, 0.1}).mesh).centre().z, 0.0, 0.01);
}

TEST(Run, BadInputIsRefusedByName) {
    const auto bent = [](const BendOptions& options) {
        return error_of([&] { return bend(bar_of(1), straight_ten(), options); });
    };
    EXPECT_THAT(bent({.fit = Fit::Tile, .spacing = -1.0}), HasSubstr("whole length"));
    EXPECT_THAT(bent({.fit = Fit::Stretch, .copies = Copies::Rigid}), HasSubstr("cannot be stretched"));
    EXPECT_THAT(bent({.count = 3}), HasSubstr("needs the fit tile"));
    EXPECT_THAT(bent({.fit = Fit::Tile, .count = 1'000'000'000'000}), HasSubstr("triangles"));
    EXPECT_THAT(bent({.fit = Fit::Tile, .start = {bar_of(6)}, .end = {bar_of(6)}}), HasSubstr("no room"));
    const auto swept = [](const SweepProfile& profile, const SweepOptions& options = {}) {
        return error_of([&] { return sweep(profile, straight_ten(), options); });
    };
    EXPECT_THAT(swept({}), HasSubstr("no area"));
    EXPECT_THAT(swept({{{0, 0}, {1, 1}}}), HasSubstr("three different points"));
    EXPECT_THAT(swept({{{0, 0}, {1, 0}, {NAN, 1}}}), HasSubstr("not finite"));
    for (const SweepProfile& profile : {SweepProfile{{{0, 0}, {1, 1}, {1, 0}, {0, 1}}},
                                        {{{0, 0}, {1, 0}, {2, 0}}},
                                        {square_of(1), square_of(1)}})
        EXPECT_THAT(swept(profile), HasSubstr("cross or touch"));
    EXPECT_THAT(swept({square_of(1)}, {0.6, 0.4}), HasSubstr("from before to"));
    EXPECT_THAT(error_of([] { return PreparedTrack({.knots = straight_ten().knots, .bank = -1.0}); }),
                HasSubstr("bank"));
    EXPECT_THAT(error_of([] { return PreparedTrack(straight_ten()).distance_of_knot(2); }),
                HasSubstr("only 2 knots"));
    EXPECT_THAT(error_of([] {
                    return PreparedTrack(straight_ten()).nearest({NAN, 0, 0});
                }),
                HasSubstr("not finite"));
}

TEST(PreparedTrack, KnotsAndNearestPointsAgreeWithItsFrames) {
    const Track track = circle_of(5, 2);
    const PreparedTrack measured(track);
    for (std::size_t k = 0; k < track.knots.size(); ++k)
        EXPECT_LT(
            glm::distance(measured.frame_at(measured.distance_of_knot(k)).position, track.knots[k].position),
            1e-4);
    TestRandom random(3);
    for (int round = 0; round < 50; ++round) {
        const glm::dvec3 point = random.between(0, 12) * glm::dvec3(random.direction());
        const double gap = glm::distance(measured.frame_at(measured.nearest(point)).position, point);
        for (int k = 0; k < 2000; ++k)
            ASSERT_LE(gap,
                      glm::distance(measured.frame_at(measured.length() * k / 2000).position, point) + 1e-4);
    }
    EXPECT_NEAR(PreparedTrack(straight_ten()).nearest({100, 7, 3.21}), 3.21, 1e-5);
    EXPECT_EQ(PreparedTrack(straight_ten()).nearest({0, 1, -4}), 0.0);
    EXPECT_NEAR(PreparedTrack(straight_ten()).nearest({0, 1, 40}), 10.0, 1e-9);
}

TEST(PreparedTrack, ABankedTrackLeansIntoItsBendEitherWayRound) {
    Track track = circle_of(4);
    track.bank = 4.0;
    for (int way = 0; way < 2; ++way, std::ranges::reverse(track.knots)) {
        for (const double distance : {0.0, 3.0, 25.0}) {
            const TrackFrame frame = PreparedTrack(track).frame_at(distance);
            EXPECT_LT(glm::distance(frame.up, glm::normalize(glm::dvec3(0, 1, 0) - frame.position / 4.0)),
                      0.01);
        }
    }
}

}  // namespace
}  // namespace kerf::test
