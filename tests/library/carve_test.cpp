#include <gmock/gmock.h>

#include <map>
#include <numbers>
#include <set>

#include "helpers/error_of.hpp"
#include "helpers/option_checks.hpp"
#include "helpers/shapes.hpp"
#include "helpers/stroke_checks.hpp"
#include "kerf/measure.hpp"
#include "library/geometry/channel_values.hpp"
#include "library/shape/shape_data.hpp"

namespace kerf::test {
namespace {

using ::testing::DoubleNear;
using ::testing::HasSubstr;
using ::testing::Pointwise;

std::vector<glm::dvec2> wave_path(int points = 65) {
    std::vector<glm::dvec2> path(static_cast<std::size_t>(points));
    for (std::size_t k = 0; k < path.size(); ++k) {
        const double x = -2.0 + 4.0 * static_cast<double>(k) / (points - 1);
        path[k] = {x, 0.03 + 0.2 * std::sin(7.0 * x)};
    }
    return path;
}

std::vector<glm::dvec2> square_path(glm::dvec2 low, double side) {
    return {low, {low.x + side, low.y}, low + side, {low.x, low.y + side}};
}

void expect_volumes(const Shape& shape, const Stroke& stroke, const std::vector<double>& wanted) {
    std::vector<double> volumes;
    std::ranges::transform(checked_carve(shape, stroke), std::back_inserter(volumes), volume_of);
    std::ranges::sort(volumes);
    EXPECT_THAT(volumes, Pointwise(DoubleNear(1e-5), wanted));
}

double area_of(const std::vector<Shape>& shapes) {
    double area = 0.0;
    for (const Shape& shape : shapes) area += mass_properties(shape).area;
    return area;
}

TEST(Carve, AStraightStrokeGivesThePlanesHalves) {
    const Shape shape = prepare(ball());
    const CutResult planar = cut(shape, {{0, 1, 0}, 0.3});
    for (const std::optional<glm::dvec3> eye : {std::optional<glm::dvec3>(), {glm::dvec3(1, 0.3, 4)}}) {
        Stroke stroke = flat_stroke({{-3, 0.3}, {0.1, 0.3}, {3, 0.3}});
        if (eye) stroke = {stroke.points, {}, eye};
        const CutResult carved = carve(shape, stroke);
        ASSERT_EQ(carved.pieces.size(), 2U);
        for (std::size_t k = 0; k < 2; ++k) {
            EXPECT_EQ(carved.pieces[k].above, planar.pieces[k].above);
            EXPECT_NEAR(volume_of(carved.pieces[k].shape), volume_of(planar.pieces[k].shape), 1e-6);
        }
    }
}

TEST(Carve, LoopsPunchOutCores) {
    const Shape box = prepare(cube());
    expect_volumes(box, flat_stroke(square_path({0.2, 0.3}, 0.5), true), {0.25, 0.75});
    expect_volumes(box, flat_stroke(square_path({0.7, 0.1}, 0.1), true), {0.01, 0.99});
    expect_volumes(box, flat_stroke(square_path({0.7, 0.1}, 0.1), true, 0.02), {0.0064, 0.9856});
    expect_volumes(box, flat_stroke(square_path({0.5, 0.5}, 9.0), true), {0.25, 0.75});
    EXPECT_EQ(
        checked_carve(prepare(nested_balls({1.0, 0.6})), flat_stroke(square_path({-0.2, -0.2}, 0.4), true))
            .size(),
        3U);
    EXPECT_EQ(carve(box, flat_stroke(square_path({-1, -1}, 3.0), true)).outcome, Outcome::Missed);
}

TEST(Carve, AStrokeMayCrossAndRetraceItself) {
    const Shape box = prepare(cube());
    expect_volumes(box, flat_stroke({{-1, 0.3}, {0.8, 0.3}, {0.8, 0.7}, {0.4, 0.7}, {0.4, -1}}),
                   {0.12, 0.16, 0.72});
    expect_volumes(box, flat_stroke({{-1, 0.3}, {2, 0.3}, {0.2, 0.3}, {0.2, 0.3}, {0.9, 0.3}}), {0.3, 0.7});
    expect_volumes(box, flat_stroke({{-1, 0.5}, {2, 0.5}, {0.5, 3}, {0.5, -1}}, false, 0.2),
                   {0.16, 0.16, 0.16, 0.16});
}

TEST(Carve, AWidthLeavesASlitThatEitherToolCanFinish) {
    const std::vector<Shape> slit =
        checked_carve(prepare(cube()), flat_stroke({{0.5, 2}, {0.5, 0.45}}, false, 0.1));
    ASSERT_EQ(slit.size(), 1U);
    EXPECT_NEAR(volume_of(slit[0]), 0.94, 1e-6);
    expect_volumes(slit[0], flat_stroke({{0.5, 0.5}, {0.5, -1}}, false, 0.1), {0.45, 0.45});
    EXPECT_EQ(checked_cuts(slit[0], {{{0, 1, 0}, 0.7}}).size(), 3U);
    const CutResult all = carve(slit[0], flat_stroke({{0, 0}, {1, 1}}, false, 5.0));
    EXPECT_EQ(all.outcome, Outcome::Cut);
    EXPECT_TRUE(all.pieces.empty());
}

TEST(Carve, WithoutAWidthADeadEndLeavesAHairline) {
    const std::vector<Shape> slit = checked_carve(prepare(cube()), flat_stroke({{0.5, 2}, {0.5, 0.4}}));
    ASSERT_EQ(slit.size(), 1U);
    EXPECT_NEAR(area_of(slit), 7.2, 1e-5);
    EXPECT_EQ(checked_cuts(slit[0], {{{0, 1, 0}, 0.7}}).size(), 3U);
    expect_volumes(prepare(extruded_bitmap({"#.#", "#.#", "###"})), flat_stroke({{-1, 2.5}, {1.5, 2.5}}),
                   {0.5, 6.5});
}

TEST(Carve, VerticesEdgesAndFacesInTheStrokeLeaveNoFilms) {
    const Shape box = prepare(cube());
    EXPECT_EQ(carve(box, flat_stroke({{-1, 1}, {2, 1}})).outcome, Outcome::Missed);
    EXPECT_EQ(carve(box, flat_stroke({{0.2, 1}, {0.8, 1}})).outcome, Outcome::Missed);
    EXPECT_EQ(carve(box, flat_stroke(square_path({0, 0}, 1.0), true)).outcome, Outcome::Missed);
    EXPECT_EQ(carve(box, flat_stroke({{-1, 1.25}, {2, 1.25}}, false, 0.5)).outcome, Outcome::Missed);
    const std::vector<Shape> notched =
        checked_carve(box, flat_stroke({{-1, 1}, {0, 1}, {0.5, 0.5}, {1, 1}, {2, 1}}));
    EXPECT_EQ(notched.size(), 2U);
    EXPECT_NEAR(area_of(notched), 6.0 + 2.0 * std::numbers::sqrt2, 1e-5);

    const Shape holed = prepare(sponge());
    const std::vector<Shape> halves = checked_carve(holed, flat_stroke({{-1, 3}, {10, 3}}));
    EXPECT_NEAR(area_of(halves), area_of(checked_cuts(holed, {{{0, 1, 0}, 3}})), 1e-4);
}

TEST(Carve, StairsThroughRandomVoxelsAddOnlyTheFacesBetweenFullCells) {
    constexpr int kSide = 5;
    TestRandom random(1);
    for (int round = 0; round < 100; ++round) {
        std::set<std::array<int, 3>> cells;
        for (int k = 0; k < kSide * kSide * kSide; ++k) {
            if (random.below(3) != 0) cells.insert({k % kSide, k / kSide % kSide, k / kSide / kSide});
        }
        std::map<int, int> heights;
        std::vector<glm::dvec2> stairs;
        for (int x = -1; x <= kSide; ++x) {
            heights[x] = static_cast<int>(random.below(kSide + 1));
            stairs.insert(stairs.end(), {{x, heights[x]}, {x + 1, heights[x]}});
        }
        double walls = 0.0;
        for (const auto [x, y, z] : cells) {
            if (cells.contains({x + 1, y, z}) && (y < heights[x]) != (y < heights[x + 1])) walls += 2.0;
            if (cells.contains({x, y + 1, z}) && y + 1 == heights[x]) walls += 2.0;
        }
        const Shape shape = prepare(voxels(glm::ivec3(kSide), [&](const glm::ivec3& p) {
            return cells.contains({p.x, p.y, p.z});
        }));
        EXPECT_NEAR(area_of(checked_carve(shape, flat_stroke(stairs))), area_of({shape}) + walls, 1e-3)
            << round;
    }
}

TEST(Carve, TheSameStrokeCutsNothingMoreAndGivesTheSameBytes) {
    const Shape shape = prepare(ball(4));
    for (const double width : {0.0, 0.05}) {
        const Stroke stroke = flat_stroke(wave_path(), false, width);
        const std::vector<Shape> pieces = checked_carve(shape, stroke);
        ASSERT_EQ(pieces.size(), 2U);
        EXPECT_TRUE(same_bytes(pieces[0].mesh(), carve(shape, stroke).pieces[0].shape.mesh()));
        for (const Shape& piece : pieces) EXPECT_EQ(carve(piece, stroke).outcome, Outcome::Missed);
    }
}

// Calls `visit(a, b)` for each two wall vertices at one position, and returns how often it did.
int for_each_wall_seam(const Mesh& mesh, const std::function<void(const Vertex&, const Vertex&)>& visit) {
    std::vector<Index> walls;
    for (const Triangle& triangle : mesh.triangles) {
        if (triangle.material == kCapMaterial)
            walls.insert(walls.end(), triangle.corners.begin(), triangle.corners.end());
    }
    sort_and_deduplicate(walls);
    int seams = 0;
    for (const Index a : walls) {
        for (const Index b : walls) {
            if (a >= b || mesh.vertices[a].position != mesh.vertices[b].position) continue;
            visit(mesh.vertices[a], mesh.vertices[b]);
            ++seams;
        }
    }
    return seams;
}

TEST(Carve, WallUvsAreUnstretchedAndRunOnRoundBends) {
    for (const Stroke& stroke :
         {flat_stroke(wave_path()), Stroke{flat_stroke(wave_path()).points, {}, glm::dvec3(0, 0, 3)}}) {
        const Shape piece = carve(prepare(ball()), stroke, {.uv_length = 2.0}).pieces.at(0).shape;
        const Mesh& mesh = piece.mesh();
        for (const Triangle& triangle : mesh.triangles) {
            for (Index k = 0; k < 3 && triangle.material == kCapMaterial; ++k) {
                const Vertex& a = mesh.vertices[triangle.corners[k]];
                const Vertex& b = mesh.vertices[triangle.corners[next_corner(k)]];
                EXPECT_NEAR(2.0F * glm::distance(a.uv, b.uv), glm::distance(a.position, b.position), 1e-5F);
            }
        }
        EXPECT_GT(
            for_each_wall_seam(
                mesh, [](const Vertex& a, const Vertex& b) { EXPECT_LT(glm::distance(a.uv, b.uv), 1e-5F); }),
            50);
    }
}

TEST(Carve, NormalsAreSmoothAlongACurveAndSharpAtACorner) {
    const auto sharpest = [](const std::vector<glm::dvec2>& path) {
        float cosine = 1.0F;
        for_each_wall_seam(carve(prepare(ball()), flat_stroke(path)).pieces.at(0).shape.mesh(),
                           [&](const Vertex& a, const Vertex& b) {
                               cosine = std::min(cosine, glm::dot(a.normal, b.normal));
                           });
        return cosine;
    };
    EXPECT_NEAR(sharpest(wave_path()), 1.0F, 1e-5F);
    EXPECT_NEAR(sharpest({{-2, 2}, {0, 0}, {2, 2}}), 0.0F, 1e-5F);
}

TEST(Carve, WallsTakeTheirMaterialAndTangentsThatFollowU) {
    const Shape shape = prepare_with_channels(cube());
    for (const auto& [piece, above] :
         carve(shape, flat_stroke({{-1, 0.5}, {0.3, 0.5}, {2, 0.5}}), {7}).pieces) {
        check_channels(piece, 8.0);
        const std::vector<Submesh> parts = submeshes(piece.mesh());
        ASSERT_EQ(parts.back().material, 7);
        for (const Index v : parts.back().indices)
            EXPECT_THAT(values_at(piece.channels()[2], v),
                        ::testing::ElementsAre(1.0F, 0.0F, 0.0F, above ? -1.0F : 1.0F));
    }
}

TEST(Carve, PartsThatTouchStayTogether) {
    const Mesh left = moved(cube(), {-0.2, 0.1, 0.1}, {0.4, 0.2, 0.2});
    const Mesh across = moved(cube(), {0.3, 0.9, 0.4}, {0.4, 0.5, 0.2});
    const Shape shape = prepare(joined({cube(), left, across, moved(cube(), {1, 0, 0})}));
    const std::vector<Shape> pieces = checked_carve(shape, flat_stroke({{0.5, 3}, {0.4, 0.5}, {0.5, -1}}));
    ASSERT_EQ(pieces.size(), 2U);
    EXPECT_EQ(checked_carve(shape, flat_stroke({{-1, 0.6}, {3, 0.7}}, false, 0.1)).size(), 2U);
    EXPECT_EQ(carve(shape, flat_stroke({{-1, 0}, {3, 0}})).outcome, Outcome::Missed);
}

TEST(Carve, SheetsGetNoWalls) {
    const Shape sheet = prepare(grid(4, 4, [](int x, int y) { return glm::vec3(x, y, 0); }));
    const CutResult result = carve(sheet, flat_stroke(square_path({0.5, 0.5}, 1.7), true));
    ASSERT_EQ(result.pieces.size(), 2U);
    EXPECT_NEAR(area_of({result.pieces[0].shape, result.pieces[1].shape}), area_of({sheet}), 1e-5);
}

TEST(Carve, BadStrokesAreNamed) {
    const Shape shape = prepare(cube());
    const auto error_after = [&](const auto& damage) {
        Stroke stroke = flat_stroke({{-1, 0.5}, {2, 0.5}});
        damage(stroke);
        return error_of([&] { return carve(shape, stroke); });
    };
    EXPECT_THAT(error_after([](Stroke& s) { s.points.pop_back(); }), HasSubstr("two points"));
    EXPECT_THAT(error_after([](Stroke& s) { s.points.resize(kMaxStrokePoints + 1); }), HasSubstr("10001"));
    EXPECT_THAT(error_after([](Stroke& s) { s.points[1].y = NAN; }), HasSubstr("point 1"));
    EXPECT_THAT(error_after([](Stroke& s) { s.width = -1.0; }), HasSubstr("width"));
    EXPECT_THAT(error_after([](Stroke& s) { s.eye.emplace(0, 0, 9); }), HasSubstr("exactly one"));
    EXPECT_THAT(error_after([](Stroke& s) { s.along.emplace(0, 0, 0); }), HasSubstr("no direction"));
    EXPECT_THAT(error_after([](Stroke& s) { s.along.emplace(1, 0, 0); }), HasSubstr("no surface"));
    EXPECT_THAT(error_after([](Stroke& s) {
                    s = {s.points, {}, glm::dvec3(0, 0.5, 0)};
                }),
                HasSubstr("own eye"));
    EXPECT_THAT(error_after([](Stroke& s) { s = {s.points, {}, glm::dvec3(0.5)}; }), HasSubstr("in front"));
    TestRandom random(1);
    EXPECT_THAT(error_after([&](Stroke& s) {
                    while (s.points.size() < 3000) s.points.push_back(0.5 + 0.5 * random.direction());
                }),
                HasSubstr("crosses itself"));
}

TEST(Carve, AwkwardStrokesLeaveClosedPieces) {
    StrokeStats stats;
    for (std::uint64_t seed = 0; seed < 60; ++seed)
        EXPECT_NO_THROW(random_stroke_chain(seed, 6, stats)) << seed;
    // In these chains a stroke crosses or retraces itself along a face.
    for (const std::uint64_t seed : {157U, 287U, 957U, 2265U}) random_stroke_chain(seed, 8, stats);
    EXPECT_LT(stats.misses, stats.strokes / 2);
    EXPECT_EQ(stats.folded, 0U);
}

TEST(Carve, AStrokeBetweenLoosePartsPartsThemAsAPlaneDoes) {
    const Shape pair = prepare(joined({cube(), moved(cube(), {2, 0, 0}, glm::dvec3(0.5))}));
    for (const double width : {0.0, 0.2}) {
        const std::vector<Piece> line = carve(pair, flat_stroke({{1.5, -9}, {1.5, 9}}, false, width)).pieces;
        ASSERT_EQ(line.size(), 2U) << width;
        EXPECT_TRUE(line[0].above && !line[1].above);
        EXPECT_NEAR(volume_of(line[0].shape), 1.0, 1e-9);
        EXPECT_EQ(carve(pair, flat_stroke(square_path({1.7, -0.3}, 1.1), true, width)).pieces.size(), 2U);
        // A stroke that ends between them, or passes both on one side, parts nothing.
        EXPECT_EQ(carve(pair, flat_stroke({{1.5, -9}, {1.5, 0.5}}, false, width)).outcome, Outcome::Missed);
        EXPECT_EQ(carve(pair, flat_stroke({{-9, 2}, {9, 2}}, false, width)).outcome, Outcome::Missed);
    }
}

// The stroke's ends lie so near that it divides the view into no regions, and its two sides coincide.
TEST(Carve, AStrokeThatBarelyPassesThroughOverlappingSolidsPartsThem) {
    const Shape shape = prepare(joined({cube(), moved(cube(), {0.5, 0.1, 0.5})}));
    EXPECT_EQ(checked_carve(shape, flat_stroke({{-0.001, 0.5}, {1.501, 0.6}}, false, 0.0)).size(), 2U);
}

}  // namespace
}  // namespace kerf::test
