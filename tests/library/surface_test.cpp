// Every point of a model's own surface ends up in exactly one piece, also where the model encloses nothing.
#include <gtest/gtest.h>

#include <glm/gtc/matrix_transform.hpp>

#include "helpers/shapes.hpp"
#include "helpers/stroke_checks.hpp"
#include "kerf/measure.hpp"
#include "kerf/shatter.hpp"
#include "library/geometry/cut_repeatedly.hpp"

namespace kerf::test {
namespace {

double own_area_of(const Shape& shape) {
    double area = 0.0;
    for (std::size_t t = 0; t < shape.mesh().triangles.size(); ++t) {
        if (shape.cut_number(t) == 0)
            area += glm::length(area_vector(corners_of(shape.mesh(), shape.mesh().triangles[t])));
    }
    return area;
}

enum class Cutters { Planes, All };

// Divides a shape by a plane, a shatter or a loop, at random.
std::vector<Shape> divided(const Shape& shape, TestRandom& random, Cutters cutters) {
    const std::vector<glm::dvec3> sites = random_sites(shape, 6, random.below(1000));
    const glm::dvec3 way = random.direction();
    switch (random.below(cutters == Cutters::All ? 3 : 2)) {
        case 0: return shapes_of(cut(shape, plane_through(sites[0], way)));
        case 2: return shapes_of(carve(shape, {{sites[0], sites[1], sites[2], sites[3]}, way, {}, true}));
        default: break;
    }
    std::vector<Shape> shapes;
    for (const Fragment& fragment : shatter(shape, sites)) shapes.push_back(fragment.shape);
    return shapes;
}

void expect_nothing_lost(const Shape& shape, const std::vector<Shape>& pieces, bool stays_closed) {
    double area = 0.0;
    for (const Shape& piece : pieces) {
        area += own_area_of(piece);
        EXPECT_GE(volume_of(piece), 0.0);
        EXPECT_TRUE(!stays_closed || count_edges(piece.mesh()).open == 0);
    }
    EXPECT_NEAR(area, own_area_of(shape), 1e-4 * own_area_of(shape));
}

void expect_divisions_lose_nothing(Shape shape, std::uint64_t seed, Cutters cutters = Cutters::All) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    TestRandom random(seed);
    const bool is_closed = count_edges(shape.mesh()).open == 0;
    for (int round = 0; round < 3; ++round) {
        const std::vector<Shape> pieces = divided(shape, random, cutters);
        if (pieces.empty()) continue;
        expect_nothing_lost(shape, pieces, is_closed);
        shape = *std::ranges::max_element(pieces, {}, own_area_of);
    }
}

// The cloth is flat in some stretches. Elsewhere it has folds, which go to one side or to both.
Mesh random_cloth(TestRandom& random) {
    const int columns = 1 + static_cast<int>(random.below(5));
    const int rows = 3 + static_cast<int>(random.below(6));
    const double height = std::pow(10.0, random.between(-2.5, -0.5));
    const double lowest = random.below(2) == 0 ? 0.0 : -height;
    std::vector<double> folds;
    for (int row = 0; row <= rows; ++row)
        folds.push_back(random.below(2) == 0 ? 0.0 : random.between(lowest, height));
    const double taper = random.below(2) == 0 ? 0.0 : 1.0 / columns;
    Mesh cloth = grid(columns, rows, [&](int column, int row) {
        return glm::vec3(1.5 * column / columns, 3.0 * row / rows,
                         folds[static_cast<std::size_t>(row)] * (1.0 - taper * column));
    });
    if (random.below(2) == 0) transform(cloth, glm::rotate(glm::dmat4(1.0), 1.0, random.direction()));
    return random.below(2) == 0 ? cloth : flipped(cloth);
}

TEST(Surface, AClothIsDividedWithoutLoss) {
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        TestRandom random(seed);
        expect_divisions_lose_nothing(prepare(random_cloth(random)), seed);
    }
}

