#include <gmock/gmock.h>

#include <glm/gtc/matrix_transform.hpp>
#include <numbers>

#include "helpers/error_of.hpp"
#include "helpers/option_checks.hpp"
#include "helpers/shapes.hpp"
#include "helpers/solid_checks.hpp"
#include "helpers/stroke_checks.hpp"
#include "kerf/measure.hpp"
#include "kerf/shatter.hpp"
#include "kerf/skin.hpp"
#include "library/geometry/channel_values.hpp"
#include "library/geometry/cut_repeatedly.hpp"
#include "library/geometry/mesh_query.hpp"

namespace kerf::test {
namespace {

using ::testing::HasSubstr;

Shape two_by_two() {
    return box_tool({0, 0, 0}, {2, 2, 2});
}

glm::dmat4 placed_at(const glm::dvec3& place, double size = 1.0) {
    return glm::scale(glm::translate(glm::dmat4(1.0), place), glm::dvec3(size));
}

glm::dmat4 askew() {
    return glm::rotate(placed_at({0.3, -0.2, 0.1}), 1.0, {1, 2, 3});
}

Shape transformed_shape(const Shape& shape, const glm::dmat4& matrix) {
    Mesh mesh = shape.mesh();
    transform(mesh, matrix);
    return prepare(mesh);
}

double area_with(const Shape& shape, std::uint16_t material) {
    double area = 0.0;
    for (const Triangle& triangle : shape.mesh().triangles) {
        if (triangle.material == material)
            area += glm::length(area_vector(corners_of(shape.mesh(), triangle)));
    }
    return area;
}

template <class Visit>
void for_each_cap(const Shape& shape, const Visit& visit) {
    for (std::size_t t = 0; t < shape.mesh().triangles.size(); ++t) {
        if (shape.cut_number(t) == shape.cut_count()) visit(shape.mesh().triangles[t]);
    }
}

TEST(Solid, ABoxTakesACornerAndEachSideCanBeKeptAlone) {
    const Shape tool = box_tool({1, 1, 1}, {3, 3, 3});
    const std::vector<Piece> both = checked_split(two_by_two(), tool);
    ASSERT_EQ(both.size(), 2U);
    EXPECT_TRUE(both[0].above);
    EXPECT_DOUBLE_EQ(volume_of(both[0].shape), 7.0);
    EXPECT_EQ(both[1].shape.mesh().triangles.size(), 12U);
    EXPECT_DOUBLE_EQ(area_with(both[1].shape, kCapMaterial), 3.0);
    EXPECT_DOUBLE_EQ(volume_of(subtract(two_by_two(), tool).pieces.at(0).shape), 7.0);
    const CutResult inside = intersect(two_by_two(), tool, glm::dmat4(1.0), {.material = 7});
    ASSERT_EQ(inside.pieces.size(), 1U);
    EXPECT_DOUBLE_EQ(area_with(inside.pieces[0].shape, 7), 3.0);
}

TEST(Solid, AToolThatMissesOrSwallowsTheShapeSaysWhereItLies) {
    const Shape shape = prepare(ball());
    const Shape tool = ball_tool({}, 1.0);
    for (const auto& [matrix, side] :
         {std::pair(placed_at({1.5, 1.5, 0}), PlaneSide::Above), {placed_at({}, 2.0), PlaneSide::Below}}) {
        const CutResult result = split(shape, tool, matrix);
        EXPECT_EQ(result.outcome, Outcome::Missed);
        EXPECT_EQ(result.side, side);
        const CutResult nothing =
            side == PlaneSide::Above ? intersect(shape, tool, matrix) : subtract(shape, tool, matrix);
        EXPECT_EQ(nothing.outcome, Outcome::Cut);
        EXPECT_TRUE(nothing.pieces.empty());
    }
}

TEST(Solid, AToolInsideLeavesACavityAndAHollowOneAnIsland) {
    const std::vector<Piece> pieces = checked_split(prepare(ball(4)), prepare(nested_balls({0.6, 0.3})));
    ASSERT_EQ(pieces.size(), 3U);
    EXPECT_TRUE(pieces[1].above);
    EXPECT_NEAR(volume_of(pieces[2].shape), volume_of(prepare(nested_balls({0.6, 0.3}))), 1e-6);
    // A plane that meets only the solid round the cavity must leave the cavity in it.
    EXPECT_EQ(checked_cuts(largest_of({pieces[0].shape, pieces[1].shape}), {{{0, 1, 0}, 0.8}}).size(), 2U);
}

TEST(Solid, FacesThatCoincideLeaveNoFilmEvenIfOnlyWithinRounding) {
    struct Case {
        glm::dvec3 low, high;
        double volume, area, cap_area;
    };
    for (const glm::dmat4& turn : {glm::dmat4(1.0), askew()}) {
        const Shape shape = transformed_shape(two_by_two(), turn);
        for (const Case& each : {Case{{1, 1, 1}, {2, 2, 2}, 7, 24, 3}, Case{{0, 0, 0}, {2, 2, 1}, 4, 16, 4},
                                 Case{{0.5, 0.5, 0}, {1.5, 1.5, 2}, 6, 30, 8}}) {
            const std::vector<Piece> pieces = checked_split(shape, box_tool(each.low, each.high), turn);
            ASSERT_EQ(pieces.size(), 2U);
            EXPECT_NEAR(volume_of(pieces[0].shape), each.volume, 1e-5);
            EXPECT_NEAR(mass_properties(pieces[0].shape).area, each.area, 1e-4);
            for (const Piece& piece : pieces)
                EXPECT_NEAR(area_with(piece.shape, kCapMaterial), each.cap_area, 1e-4);
        }
        EXPECT_EQ(split(shape, box_tool({2, 0, 0}, {3, 2, 2}), turn).outcome, Outcome::Missed);
        EXPECT_EQ(split(shape, two_by_two(), turn).side, PlaneSide::Below);
    }
}

TEST(Solid, TheSameBiteTwiceCutsNothingTheSecondTime) {
    const Shape tool = ball_tool({0.9, 0.2, 0.1}, 0.5);
    const Shape bitten = subtract(prepare(ball()), tool).pieces.at(0).shape;
    EXPECT_EQ(subtract(bitten, tool).outcome, Outcome::Missed);
}

TEST(Solid, VoxelsKeepTheirVolumeAndArea) {
    for (std::uint64_t seed = 0; seed < 24; ++seed) EXPECT_NO_THROW(check_random_voxels(seed)) << seed;
}

TEST(Solid, ChainsOfGrazingToolsLeaveSoundPieces) {
    SolidStats stats;
    for (std::uint64_t seed = 0; seed < 60; ++seed)
        EXPECT_NO_THROW(random_solid_chain(seed, 8, stats)) << seed;
    EXPECT_LT(2 * stats.misses, stats.operations);
}

TEST(Solid, CapsHaveTheToolsNormalsAndUvsAtTheAskedScale) {
    const glm::dvec3 centre(1.0, 2.0, 1.0);
    const glm::dmat4 mirrored = glm::scale(placed_at(centre), {-0.7, 0.7, 0.7});
    for (const Piece& piece :
         split(two_by_two(), ball_tool({}, 1.0), mirrored, {{.uv_length = 0.5}}).pieces) {
        const Mesh& mesh = piece.shape.mesh();
        for_each_cap(piece.shape, [&](const Triangle& cap) {
            const auto& [a, b, c] = std::array{mesh.vertices[cap.corners[0]], mesh.vertices[cap.corners[1]],
                                               mesh.vertices[cap.corners[2]]};
            const glm::dvec3 radial =
                glm::normalize(glm::dvec3(a.position) - centre) * (piece.above ? -1.0 : 1.0);
            EXPECT_GT(glm::dot(radial, glm::dvec3(a.normal)), 0.9999);
            const double uv_area = glm::length(area_vector({{{a.uv, 0}, {b.uv, 0}, {c.uv, 0}}}));
            EXPECT_THAT(0.25 * uv_area / glm::length(area_vector(corners_of(mesh, cap))),
                        ::testing::DoubleNear(0.78, 0.23));
        });
    }
}

TEST(Solid, TheSkinKeepsItsChannelsAndCapsTakeValuesFromTheOutline) {
    const Shape shape = prepare_with_channels(ball());
    for (const Piece& piece : checked_split(shape, ball_tool({1, 0, 0}, 0.4))) {
        const Mesh& mesh = piece.shape.mesh();
        for (std::size_t t = 0; t < mesh.triangles.size(); ++t) {
            const Index v = mesh.triangles[t].corners[0];
            const std::span<const float> place = values_at(piece.shape.channels()[0], v);
            EXPECT_LT(glm::distance({place[0], place[1], place[2]}, mesh.vertices[v].position),
                      piece.shape.cut_number(t) == 0 ? 1e-6F : 0.7F);
        }
    }
}

TEST(Solid, ABittenPoseGoesBackToItsBindPoseAndAnimatesToTheSamePlace) {
    std::vector<glm::mat4> joints(12);
    for (std::size_t j = 0; j < joints.size(); ++j)
        joints[j] = glm::rotate(glm::mat4(1.0F), 0.02F * static_cast<float>(j), {0, 0, 1});
    const Shape posed = pose(prepare_with_channels(ball()), joints);
    for (const Piece& piece : split(posed, ball_tool({1, 0, 0}, 0.4)).pieces) {
        const Shape again = pose(unpose(piece.shape, joints), joints);
        EXPECT_EQ(count_edges(again.mesh()).open, 0U);
        EXPECT_NEAR(volume_of(again), volume_of(piece.shape), 1e-5);
    }
}

TEST(Solid, ASheetIsTrimmedWithoutCapsAndKeepsBothSides) {
    const Mesh front = grid(2, 2, [](int x, int z) { return glm::vec3(2 * x - 2, 1, 2 * z - 2); });
    for (const Mesh& cloth : {front, joined({front, flipped(front)})}) {
        const Shape sheet = prepare(cloth);
        const double sides = mass_properties(sheet).area / 16.0;
        const std::vector<Piece> pieces = checked_split(sheet, box_tool({-0.5, 0, -0.5}, {1, 2, 0.5}));
        ASSERT_EQ(pieces.size(), 2U);
        EXPECT_DOUBLE_EQ(mass_properties(pieces[0].shape).area, 14.5 * sides);
        EXPECT_DOUBLE_EQ(mass_properties(pieces[1].shape).area, 1.5 * sides);
        EXPECT_EQ(split(sheet, box_tool({-1, 0, -1}, {1, 1, 1})).outcome, Outcome::Missed);
    }
}

TEST(Solid, ASheetThatIsFoldedFlatKeepsBothLayers) {
    Mesh folded =
        grid(2, 1, [](int x, int z) { return glm::vec3(x == 2 ? 0.5 : 2 * x, 0, z * (x == 2 ? 0.9 : 1.0)); });
    for (Vertex& vertex : folded.vertices) vertex.normal = {0, 1, 0};
    const Shape sheet = prepare(folded, {}, {.fill_holes = false, .make_uvs = false});
    double area = 0.0;
    for (const Piece& piece : split(sheet, ball_tool({1.8, 0, 0.5}, 0.4)).pieces)
        area += mass_properties(piece.shape).area;
    EXPECT_NEAR(area, mass_properties(sheet).area, 1e-5);
}

TEST(Solid, AToolOfOverlappingPartsCutsAsTheirUnion) {
    const Shape tool = prepare(joined({moved(cube(), {1.5, 0.5, 0.5}), moved(cube(), {1.25, 0.75, 0.5})}));
    EXPECT_NEAR(volume_of(subtract(two_by_two(), tool).pieces.at(0).shape), 8.0 - 0.875, 1e-9);
}

TEST(Solid, AThousandOverlappingBitesLeaveTrianglesInProportionToTheSurface) {
    const Shape tool = ball_tool({}, 0.1, 15);
    const double density = static_cast<double>(tool.mesh().triangles.size()) / mass_properties(tool).area;
    Shape shape = box_tool({-0.4, -3, -0.4}, {0.4, 0, 0.4});
    TestRandom random(1);
    for (int k = 0; k < 1000; ++k) {
        const glm::dvec3 place{random.between(-0.3, 0.3), -0.001 * k, random.between(-0.3, 0.3)};
        const std::vector<Shape> pieces = shapes_of(subtract(shape, tool, placed_at(place)));
        if (!pieces.empty()) shape = largest_of(pieces);
    }
    EXPECT_GT(shape.cut_count(), 900U);
    EXPECT_LT(static_cast<double>(shape.mesh().triangles.size()),
              5.0 * density * area_with(shape, kCapMaterial));
    EXPECT_EQ(checked_cuts(shape, {{{0, 1, 0}, -2.0}}).size(), 2U);
}

TEST(Solid, BadToolsAreRefusedWithTheCause) {
    const auto error_with = [](const Shape& tool, const glm::dmat4& matrix) {
        return error_of([&] { return split(two_by_two(), tool, matrix); });
    };
    const Shape sheet = prepare(grid(1, 1, [](int x, int z) { return glm::vec3(x, 1, z); }));
    EXPECT_THAT(error_with(sheet, glm::dmat4(1.0)), HasSubstr("encloses nothing"));
    EXPECT_THAT(error_with(two_by_two(), placed_at({}, 0.0)), HasSubstr("flattens"));
    EXPECT_THAT(error_with(two_by_two(), placed_at({NAN, 0, 0})), HasSubstr("not finite"));
    EXPECT_THAT(error_with(two_by_two(), glm::transpose(placed_at({1, 0, 0}))), HasSubstr("last row"));
    glm::dmat4 rounded = placed_at({1, 1, 1});
    rounded[3][3] = 1.0 - 1e-7;
    EXPECT_NEAR(volume_of(subtract(two_by_two(), two_by_two(), rounded).pieces.at(0).shape), 7.0, 1e-5);
    EXPECT_THAT(error_with(two_by_two(), placed_at({1, 1, 1}, 1e7)), HasSubstr("a million times"));
    EXPECT_NEAR(volume_of(subtract(two_by_two(), two_by_two(), placed_at({1, 1, 1}, 1e5)).pieces.at(0).shape),
                7.0, 1e-5);
    EXPECT_THAT(error_of([] { return ball_tool({}, -1.0); }), HasSubstr("radius"));
    EXPECT_THAT(error_of([] { return ball_tool({}, 1.0, 3); }), HasSubstr("5 to 500 segments"));
    EXPECT_THAT(error_of([] { return box_tool({0, 0, 0}, {1, 0, 1}); }), HasSubstr("each side"));
    EXPECT_THAT(error_of([] { return cylinder_tool({}, {}, 1.0); }), HasSubstr("length"));
    EXPECT_THAT(error_of([] {
                    return stroke_tool(flat_stroke({{0, 0}, {1, 0}}, false, 0.0), 1.0);
                }),
                HasSubstr("needs a width"));
}

TEST(ReadyTools, HaveTheirVolumes) {
    EXPECT_NEAR(volume_of(ball_tool({5, 0, 0}, 2.0, 100)) / (32.0 / 3.0 * std::numbers::pi), 1.0, 0.002);
    EXPECT_NEAR(volume_of(cylinder_tool({0, 0, 0}, {0, 3, 4}, 1.0, 200)) / (5.0 * std::numbers::pi), 1.0,
                0.001);
    const std::vector<glm::dvec2> square{{0, 0}, {2, 0}, {2, 2}, {0, 2}};
    EXPECT_NEAR(volume_of(stroke_tool(flat_stroke(square, true, 0.0), 0.5)), 2.0, 1e-5);
    EXPECT_NEAR(volume_of(stroke_tool(flat_stroke(square, true, 0.25), 0.5)), 1.0, 1e-5);
    // This stroke crosses itself, and covers the crossing once.
    EXPECT_NEAR(
        volume_of(stroke_tool(flat_stroke({{0, 1}, {3, 1}, {3, 2}, {1, 2}, {1, 0}}, false, 0.2), 1.0)), 1.6,
        1e-5);
    Stroke from_eye = flat_stroke(square, true, 0.0);
    from_eye.eye = glm::dvec3(1, 1, 1);
    from_eye.along.reset();
    EXPECT_NEAR(volume_of(stroke_tool(from_eye, 1.0)), (32.0 - 4.0) / 3.0, 1e-4);
}

TEST(ReadyTools, AStrokeWithADepthCarvesOneSideOnly) {
    Stroke stroke = flat_stroke({{0.5, 1}, {1.5, 1}}, false, 0.2);
    for (glm::dvec3& point : stroke.points) point.z = 2.5;
    const Shape carved = subtract(two_by_two(), stroke_tool(stroke, 1.0)).pieces.at(0).shape;
    EXPECT_NEAR(volume_of(carved), 8.0 - 1.2 * 0.2 * 0.5, 1e-5);
}

TEST(Unite, OverlappingAndFlushBoxesBecomeOneSolidWithoutInnerFaces) {
    struct Case {
        glm::dvec3 offset;
        double volume, area;
    };
    for (const Case& each : {Case{{1, 1, 1}, 15, 42}, Case{{1, 0, 0}, 12, 32}, Case{{2, 1, 0}, 16, 44}}) {
        Mesh second = moved(two_by_two().mesh(), each.offset);
        for (Triangle& triangle : second.triangles) triangle.material = 3;
        const Shape parts = transformed_shape(prepare(joined({two_by_two().mesh(), second})), askew());
        const Shape united = checked_unite(parts);
        EXPECT_NEAR(mass_properties(parts).volume, each.volume, 1e-5);
        EXPECT_NEAR(mass_properties(united).area, each.area, 1e-4);
        EXPECT_GT(area_with(united, 3), 11.9);
        EXPECT_EQ(count_edges(united.mesh()).non_manifold, 0U);
        EXPECT_EQ(united.cut_count(), 0U);
    }
}

TEST(Unite, KeepsLoosePartsAndCavitiesAndTrimsSheets) {
    const Mesh flag = grid(1, 1, [](int x, int y) { return glm::vec3(1 + 3 * x, 0.5 + y, 0.5); });
    const Shape parts = prepare(joined(
        {two_by_two().mesh(), moved(nested_balls({1.0, 0.3}), {1, 2.6, 1}), moved(cube(), {9, 0, 0}), flag}));
    const Shape united = checked_unite(parts);
    double sheet_area = 0.0;
    for (const Triangle& triangle : united.mesh().triangles)
        sheet_area +=
            is_sheet(triangle) ? glm::length(area_vector(corners_of(united.mesh(), triangle))) : 0.0;
    EXPECT_NEAR(sheet_area, 2.0, 1e-6);
    EXPECT_FALSE(MeshQuery(united.mesh()).encloses({1.01, 2.61, 1.02}));
    EXPECT_EQ(cut(united, {{1, 0, 0}, 6.0}).pieces.size(), 2U);
}

TEST(Weighing, CountsOverlappingPartsOnceInTheCentreAndTheInertiaToo) {
    const Shape parts = prepare(joined({moved(cube(), {}, {2, 1, 1}), moved(cube(), {1, 0, 0}, {3, 1, 1}),
                                        moved(cube(), {0.25, 0.25, 0.25}, glm::dvec3(0.5))}));
    const MassProperties mass = mass_properties(parts);
    const MassProperties bar = mass_properties(moved(cube(), {}, {4, 1, 1}));
    EXPECT_NEAR(mass.volume, 4.0, 1e-5);
    EXPECT_LT(glm::distance(mass.centre, bar.centre), 1e-5);
    for (int k = 0; k < 3; ++k) EXPECT_LT(glm::distance(mass.inertia[k], bar.inertia[k]), 1e-4);
    double sum = 0.0;
    for (const Piece& piece : cut(parts, {{1, 0.2, 0.1}, 1.6}).pieces)
        sum += mass_properties(piece.shape).volume;
    EXPECT_NEAR(sum, 4.0, 1e-5);
}

// A small box is sunk halfway into a large one.
Shape bun_and_filling() {
    return prepare(joined({moved(cube(), {1.5, 0.5, 0.5}), two_by_two().mesh()}));
}

TEST(PartMaterials, PartsAreNumberedByVolumeAndPiecesKeepTheNumbers) {
    const Shape shape = bun_and_filling();
    EXPECT_EQ(shape.part_count(), 2U);
    const Shape tip = cut(shape, {{1, 0, 0}, 2.2}).pieces.at(0).shape;
    EXPECT_EQ(tip.part_of(0), 1U);
    EXPECT_EQ(tip.part_count(), 2U);
    EXPECT_THAT(error_of([&] { return tip.part_of(99); }), HasSubstr("out of range"));
}

TEST(PartMaterials, EveryCutterGivesOverlappingCapsOneMaterial) {
    const Shape shape = bun_and_filling();
    const CapOptions cap{.part_materials = {10, 11}};
    const std::array<glm::dvec3, 2> sites{{{1, 0, 1}, {1, 2, 1}}};
    for (const Shape& half :
         {cut(shape, {{0, 1, 0}, 1.0}, {cap}).pieces.at(0).shape,
          carve(shape, flat_stroke({{-1, 1}, {1.75, 1}, {4, 1}}, false, 0.0), cap).pieces.at(0).shape,
          shatter(shape, sites, cap).at(0).shape,
          subtract(shape, box_tool({-1, 1, -1}, {4, 3, 3}), glm::dmat4(1.0), cap).pieces.at(0).shape}) {
        EXPECT_EQ(count_edges(half.mesh()).open, 0U);
        EXPECT_NEAR(area_with(half, 10), 3.5, 1e-6);
        EXPECT_NEAR(area_with(half, 11), 1.5, 1e-6);
    }
}

}  // namespace
}  // namespace kerf::test
