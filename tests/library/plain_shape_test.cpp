// A shape that has been stored as plain data must cut as it did before.
#include "library/shape/plain_shape.hpp"

#include <gmock/gmock.h>

#include <bit>

#include "helpers/cut_checks.hpp"
#include "helpers/error_of.hpp"
#include "helpers/shapes.hpp"
#include "kerf/carve.hpp"

namespace kerf::test {
namespace {

Shape stored_and_restored(const Shape& shape) {
    return from_plain(to_plain(shape));
}

// The order of a piece's triangles may differ after a reload, but the triangles may not.
std::vector<std::array<float, 9>> sorted_triangles(const Shape& shape) {
    std::vector<std::array<float, 9>> triangles;
    for (const Triangle& triangle : shape.mesh().triangles) {
        const auto at = [&](std::size_t k) { return shape.mesh().vertices[triangle.corners[k]].position; };
        triangles.push_back(std::bit_cast<std::array<float, 9>>(std::array{at(0), at(1), at(2)}));
    }
    std::ranges::sort(triangles);
    return triangles;
}

TEST(PlainShape, ARestoredPieceIsTheSameMeshAndCutsIntoTheSamePieces) {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        TestRandom random(seed);
        Shape shape = prepare(random_solid(random));
        for (int round = 0; round < 4; ++round) {
            const Shape restored = stored_and_restored(shape);
            ASSERT_TRUE(same_bytes(restored.mesh(), shape.mesh())) << seed;
            EXPECT_EQ(restored.cut_count(), shape.cut_count());
            const Plane plane = shaving_plane(shape, random, random.between(0.2, 0.5));
            const CutResult before = cut(shape, plane);
            const CutResult after = cut(restored, plane);
            ASSERT_EQ(after.pieces.size(), before.pieces.size()) << seed;
            for (std::size_t k = 0; k < after.pieces.size(); ++k)
                EXPECT_EQ(sorted_triangles(after.pieces[k].shape), sorted_triangles(before.pieces[k].shape))
                    << seed;
            if (!before.pieces.empty()) shape = before.pieces[random.below(before.pieces.size())].shape;
        }
    }
}

TEST(PlainShape, ARingThatWasCutOnceStaysOpenAtThatCut) {
    const Plane across{{0, 0, 1}, 0.01};
    const Shape opened =
        cut(prepare(torus()), across, {.nearest_to = glm::dvec3(1, 0, 0)}).pieces.at(0).shape;
    EXPECT_EQ(cut(stored_and_restored(opened), across, {.nearest_to = glm::dvec3(-1, 0, 0)}).pieces.size(),
              2U);
}

TEST(PlainShape, PartsThatHeldTogetherStillDoAndThoseCutApartDoNot) {
    // Two legs stand between a floor and a roof. One leg is cut, and then the other.
    const Mesh frame = joined({moved(cube(), {0, 0, 0}, {5, 1, 1}), moved(cube(), {0, 4, 0}, {5, 1, 1}),
                               moved(cube(), {0.2, 0.5, 0.2}, {0.6, 4, 0.6}),
                               moved(cube(), {4.2, 0.5, 0.2}, {0.6, 4, 0.6})});
    const Plane level{{0, 1, 0}, 2.5};
    const CutResult once{
        Outcome::Cut,
        cut(stored_and_restored(prepare(frame)), level, {.nearest_to = glm::dvec3(0.5, 2.5, 0.5)}).pieces};
    ASSERT_EQ(once.pieces.size(), 1U);
    EXPECT_EQ(cut(stored_and_restored(once.pieces[0].shape), level, {.nearest_to = glm::dvec3(4.5, 2.5, 0.5)})
                  .pieces.size(),
              2U);
}

TEST(PlainShape, WhatIsOutOfRangeIsRefused) {
    const PlainShape whole = to_plain(prepare(cube()));
    const std::vector<std::pair<std::function<void(PlainShape&)>, std::string>> cases{
        {[](PlainShape& shape) { shape.mesh.triangles[3].corners[1] = 999; }, "out of range"},
        {[](PlainShape& shape) { shape.welds[0] = 5; }, "welded to one that is later"},
        {[](PlainShape& shape) { shape.sheets.pop_back(); }, "differ in length"},
        {[](PlainShape& shape) { shape.bonds.emplace_back(0, 12); }, "a bond is out of range"},
        {[](PlainShape& shape) { shape.tolerance = 0.0; }, "tolerance"}};
    for (const auto& [damage, message] : cases) {
        PlainShape damaged = whole;
        damage(damaged);
        EXPECT_THAT(error_of([&] { return from_plain(damaged); }), ::testing::HasSubstr(message));
    }
}

}  // namespace
}  // namespace kerf::test