TEST(Surface, ASmallClothOnASolidGivesClosedPieces) {
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        TestRandom random(seed);
        const Mesh badge = moved(random_cloth(random), {0.5, 0.5, 1.3}, {0.3, 0.05, 0.1});
        const Shape shape = prepare(joined({cube(), badge}));
        expect_divisions_lose_nothing(shape, seed);
        const Plane across = plane_through(bounds_of(badge).centre(), random.direction());
        if (const std::vector<Shape> pieces = shapes_of(cut(shape, across)); !pieces.empty())
            expect_nothing_lost(shape, pieces, count_edges(shape.mesh()).open == 0);
    }
}

// Each triangle gets corners of its own, a little off, as when a file was saved with too few digits.
Mesh cracked(const Mesh& mesh, TestRandom& random) {
    const double width = 0.2 * crack_width_for(bounds_of(mesh));
    Mesh soup;
    for (const Triangle& triangle : mesh.triangles) {
        Corners corners = corners_of(mesh, triangle);
        for (glm::dvec3& corner : corners)
            corner += random.below(3) == 0 ? width * random.direction() : glm::dvec3(0.0);
        add_flat_triangle(soup, corners);
    }
    return soup;
}

TEST(Surface, ACrackedSolidIsClosedAgainAndDividedWithoutLoss) {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        TestRandom random(seed);
        const Mesh whole = std::array{ball(2), torus(), gear(12, 0.4F), nested_balls({1.0, 0.6})}[seed % 4];
        const Shape shape = prepare(cracked(whole, random));
        ASSERT_EQ(count_edges(shape.mesh()).open, 0U) << seed;
        EXPECT_NEAR(volume_of(shape), mass_properties(whole).volume, 1e-4) << seed;
        expect_divisions_lose_nothing(shape, seed);
    }
}

TEST(Surface, ACardWhoseSidesHaveDifferentTrianglesIsCutByPlanesIntoClosedPieces) {
    const Mesh front = grid(3, 3, [](int column, int row) { return glm::vec3(column, row, 0); });
    const Mesh back = grid(3, 3, [](int column, int row) { return glm::vec3(3 - column, row, 0); });
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        Mesh card = joined({front, back});
        transform(card, glm::rotate(glm::dmat4(1.0), 1.0, TestRandom(seed).direction()));
        const Shape shape = prepare(card);
        ASSERT_EQ(count_edges(shape.mesh()).open, 0U);
        expect_divisions_lose_nothing(shape, seed, Cutters::Planes);
    }
}

TEST(Surface, ATwoSidedCardThatLiesInThePlaneKeepsBothSides) {
    const Mesh front = grid(2, 2, [](int x, int z) { return glm::vec3(2 + x, 0.5, z); });
    const Shape shape = prepare(joined({cube(), front, flipped(front)}));
    expect_nothing_lost(shape, shapes_of(cut(shape, {{0, 1, 0}, 0.5})), true);
}

TEST(Surface, AFlapOfAClosedModelComesOffAsASheet) {
    // A bar is pressed flat from x = 1 on, so its two sides lie on each other there.
    Mesh bar = extruded_bitmap({"####"});
    for (Vertex& vertex : bar.vertices) vertex.position.z *= vertex.position.x < 0.5F ? 1.0F : 0.0F;
    const Shape pressed = prepare(extruded_bitmap({"####"}));
    std::vector<glm::vec3> positions;
    for (const Vertex& vertex : pressed.mesh().vertices)
        positions.push_back(vertex.position * glm::vec3(1.0F, 1.0F, vertex.position.x < 0.5F ? 1.0F : 0.0F));
    for (const Shape& shape : {prepare(bar), pressed.with_positions(positions)}) {
        const std::vector<Shape> pieces = shapes_of(cut(shape, {{1, 0.1, 0}, 2.5}));
        ASSERT_EQ(pieces.size(), 2U);
        expect_nothing_lost(shape, pieces, true);
        EXPECT_EQ(volume_of(pieces[0]), 0.0);
    }
}

}  // namespace
}  // namespace kerf::test
