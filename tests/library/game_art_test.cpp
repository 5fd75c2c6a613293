// The two rules of repair: it is never seen, and what encloses space is solid.
#include <gtest/gtest.h>

#include <glm/gtc/matrix_transform.hpp>

#include "helpers/cut_checks.hpp"
#include "helpers/shapes.hpp"
#include "helpers/sight.hpp"
#include "kerf/carve.hpp"
#include "kerf/measure.hpp"

namespace kerf::test {
namespace {

Mesh box_from(const glm::dvec3& low, const glm::dvec3& high) {
    return moved(cube(), low, high - low);
}

// Drops the faces that lie in any of the planes where one coordinate has one of the values.
Mesh open_at(const Mesh& mesh, int axis, const std::vector<float>& values) {
    return without(mesh, [&](const glm::dvec3& p) {
        return std::ranges::count(values, static_cast<float>(p[axis])) > 0;
    });
}

Mesh floor_quad(const glm::vec2& low, const glm::vec2& high, float y) {
    return grid(1, 1,
                [&](int z, int x) { return glm::vec3(x == 0 ? low.x : high.x, y, z == 0 ? low.y : high.y); });
}

// The wall is 3 by 3 by 1, and has no faces inside its window.
Mesh wall_without_reveal() {
    return without(extruded_bitmap({"###", "#.#", "###"}),
                   [](const glm::dvec3& p) { return p.x >= 1 && p.x <= 2 && p.y >= 1 && p.y <= 2; });
}

// Returns the sides of a unit cube, each shrunk to `size`.
Mesh loose_plates(double size) {
    Mesh plates;
    for (int side = 0; side < 6; ++side) {
        const double at = side < 3 ? 0.0 : 1.0;
        const glm::dvec3 scale = glm::mix(glm::dvec3(size), glm::dvec3(1.0), glm::dmat3(1.0)[side % 3]);
        append(plates, moved(without(cube(), [&](const glm::dvec3& p) { return p[side % 3] != at; }),
                             (1.0 - scale) / 2.0, scale));
    }
    return plates;
}

// Each model is tried as it is, and turned and moved so that nothing in it is exact.
void expect_unseen(const Mesh& given, double volume, double slack = 1e-4) {
    for (const double angle : {0.0, 0.7}) {
        Mesh mesh = given;
        transform(mesh,
                  glm::translate(glm::rotate(glm::dmat4(1.0), angle, {1, 2, 3}), glm::dvec3(3.0 * angle)));
        const Shape shape = prepare(mesh);
        EXPECT_LT(changed_share(mesh, shape.mesh()), 0.005) << "turned by " << angle;
        EXPECT_NEAR(volume_of(shape), volume, slack * volume) << "turned by " << angle;
    }
}

double area_without_caps(const Mesh& mesh) {
    Mesh skin = mesh;
    std::erase_if(skin.triangles, [](const Triangle& t) { return t.material == kCapMaterial; });
    return mass_properties(skin).area;
}

void expect_cut_in_two(const Mesh& mesh, const Plane& plane) {
    const Shape shape = prepare(mesh);
    const std::vector<Piece> pieces = cut(shape, plane).pieces;
    ASSERT_EQ(pieces.size(), 2U);
    EXPECT_NEAR(area_without_caps(pieces[0].shape.mesh()) + area_without_caps(pieces[1].shape.mesh()),
                area_without_caps(shape.mesh()), 1e-5);
}

TEST(GameArt, AWindowStaysOpenAndItsWallIsSolid) {
    const Mesh lining = flipped(open_at(box_from({1.25, 1.25, 0.25}, {1.75, 1.75, 0.75}), 2, {0.25F, 0.75F}));
    expect_unseen(joined({extruded_bitmap({"###", "#.#", "###"}), lining}), 8.0);
    const Mesh frame = moved(extruded_bitmap({"#####", "#...#", "#...#", "#...#", "#####"}),
                             {0.875, 0.875, -0.25}, {0.25, 0.25, 1.5});
    expect_unseen(joined({wall_without_reveal(), frame}), 8.0 + 1.5);
    expect_unseen(wall_without_reveal(), 8.0);
}

TEST(GameArt, ADoorwayIsNotWebbed) {
    const Mesh arch = without(extruded_bitmap({"###", "#.#", "#.#"}),
                              [](const glm::dvec3& p) { return p.x >= 1 && p.x <= 2 && p.y <= 2; });
    expect_unseen(moved(open_at(arch, 1, {0}), glm::dvec3(0.0), {1, 1, 0.125}), 7.0 * 0.125);
    // In so thick a wall, two webs have less area than the lining.
    expect_unseen(moved(arch, glm::dvec3(0.0), {1, 1, 2}), 14.0);
}

TEST(GameArt, ASinkGetsNoLid) {
    const Mesh counter =
        without(voxels({3, 2, 3}, [](const glm::ivec3&) { return true; }), [](const glm::dvec3& p) {
            return p.y == 2 && std::abs(p.x - 1.5) < 0.5 && std::abs(p.z - 1.5) < 0.5;
        });
    const auto basin = [](double inset) {
        return flipped(open_at(box_from({1 + inset, 1, 1 + inset}, {2 - inset, 2, 2 - inset}), 1, {2}));
    };
    expect_unseen(joined({counter, basin(0.01)}), 18.0 - 0.98 * 0.98);
    expect_unseen(joined({counter, basin(0.125)}), 18.0 - 0.75 * 0.75);
    // This basin is a closed solid of its own, so the counter is closed beneath it.
    const Mesh tub =
        moved(voxels({8, 3, 8}, [](const glm::ivec3& c) { return c.y == 0 || c.x % 7 == 0 || c.z % 7 == 0; }),
              {0.9, 1.4, 0.9}, {0.15, 0.25, 0.15});
    expect_unseen(joined({counter, tub}), 17.5, 0.05);
}

TEST(GameArt, ASmallPartThatIsSunkInDoesNotHollowItsHost) {
    const Mesh seed = box_from({0.45, 0.95, 0.45}, {0.55, 1.05, 0.55});
    EXPECT_NEAR(volume_of(prepare(joined(
                    {open_at(cube(), 1, {0}), seed, moved(seed, {0.25, 0, 0}), moved(seed, {0, 0, 0.25})}))),
                1.003, 1e-5);
}

TEST(GameArt, KerbsKeepTheirWindingAndTheirVerge) {
    const Mesh road =
        joined({open_at(box_from({0, 0, 0}, {0.5, 0.75, 4}), 1, {0}),
                open_at(box_from({1, 0, 0}, {1.5, 0.125, 4}), 1, {0}), floor_quad({0, 0}, {1, 4}, 0)});
    expect_unseen(road, 1.75);
    expect_cut_in_two(road, {{1, 0, 0}, 0.75});
}

TEST(GameArt, RimsThatNearlyMeetAreJoined) {
    const Mesh plates = loose_plates(0.98);
    const Mesh loose_lid = joined({open_at(cube(), 1, {1}), floor_quad({0.01, 0.01}, {0.99, 0.99}, 0.99F)});
    const Mesh halves = joined({without(ball(1), [](const glm::dvec3& p) { return p.y > 0; }),
                                without(ball(3), [](const glm::dvec3& p) { return p.y < 0; })});
    expect_unseen(plates, 1.0, 1e-3);
    expect_unseen(loose_lid, 0.99, 1e-2);
    expect_unseen(halves, (mass_properties(ball(1)).volume + mass_properties(ball(3)).volume) / 2.0);
    for (const Mesh& mesh : {plates, loose_lid, halves, flipped(plates)}) {
        const Shape shape = prepare(mesh);
        EXPECT_LT(mass_properties(shape).area, 1.07 * mass_properties(mesh).area)
            << "there must be no lid inside";
        EXPECT_EQ(checked_cuts(shape, {{{1, 0.1, 0}, 0.4}}).size(), 2U);
    }
}

TEST(GameArt, WhatShowsThroughTheGapsOfACrateStillShows) {
    const Mesh crate = joined({loose_plates(0.94), box_from(glm::dvec3(0.03), glm::dvec3(0.97))});
    EXPECT_LT(changed_share(crate, prepare(crate).mesh()), 0.005);
}

TEST(GameArt, NeighboursThatAreNoSeamStayApart) {
    const Mesh pillar = open_at(cube(), 1, {0});
    EXPECT_EQ(cut(prepare(joined({pillar, moved(pillar, {1.01, 0, 0})})), {{0, 1, 0}, 0.5}).pieces.size(),
              4U);
    const Mesh slats = joined({floor_quad({0, 0}, {1, 1}, 0), floor_quad({1.02, 0}, {2, 1}, 0)});
    EXPECT_EQ(prepare(slats).mesh().triangles.size(), 4U);
    const Mesh leaves = without(loose_plates(0.98), [](const glm::dvec3& p) { return p.x != 0 && p.y != 0; });
    const Mesh buried = joined({leaves, box_from(glm::dvec3(-1), glm::dvec3(2))});
    EXPECT_NEAR(volume_of(prepare(buried)), 27.0, 1e-6);
}

TEST(GameArt, AShortTubeStaysOpen) {
    const Mesh tube = open_at(cube(), 1, {0, 1});
    EXPECT_EQ(prepare(tube).mesh().triangles.size(), tube.triangles.size());
}

TEST(GameArt, BothSidesOfAClothOrAPaneAreKept) {
    const auto both_sides = [](const Mesh& front) {
        Mesh back = flipped(front);
        for (Triangle& triangle : back.triangles) triangle.material = 1;
        return joined({front, back});
    };
    const Mesh flag = joined({cube(), both_sides(floor_quad({1, 0}, {3, 1}, 1))});
    const Mesh pane = both_sides(grid(1, 1, [](int x, int y) { return glm::vec3(1 + x, 1 + y, 1); }));
    const Mesh bowl = both_sides(without(ball(2), [](const glm::dvec3& p) { return p.y > 0; }));
    expect_unseen(flag, 1.0);
    expect_unseen(joined({extruded_bitmap({"###", "#.#", "###"}), pane}), 8.0);
    expect_unseen(bowl, 0.0);
    expect_cut_in_two(flag, {{1, 0, 0}, 2.0});
    EXPECT_EQ(submeshes(prepare(bowl).mesh()).at(1).indices.size(), 3 * bowl.triangles.size() / 2);
}

TEST(GameArt, FlatDetailsStayWithTheirSolid) {
    const Mesh sign =
        joined({cube(), floor_quad({0.1, 0.1}, {0.2, 0.2}, 1.2F), floor_quad({0.3, 0.3}, {0.9, 0.9}, 1.01F)});
    expect_cut_in_two(sign, {{1, 0, 0}, 0.6});
    const Shape half = cut(prepare(sign), {{1, 0, 0}, 0.5}).pieces.at(0).shape;
    EXPECT_EQ(cut(half, {{1, 0, 0}, 0.7}).pieces.size(), 2U);
    EXPECT_EQ(
        carve(prepare(sign), {{{0.5, 0, -1}, {0.7, 0, 0.5}, {0.5, 0, 2}}, glm::dvec3(0, 1, 0)}).pieces.size(),
        2U);
}

// Returns a box of 5 by 3 by 4 that faces outward, without the squares for which `is_open` holds.
Mesh hall(const std::function<bool(const glm::dvec3&)>& is_open) {
    return without(voxels({5, 3, 4}, [](const glm::ivec3&) { return true; }), is_open);
}

TEST(GameArt, ARoomAndTheFloorOfAHouseKeepFacingInward) {
    const auto is_door = [](const glm::dvec3& p) { return p.z == 4 && std::abs(p.x - 2.5) < 0.5 && p.y < 2; };
    const auto is_ceiling = [](const glm::dvec3& p) { return p.y == 3; };
    for (const Mesh& walls : {hall(is_door), hall(is_ceiling)}) {
        expect_unseen(flipped(walls), 0.0);
        expect_unseen(joined({flipped(walls), box_from({1, 0, 1}, {2, 1, 2})}), 1.0);
    }
    const Mesh floor = without(hall(is_ceiling), [](const glm::dvec3& p) { return p.y > 0; });
    const Mesh house = joined({open_at(hall(is_ceiling), 1, {0}), flipped(floor)});
    EXPECT_LT(changed_share(house, prepare(house).mesh()), 0.005);
}

TEST(GameArt, AFrameWithoutItsOuterSidesGetsNoPatchThatShows) {
    const Mesh frame =
        open_at(open_at(extruded_bitmap({"####", "#..#", "#..#", "#..#"}), 0, {0, 4}), 1, {0, 4});
    for (const double depth : {0.2, 0.4, 0.8}) {
        const Mesh mesh = moved(frame, glm::dvec3(0.0), {1, 1, depth});
        EXPECT_LT(changed_share(mesh, prepare(mesh).mesh()), 0.007) << depth;
    }
}

TEST(GameArt, AFloorOfTwoFacesIsSolidIfWallsHideItsSides) {
    const Mesh walls = extruded_bitmap({"#####", "#...#", "#...#", "#...#", "#####"});
    const Mesh floor = open_at(open_at(box_from({0.75, 0.75, 0.25}, {4.25, 4.25, 0.5}), 0, {0.75F, 4.25F}), 1,
                               {0.75F, 4.25F});
    expect_unseen(joined({walls, floor}), 16.0 + 3.5 * 3.5 * 0.25);
    expect_unseen(moved(floor, glm::dvec3(0.0), {1, 1, 3}), 0.0);
}

TEST(GameArt, TuftsThatThePlaneMissesStayWithTheirSide) {
    Mesh tufts;
    for (int k = 0; k < 8; ++k)
        append(tufts,
               grid(1, 1, [k](int y, int z) { return glm::vec3(0.2F * static_cast<float>(k), y, z); }));
    for (const Mesh& mesh :
         {tufts, joined({tufts, flipped(tufts)}), joined({tufts, box_from({-2, 0, 0}, {-1, 1, 1})})})
        expect_cut_in_two(mesh, {{1, 0, 0}, 0.7});
}

TEST(GameArt, FacesOnEachOtherAreAllKeptIfOneIsTranslucent) {
    const auto of_glass = [](Mesh mesh) {
        for (Triangle& triangle : mesh.triangles) triangle.material = 1;
        return mesh;
    };
    for (const Mesh& glass :
         {of_glass(cube()), of_glass(flipped(cube())), of_glass(moved(cube(), {1, 0, 0}))}) {
        const Mesh mesh = joined({cube(), glass});
        EXPECT_LT(prepare(mesh).mesh().triangles.size(), 24U);
        const Shape shape = prepare(mesh, {}, {.translucent_materials = {1}});
        EXPECT_EQ(submeshes(shape.mesh()).at(0).indices.size(), 36U);
        EXPECT_EQ(submeshes(shape.mesh()).at(1).indices.size(), 36U);
        EXPECT_NEAR(mass_properties(shape).volume, volume_of(prepare(mesh)), 1e-6);
        EXPECT_EQ(cut(shape, {{0, 1, 0}, 0.5}).pieces.size(), 2U);
    }
}

TEST(GameArt, ARaggedScanComesOutClosed) {
    TestRandom random(3);
    for (int round = 0; round < 12; ++round) {
        const glm::dvec3 hole = random.direction();
        Mesh scan = without(ball(4), [&](const glm::dvec3& p) {
            return glm::distance(p, hole) < 0.4 || random.below(40) == 0;
        });
        for (Triangle& triangle : scan.triangles) {
            if (round % 2 == 1 && random.below(3) == 0) std::swap(triangle.corners[0], triangle.corners[1]);
        }
        const Shape shape = prepare(round % 3 == 0 ? flipped(scan) : scan);
        EXPECT_EQ(count_edges(shape.mesh()).open, 0U) << round;
        EXPECT_NEAR(volume_of(shape), 4.13, 0.06) << round;
    }
}

}  // namespace
}  // namespace kerf::test
