#include "kerf/convex.hpp"

#include <gmock/gmock.h>

#include "helpers/cut_checks.hpp"
#include "helpers/error_of.hpp"
#include "helpers/shapes.hpp"
#include "kerf/measure.hpp"
#include "library/geometry/mesh_query.hpp"

namespace kerf::test {
namespace {

Mesh mesh_of(const ConvexPart& part) {
    Mesh mesh = make_mesh(part.points, {});
    for (const std::array<Index, 3>& corners : part.triangles) mesh.triangles.push_back({corners});
    return mesh;
}

bool is_within(double distance, MeshQuery& solid, const glm::dvec3& point) {
    return solid.encloses(point) || solid.nearest_triangle(point, distance) != kNone;
}

glm::dvec3 point_on(const Mesh& mesh, TestRandom& random) {
    const Corners corners = corners_of(mesh, mesh.triangles[random.below(mesh.triangles.size())]);
    const glm::dvec3 on_edge = glm::mix(corners[0], corners[1], random.between(0.0, 1.0));
    return glm::mix(on_edge, corners[2], random.between(0.0, 1.0));
}

void expect_closed_and_convex(const Mesh& hull) {
    EXPECT_EQ(count_edges(hull).open, 0U);
    for (const Triangle& face : hull.triangles) {
        const Corners corners = corners_of(hull, face);
        for (const Vertex& vertex : hull.vertices)
            ASSERT_LT(glm::dot(glm::dvec3(vertex.position) - corners[0], area_vector(corners)), 1e-5);
    }
}

// Returns the number of hulls.
std::size_t expect_hulls_within(double error, const Mesh& mesh) {
    const Shape shape = prepare(mesh);
    const std::vector<ConvexPart> parts = convex_parts(shape, {error});
    MeshQuery solid(shape.mesh());
    TestRandom random(1);
    Mesh all;
    for (const ConvexPart& part : parts) {
        const Mesh hull = mesh_of(part);
        expect_closed_and_convex(hull);
        EXPECT_LE(part.error, error);
        for (int k = 0; k < 40; ++k) EXPECT_TRUE(is_within(error, solid, point_on(hull, random)));
        append(all, hull);
    }
    MeshQuery hulls(all);
    for (int k = 0; k < 400; ++k) EXPECT_TRUE(is_within(error, hulls, point_on(shape.mesh(), random)));
    return parts.size();
}

TEST(ConvexParts, AConvexShapeGetsOneHullAndAnLGetsTwo) {
    EXPECT_EQ(expect_hulls_within(0.05, ball(4)), 1U);
    EXPECT_EQ(convex_parts(prepare(cube())).at(0).triangles.size(), 12U);
    EXPECT_EQ(expect_hulls_within(1e-3, extruded_bitmap({"#..", "#..", "###"})), 2U);
}

TEST(ConvexParts, ASmallerErrorTakesMoreHulls) {
    EXPECT_LT(expect_hulls_within(0.2, torus()), expect_hulls_within(0.03, torus()));
}

TEST(ConvexParts, HollowsOverlappingPartsAndSheetsAreFollowed) {
    EXPECT_GT(expect_hulls_within(0.15, nested_balls({1.0, 0.9})), 8U);
    EXPECT_GT(expect_hulls_within(0.1, joined({ball(2), moved(ball(2), {1.5, 0, 0})})), 1U);
    EXPECT_EQ(expect_hulls_within(0.01, grid(4, 4, [](int x, int z) { return glm::vec3(x, 0, z); })), 1U);
    EXPECT_EQ(expect_hulls_within(0.01, grid(2, 1, [](int x, int z) { return glm::vec3(x, x % 2, z); })), 2U);
}

TEST(ConvexParts, LimitsComeBeforeTheErrorWhichIsThenReported) {
    const Shape ring = prepare(torus());
    const std::vector<ConvexPart> parts = convex_parts(ring, {1e-3, 3, 10});
    EXPECT_EQ(parts.size(), 3U);
    for (const ConvexPart& part : parts) {
        EXPECT_LE(part.points.size(), 10U);
        EXPECT_GT(part.error, 0.05);
    }
    EXPECT_THAT(error_of([&] { return convex_parts(ring, {0.0}); }), ::testing::HasSubstr("max_error"));
    EXPECT_THAT(error_of([&] { return convex_parts(ring, {{}, 0}); }), ::testing::HasSubstr("max_parts"));
    EXPECT_THAT(error_of([&] { return convex_parts(ring, {{}, 1, 3}); }), ::testing::HasSubstr("4 points"));
}

}  // namespace
}  // namespace kerf::test
