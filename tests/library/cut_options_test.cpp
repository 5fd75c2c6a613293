#include <gmock/gmock.h>

#include <glm/gtc/matrix_transform.hpp>

#include "helpers/error_of.hpp"
#include "helpers/option_checks.hpp"
#include "helpers/shapes.hpp"
#include "kerf/measure.hpp"
#include "library/geometry/cut_repeatedly.hpp"
#include "library/shape/shape_data.hpp"

namespace kerf::test {
namespace {

using ::testing::HasSubstr;

Shape comb() {
    return prepare(extruded_bitmap({"#.#.#", "#.#.#", "#####"}));
}

std::vector<double> volumes_of(const CutResult& result) {
    std::vector<double> volumes;
    for (const Piece& piece : result.pieces)
        volumes.push_back(std::round(1000.0 * volume_of(piece.shape)) / 1000.0);
    std::ranges::sort(volumes);
    return volumes;
}

TEST(LocalCut, TakesTheRegionNearestAPoint) {
    const CutResult result = cut(comb(), {{0, 1, 0}, 2.5}, {.nearest_to = glm::dvec3(7, 0, 0.5)});
    EXPECT_EQ(volumes_of(result), (std::vector{0.5, 10.5}));
    ASSERT_EQ(result.outlines.size(), 1U);
    EXPECT_GE(result.outlines[0].points[0].x, 4.0F);
}

TEST(LocalCut, TakesEachRegionThatABladeTouches) {
    const Plane plane{{0, 1, 0}, 2.5};
    EXPECT_EQ(volumes_of(cut(comb(), plane, {.blade = {{-1, 0, 0.5}, {2.1, 0, 0.5}}})),
              (std::vector{0.5, 0.5, 10.0}));
    EXPECT_EQ(
        volumes_of(cut(comb(), plane, {.blade = {{1.5, 0, -1}, {3.5, 0, -1}, {3.5, 0, 2}, {1.5, 0, 2}}})),
        (std::vector{0.5, 10.5}));
    const CutResult between = cut(comb(), plane, {.blade = {{1.5, 0, -1}, {1.5, 0, 2}}});
    EXPECT_EQ(between.outcome, Outcome::Missed);
    EXPECT_EQ(between.side, PlaneSide::Both);
}

TEST(LocalCut, ARingCutOnceIsOnePieceAndCutTwiceIsTwo) {
    const CutResult once = cut(prepare(torus()), {{0.1, 0, 1}, 0}, {.nearest_to = glm::dvec3(1, 0, 0)});
    ASSERT_EQ(once.pieces.size(), 1U);
    const CutOptions far_side{.nearest_to = glm::dvec3(0, 0, 1)};
    EXPECT_EQ(cut(once.pieces[0].shape, {{1, 0, 0.1}, 0}, far_side).pieces.size(), 2U);
    EXPECT_EQ(cut(prepare(once.pieces[0].shape.mesh()), {{1, 0, 0.1}, 0}, far_side).pieces.size(), 2U);
}

TEST(LocalCut, AnArmComesOffWithItsSleeve) {
    const Shape dressed = prepare(joined({comb().mesh(), moved(cube(), {-0.2, 2.2, 0.2}, {0.5, 0.6, 0.5})}));
    EXPECT_EQ(volumes_of(cut(dressed, {{0, 1, 0}, 2.5}, {.nearest_to = glm::dvec3(0.9, 0, 0.9)})),
              (std::vector{0.575, 10.575}));
}

TEST(CutOptions, KeepingOneSideGivesThatSidesPieces) {
    const Shape shape = prepare(sponge());
    TestRandom random(3);
    for (int k = 0; k < 30; ++k) {
        const Plane plane = awkward_plane(shape, random);
        CutResult both = cut(shape, plane);
        const bool above = k % 2 == 0;
        if (both.outcome != Outcome::Cut) continue;
        std::erase_if(both.pieces, [&](const Piece& piece) { return piece.above != above; });
        EXPECT_EQ(volumes_of(cut(shape, plane, {.keep = above ? PlaneSide::Above : PlaneSide::Below})),
                  volumes_of(both));
    }
}

TEST(CutOptions, CapsGetTheirMaterialUvScaleAndNumber) {
    const Shape half = cut(prepare(cube()), {{1, 0, 0}, 0.5}, {.cap = {7, 0.25}}).pieces.at(0).shape;
    const Shape quarter = cut(half, {{0, 1, 0}, 0.5}).pieces.at(0).shape;
    const std::array<std::uint16_t, 3> materials{0, 7, kCapMaterial};
    for (std::size_t t = 0; t < quarter.mesh().triangles.size(); ++t)
        EXPECT_EQ(quarter.mesh().triangles[t].material, materials.at(quarter.cut_number(t)));
    const std::vector<Submesh> draws = submeshes(quarter.mesh());
    ASSERT_EQ(draws.size(), 3U);
    const Vertex& a = quarter.mesh().vertices[draws[1].indices[0]];
    const Vertex& b = quarter.mesh().vertices[draws[1].indices[1]];
    EXPECT_NEAR(glm::distance(a.uv, b.uv), 4.0F * glm::distance(a.position, b.position), 1e-5F);
}

TEST(CutOptions, TheResultHasOutlinesOrTheSideOfAMiss) {
    const Shape hollow = prepare(nested_balls({1.0, 0.5}));
    for (const PlaneSide keep : {PlaneSide::Both, PlaneSide::Above, PlaneSide::Below}) {
        const std::vector<Outline> outlines = cut(hollow, {{0, 0, 1}, 0.1}, {.keep = keep}).outlines;
        ASSERT_EQ(outlines.size(), 2U);
        for (const auto& [points, is_hole] : outlines) {
            EXPECT_EQ(glm::length(points[0]) < 0.6F, is_hole);
            EXPECT_EQ(glm::cross(points[0], points[2]).z < 0.0F, is_hole);
        }
    }
    EXPECT_EQ(cut(hollow, {{0, 0, 1}, 2}).side, PlaneSide::Below);
    EXPECT_EQ(cut(hollow, {{0, 0, 1}, -1}).side, PlaneSide::Above);
}

TEST(PrepareOptions, EachRepairCanBeTurnedOff) {
    Mesh cup = cube();
    cup.triangles.pop_back();
    EXPECT_EQ(count_edges(prepare(cup, {}, {.fill_holes = false}).mesh()).open, 3U);
    EXPECT_NEAR(volume_of(prepare(flipped(cube()), {}, {.turn_faces = false})), -1.0, 1e-9);
    const Shape bare = prepare(ball(1), {}, {.make_uvs = false});
    for (const Vertex& vertex : bare.mesh().vertices) EXPECT_EQ(vertex.uv, glm::vec2(0.0F));
}

TEST(ManyParts, PiecesAgreeWithAFreshSearchForContacts) {
    for (std::uint64_t seed = 0; seed < 8; ++seed) EXPECT_NO_THROW(random_heap_chain(seed, 5)) << seed;
}

TEST(ManyParts, ARodThatEndsInACavityComesFreeWithIt) {
    // The rod's first vertices lie in the hollow, where they must not count as touching the outer ball.
    for (const double sign : {1.0, -1.0}) {
        const Mesh rod = moved(cube(), {sign > 0.0 ? -0.1 : -0.8, -0.05, -0.05}, {0.9, 0.1, 0.1});
        const Shape shape = prepare(joined({nested_balls({1.0, 0.6}), rod}));
        EXPECT_EQ(cut(shape, {{sign, 0, 0}, 0.3}).pieces.size(), 3U);
    }
}

TEST(ManyParts, PartsThatTouchWithinRoundingHoldTogether) {
    for (const auto& [gap, pieces] : {std::pair(2e-7, 2U), std::pair(1e-3, 4U)}) {
        const Shape stack = prepare(joined({cube(), moved(cube(), {0.2, 1.0 + gap, 0.2}, glm::dvec3(0.5))}));
        EXPECT_EQ(checked_cuts(stack, {{{1, 0, 0}, 0.4}}).size(), pieces) << gap;
    }
}

TEST(ManyParts, AHoleStaysWithItsOwnSolidWhereAnotherCoversIt) {
    // The plate is smaller than the ring's outline, and covers the ring's hole.
    const Mesh plate = moved(cube(), {-0.8, -0.1, -0.8}, {1.6, 0.2, 1.6});
    for (const Piece& piece : cut(prepare(joined({torus(), plate})), {{0, 1, 0}, 0.01}).pieces)
        EXPECT_EQ(ShapeData::of(piece.shape).shells.size(), 2U);
}

TEST(ManyParts, SolidsStayApartAtACornerThatCutsGaveThemBoth) {
    Shape shape = prepare(joined(
        {moved(cube(), {-0.5, -0.5, -0.5}, {2, 1, 1}), moved(cube(), {-0.4, -0.4, -0.4}, {1, 2, 0.8})}));
    for (const glm::dvec3 normal : {glm::dvec3(1, 0, 0), {0, 1, 0}, {0, 0, 1}})
        shape = cut(shape, {normal, 0.0}).pieces.at(0).shape;
    EXPECT_EQ(ShapeData::of(shape).shells.size(), 2U);
}

TEST(Misuse, EachErrorNamesWhatIsWrong) {
    Mesh broken = cube();
    broken.triangles[3].corners[1] = 999;
    EXPECT_THAT(error_of([&] { return mass_properties(broken); }), HasSubstr("triangle 3: index 999"));
    EXPECT_THAT(error_of([&] { return count_edges(broken); }), HasSubstr("triangle 3: index 999"));
    EXPECT_THAT(error_of([] { return cut(comb(), {}, {.cap = {0, -1.0}}); }), HasSubstr("uv_length"));
    EXPECT_THAT(error_of([] {
                    return cut(comb(), {}, {.blade = {{0, 0, 0}, {NAN, 0, 0}}});
                }),
                HasSubstr("corner 1"));

    std::array shapes{comb(), comb()};
    shapes[0] = std::move(shapes[1]);
    EXPECT_THAT(error_of([&] { return cut(shapes.back(), {}); }), HasSubstr("moved from"));
}

TEST(Misuse, MassIgnoresTheCallersFlags) {
    Mesh marked = cube();
    for (Triangle& triangle : marked.triangles) triangle.flags = 0xFFFF;
    EXPECT_NEAR(mass_properties(marked).volume, 1.0, 1e-12);
}

TEST(Measure, HullPointsAreBoundedAndKeepTheBox) {
    const Mesh mesh = moved(ball(4), {1, 2, 3}, {3, 1, 0.5});
    const std::vector<glm::vec3> points = convex_hull_points(mesh, 20);
    Box box;
    for (const glm::vec3& point : points) box.add(point);
    EXPECT_THAT(points.size(), ::testing::AllOf(::testing::Ge(12U), ::testing::Le(20U)));
    EXPECT_TRUE(box.contains(bounds_of(mesh)));
}

}  // namespace
}  // namespace kerf::test
