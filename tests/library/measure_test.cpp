#include <gtest/gtest.h>

#include <glm/gtc/matrix_transform.hpp>

#include "helpers/shapes.hpp"
#include "kerf/cut.hpp"
#include "kerf/measure.hpp"
#include "library/geometry/measure.hpp"

namespace kerf::test {
namespace {

TEST(Measure, ABoxFarFromTheOrigin) {
    const MassProperties mass = mass_properties(moved(cube(), {1000, 0, 0}, {1, 2, 3}));
    EXPECT_NEAR(mass.volume, 6.0, 1e-12);
    EXPECT_NEAR(mass.area, 22.0, 1e-12);
    EXPECT_LT(glm::distance(mass.centre, {1000.5, 1.0, 1.5}), 1e-12);
    EXPECT_NEAR(mass.inertia[0][0], 6.0 * (4 + 9) / 12, 1e-12);
    EXPECT_NEAR(mass.inertia[0][1], 0.0, 1e-12);
}

TEST(Measure, PrincipalAxesOfATurnedBox) {
    Mesh box = moved(cube(), glm::dvec3(0.0), {1, 2, 3});
    const glm::dmat4 turn = glm::rotate(glm::dmat4(1.0), 0.9, {3, 1, 2});
    transform(box, turn);
    const PrincipalAxes principal = principal_axes(mass_properties(box).inertia);
    EXPECT_NEAR(glm::determinant(principal.axes), 1.0, 1e-9);
    const int axis = largest_axis(principal.moments);
    EXPECT_NEAR(principal.moments[axis], 6.5, 1e-5);
    EXPECT_NEAR(std::abs(glm::dot(principal.axes[axis], glm::dvec3(turn[0]))), 1.0, 1e-6);
}

TEST(Measure, TellsOpenFromNonManifold) {
    Mesh mesh = extruded_bitmap({"#.", ".#"});
    EXPECT_EQ(count_edges(mesh).open, 0U);
    EXPECT_EQ(count_edges(mesh).non_manifold, 1U);
    mesh.triangles.pop_back();
    EXPECT_EQ(count_edges(mesh).open, 3U);
}

TEST(Mesh, ComesFromAndGoesToPlainArrays) {
    const std::vector<glm::vec3> positions{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    const std::vector<std::uint32_t> indices{0, 2, 1};
    EXPECT_EQ(index_array(make_mesh(positions, indices)), indices);
    EXPECT_THROW(static_cast<void>(make_mesh(positions, std::span(indices).first(2))), Error);
    EXPECT_THROW(static_cast<void>(make_mesh(positions, indices, std::span(positions).first(1))), Error);
}

TEST(Measure, TheHullOfAThinSliceHasCornersAllRoundBothFaces) {
    const Shape top = cut(prepare(ball(4)), {{1, 2, 3}, 2.0}).pieces.at(0).shape;
    const Shape slice = cut(top, {{1, 2, 3}, 2.1}).pieces.at(1).shape;
    const std::vector<glm::vec3> hull = convex_hull_points(slice.mesh(), 64);
    const auto on_narrow_face = [](const glm::vec3& point) { return glm::dot(point, {1, 2, 3}) > 2.099F; };
    EXPECT_GE(std::ranges::count_if(hull, on_narrow_face), 16);
}

}  // namespace
}  // namespace kerf::test
