#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <glm/gtc/matrix_transform.hpp>
#include <numbers>

#include "helpers/cut_checks.hpp"
#include "helpers/error_of.hpp"
#include "helpers/shapes.hpp"
#include "kerf/measure.hpp"
#include "library/bend/bend_plan.hpp"

namespace kerf::test {
namespace {

constexpr double kPi = std::numbers::pi;

Track through(const std::vector<glm::dvec3>& points, bool closed = false,
              Frames frames = Frames::MinimalTwist) {
    Track track{closed, frames, {}};
    for (const glm::dvec3& point : points) track.knots.push_back({point});
    return track;
}

Track circle() {
    return through({{5, 0, 0}, {0, 0, 5}, {-5, 0, 0}, {0, 0, -5}}, true);
}

Track knotted(Frames frames = Frames::MinimalTwist) {
    return through({{0, 0, 0}, {6, 3, 1}, {7, -2, 8}, {0, 5, 9}, {-5, 0, 3}}, true, frames);
}

Mesh beam(double length, double width = 1.0) {
    return prepare(moved(cube(), {-width / 2, -width / 2, 0}, {width, width, length})).mesh();
}

// The largest change of up between neighbouring frames, past the ends too.
double roughness(const Path& path) {
    double worst = 0.0;
    for (int k = -20; k < 2020; ++k) {
        const double change = glm::distance(path.frame_at(path.length() * k / 2000).up,
                                            path.frame_at(path.length() * (k + 1) / 2000).up);
        worst = std::isnan(change) ? 1e9 : std::max(worst, change);
    }
    return worst;
}

TEST(Bend, UnevenKnotsGiveEqualTiles) {
    const Track track = through({{0, 0, 0}, {1, 0, 0}, {10, 0, 0}});
    EXPECT_NEAR(Path(track).frame_at(0.5 * Path(track).length()).position.x, 5.0, 1e-5);
    const Mesh tile = beam(1.0);
    const Mesh bent = bend(tile, track, {.fit = Fit::Tile}).mesh;
    ASSERT_EQ(bent.vertices.size(), 10 * tile.vertices.size());
    for (std::size_t v = 0; v < bent.vertices.size(); ++v) {
        const std::size_t copy = v / tile.vertices.size();
        EXPECT_NEAR(bent.vertices[v].position.x,
                    static_cast<float>(copy) + tile.vertices[v % tile.vertices.size()].position.z, 1e-5);
    }
}

TEST(Bend, ThreeTenthsFillAShortTrackToItsEnd) {
    const Mesh bent = bend(beam(0.1, 0.1), through({{0, 0, 0}, {0, 0, 0.3}}), {.fit = Fit::Tile}).mesh;
    EXPECT_EQ(bent.triangles.size(), 36U);
    EXPECT_NEAR(bounds_of(bent).low.z, 0.0, 1e-7);
    EXPECT_NEAR(bounds_of(bent).high.z, 0.3, 1e-7);
}

TEST(Bend, APreparedTrackGivesItsLengthAndFrames) {
    const PreparedTrack ring(circle());
    EXPECT_NEAR(ring.length(), 10.0 * kPi, 0.02);
    const TrackFrame quarter = ring.frame_at(1.25 * ring.length());
    EXPECT_LT(glm::distance(quarter.position, glm::dvec3(0, 0, 5)), 1e-4);
    EXPECT_LT(glm::distance(quarter.tangent, glm::dvec3(-1, 0, 0)), 1e-4);
    EXPECT_LT(glm::distance(glm::cross(quarter.side, quarter.up), quarter.tangent), 1e-9);
    EXPECT_THROW(static_cast<void>(ring.frame_at(NAN)), Error);
}

TEST(Bend, GoesOnStraightPastAnOpenEnd) {
    EXPECT_NEAR(bounds_of(bend(beam(4), through({{0, 0, 0}, {0, 0, 10}}), {.t = 0.9}).mesh).high.z, 13.0,
                1e-5);
}

TEST(Bend, FourAutomaticKnotsMakeACircle) {
    EXPECT_NEAR(Path(circle()).length(), 10 * kPi, 0.01);
}

TEST(Bend, ACoarseSolidBecomesSmoothAndStaysClosed) {
    const Mesh bent = bend(beam(8), circle(), {.t = 0.9}).mesh;
    EXPECT_EQ(count_edges(bent).open, 0U);
    EXPECT_NEAR(mass_properties(bent).volume, 8.0, 0.02);
    EXPECT_EQ(count_edges(bend(torus(7, 5), knotted(), {.fit = Fit::Stretch}).mesh).open, 0U);
}

TEST(Bend, NormalsFollowTheSurfaceUnderStretchCurvatureAndTwist) {
    Track track = knotted();
    track.knots[1].roll = 120;
    const Path path(track);
    const glm::vec3 normal = glm::normalize(glm::vec3(1, 2, 3));
    const glm::vec3 along = perpendicular(normal);
    for (const float z : {1.0F, 4.0F, 12.0F, 25.0F}) {
        const glm::vec3 point(0.6F, -0.5F, z);
        std::array<Vertex, 3> patch{
            {{point, normal}, {point + 0.01F * along}, {point + 0.01F * glm::cross(normal, along)}}};
        path.bend(patch, glm::dvec3(0.0));
        const glm::vec3 facing =
            glm::normalize(area_vector({patch[0].position, patch[1].position, patch[2].position}));
        EXPECT_LT(glm::distance(patch[0].normal, facing), 0.01F) << z;
    }
    Mesh slope = soup({{{{0, 0, 0}, {0, 1, 1}, {1, 0, 0}}}});
    for (Vertex& vertex : slope.vertices) vertex.normal = glm::normalize(glm::vec3(0, 1, -1));
    const Mesh stretched = bend(slope, through({{0, 0, 0}, {0, 0, 3}}), {.fit = Fit::Stretch}).mesh;
    EXPECT_LT(glm::distance(stretched.vertices[0].normal, glm::normalize(glm::vec3(0, 3, -1))), 1e-5F);
}

TEST(Bend, FramesNeverFlipAndMeetAtTheSeam) {
    for (const Frames frames : {Frames::MinimalTwist, Frames::Upright}) {
        EXPECT_LT(roughness(Path(knotted(frames))), 0.05);
        EXPECT_LT(roughness(Path(through({{0, 0, 0}, {0, 5, 5}, {0, 10, 0}, {0, 5, -5}}, true, frames))),
                  0.05);
        EXPECT_LT(roughness(Path(through({{0, 0, 0}, {0, 9, 0}}, false, frames))), 0.05);
    }
}

TEST(Bend, UprightStaysLevelOnAHelix) {
    std::vector<glm::dvec3> helix(24);
    for (std::size_t k = 0; k < helix.size(); ++k)
        helix[k] = {std::cos(0.7 * static_cast<double>(k)), 0.4 * static_cast<double>(k),
                    std::sin(0.7 * static_cast<double>(k))};
    const Path upright(through(helix, false, Frames::Upright));
    for (int k = 0; k < 15; ++k) EXPECT_NEAR(upright.frame_at(k).side().y, 0.0, 1e-3);
    EXPECT_GT(std::abs(Path(through(helix)).frame_at(3.0).side().y), 0.3);
}

TEST(Bend, CuspsAndDoubledKnotsGiveUnitFrames) {
    Track zero_handles = through({{0, 0, 0}, {0, 0, 3}, {3, 0, 3}});
    for (Knot& knot : zero_handles.knots) knot.in = knot.out = glm::dvec3(0.0);
    for (const Track& track :
         {zero_handles, through({{0, 0, 0}, {0, 0, 4}, {0, 0, 0}}), through({{0, 0, 0}, {1, 0, 0}}, true),
          through({{0, 0, 0}, {0, 0, 0}, {2, 0, 1}, {2, 0, 1}, {4, 0, 0}, {4, 0, 0}})}) {
        for (const Vertex& vertex : bend(beam(1, 0.1), track, {.fit = Fit::Stretch}).mesh.vertices) {
            ASSERT_NEAR(glm::length(vertex.normal), 1.0F, 1e-4F);
            ASSERT_LT(glm::length(vertex.position), 6.0F);
        }
        EXPECT_LT(roughness(Path(track)), 1e-3);
    }
}

TEST(Bend, AppliesAxesOffsetAndBothTransforms) {
    BendOptions options{.forward = Axis::MinusX, .up = Axis::PlusZ, .offset = {0, 2}};
    options.mesh_transform = glm::scale(glm::dmat4(1.0), {3, 1, 1});
    options.track_transform = glm::scale(glm::translate(glm::dmat4(1.0), {7, 0, 0}), glm::dvec3(10.0));
    const Box box = bounds_of(bend(cube(), through({{0, 0, 0}, {0, 0, 1}}), options).mesh);
    EXPECT_LT(glm::distance(box.low, {6, 2, -3}) + glm::distance(box.high, {7, 3, 0}), 1e-5F);
}

TEST(Bend, WarnsWhereTheMeshIsWiderThanTheBend) {
    EXPECT_FALSE(bend(beam(3, 9), circle()).too_tight);
    EXPECT_TRUE(bend(beam(3, 11), circle()).too_tight);
}

TEST(Bend, RefusesWhatIsPastItsLimits) {
    EXPECT_THROW(static_cast<void>(bend(beam(1e-6), circle(), {.fit = Fit::Tile})), Error);
    EXPECT_THROW(static_cast<void>(bend(beam(1e9), circle())), Error);
    EXPECT_THROW(static_cast<void>(bend(beam(1), circle(), {.t = std::nan("")})), Error);
    EXPECT_THROW(static_cast<void>(bend(beam(1), circle(), {.up = Axis::MinusZ})), Error);
    EXPECT_THROW(Path(through({{1, 1, 1}, {1, 1, 1}})), Error);
    EXPECT_THROW(Path(through(std::vector<glm::dvec3>(kMaxKnots + 1))), Error);
}

Track right_angle() {
    Track track = through({{0, 0, 0}, {0, 0, 4}, {4, 0, 4}}, false, Frames::Upright);
    for (Knot& knot : track.knots) knot.in = knot.out = glm::dvec3(0.0);
    return track;
}

TEST(Bend, ASharpCornerIsMitred) {
    const BendResult bent = bend(beam(1.0), right_angle(), {.fit = Fit::Stretch});
    EXPECT_FALSE(bent.too_tight);
    EXPECT_LT(bent.mesh.triangles.size(), 200U);
    EXPECT_EQ(count_edges(bent.mesh).open, 0U);
    // A mitre adds as much outside the corner as it takes away inside, and its tip is the square's corner.
    EXPECT_NEAR(mass_properties(bent.mesh).volume, 8.0, 0.01);
    EXPECT_TRUE(std::ranges::any_of(bent.mesh.vertices, [](const Vertex& vertex) {
        return glm::distance(vertex.position, {-0.5F, 0.5F, 4.5F}) < 0.005F;
    }));
}

TEST(Bend, TheCrossSectionFollowsTheScalesOfTheKnots) {
    Track track = through({{0, 0, 0}, {0, 0, 6}});
    track.knots[1].scale = 3.0;
    const Mesh frustum = bend(beam(1.0), track, {.fit = Fit::Stretch}).mesh;
    EXPECT_NEAR(mass_properties(frustum).volume, 6.0 * (1.0 + 3.0 + 9.0) / 3.0, 0.01);
}

TEST(Bend, SpacingLeavesGapsBetweenTiles) {
    const Track ring = circle();
    const double length = Path(ring).length();
    const Mesh tiles = bend(beam(1.0), ring, {.fit = Fit::Tile, .spacing = 1.0}).mesh;
    EXPECT_NEAR(mass_properties(tiles).volume / length, 0.5, 0.01);
}

TEST(Bend, AdaptiveSplittingSparesTheStraightStretches) {
    const Track hook = through({{0, 0, 0}, {0, 0, 20}, {0, 0, 40}, {1, 0, 41}, {2, 0, 40}});
    const Mesh even = bend(beam(1.0, 0.1), hook, {.fit = Fit::Stretch}).mesh;
    const Mesh adapted = bend(beam(1.0, 0.1), hook, {.fit = Fit::Stretch, .adaptive = true}).mesh;
    EXPECT_LT(3 * adapted.triangles.size(), even.triangles.size());
    EXPECT_EQ(count_edges(adapted).open, 0U);
    EXPECT_NEAR(mass_properties(adapted).volume / mass_properties(even).volume, 1.0, 0.005);
}

TEST(Bend, ABadScaleSpacingOrToleranceIsNamed) {
    for (const double bad : {-1.0, std::nan(""), HUGE_VAL}) {
        Track track = circle();
        EXPECT_THAT(error_of([&] { return bend(beam(1), track, {.fit = Fit::Tile, .spacing = bad}); }),
                    testing::HasSubstr("spacing"));
        EXPECT_THAT(error_of([&] { return bend(beam(1), track, {.tolerance = bad}); }),
                    testing::HasSubstr("tolerance"));
        track.knots[1].scale = bad;
        EXPECT_THAT(error_of([&] { return bend(beam(1), track); }), testing::HasSubstr("scale"));
    }
}

TEST(Bend, AToleranceBoundsTheErrorAndTheCountIsKnownBeforehand) {
    const Path path(knotted());
    std::size_t coarser = 0;
    for (const double tolerance : {0.1, 0.01, 0.001}) {
        const BendOptions options{.fit = Fit::Stretch, .tolerance = tolerance};
        const Mesh wire = bend(beam(1.0, 1e-4), knotted(), options).mesh;
        EXPECT_EQ(BendPlan(beam(1.0, 1e-4), knotted(), options).triangle_count(), wire.triangles.size());
        EXPECT_GT(wire.triangles.size(), std::exchange(coarser, wire.triangles.size()));
        double worst = 0.0;
        for (int k = 0; k < 300; ++k) {
            const glm::dvec3 point = path.frame_at(path.length() * k / 300).position;
            double nearest = 1e9;
            for (const Triangle& triangle : wire.triangles) {
                const auto [a, b, c] = corners_of(wire, triangle);
                for (const glm::dvec3& edge : {b - a, c - a}) {
                    const double t = std::clamp(glm::dot(point - a, edge) / glm::dot(edge, edge), 0.0, 1.0);
                    nearest = std::min(nearest, glm::distance(point, a + t * edge));
                }
            }
            worst = std::max(worst, nearest);
        }
        EXPECT_LT(worst, tolerance);
        EXPECT_GT(worst, tolerance / 10.0) << "the mesh is far finer than was asked";
    }
}

}  // namespace
}  // namespace kerf::test
