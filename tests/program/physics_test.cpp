#include <glm/gtc/matrix_transform.hpp>

#include "content/props/board.hpp"
#include "helpers/cut_checks.hpp"
#include "helpers/temp_folder.hpp"
#include "kerf/measure.hpp"
#include "simulation/scene/board_colliders.hpp"
#include "simulation/scene/cut_body.hpp"
#include "simulation/scene/model_cache.hpp"
#include "simulation/scene/placement.hpp"
#include "simulation/scene/scene.hpp"
#include "simulation/tools/dice.hpp"

namespace kerf::test {
namespace {

constexpr auto kBoardHeight = static_cast<double>(kBoardTop);

struct Physics : ::testing::Test {
    Physics() { add_board_colliders(bodies.world()); }

    Body whole(const std::string& model, const Placement& placement) {
        return place_body(models.get(model), placement, {});
    }
    void replace_all(const Body& body) {
        while (!bodies.all().empty()) bodies.remove(bodies.all().back().id);
        bodies.add(body);
    }
    void run(double seconds) {
        for (int step = 0; step < seconds / kStepSeconds; ++step) bodies.step();
    }
    [[nodiscard]] glm::dvec3 place_of(Index id) const { return bodies.find(id)->motion.pose.position; }

    ModelCache models{built_assets()};
    BodySet bodies;
};

struct Momentum {
    double mass = 0.0;
    glm::dvec3 linear{0.0};
    glm::dvec3 angular{0.0};
};

Momentum momentum_of(std::span<const Body> all) {
    Momentum sum;
    for (const Body& body : all) {
        const auto& [pose, velocity, angular_velocity, asleep] = body.motion;
        sum.mass += body.mass;
        sum.linear += body.mass * velocity;
        sum.angular += body.mass * glm::cross(pose.position, velocity) +
                       pose.rotation * (body.moments * (glm::inverse(pose.rotation) * angular_velocity));
    }
    return sum;
}

TEST_F(Physics, ACutKeepsMassAndMomentumOfASpinningBody) {
    for (const char* name : {"banana", "coconut", "doughnut"}) {
        Body body = whole(name, {glm::dvec2(0.0), glm::dvec3(20, 50, 70), {1.5, 1.0, 0.7}});
        body.motion.velocity = {0.01, 0.02, -0.03};
        body.motion.angular_velocity = {5, -9, 7};
        const Plane plane = plane_through(body.motion.pose.position + 0.004, {1, 2, 0.5});
        std::vector<Body> pieces = cut_body(body, plane).pieces;
        ASSERT_GE(pieces.size(), 2U);
        const Momentum before = momentum_of({&body, 1});
        const Momentum after = momentum_of(pieces);
        EXPECT_NEAR(after.mass / before.mass, 1.0, 1e-5);
        EXPECT_LT(glm::distance(after.linear, before.linear), 1e-4 * glm::length(before.linear));
        EXPECT_LT(glm::distance(after.angular, before.angular), 1e-4 * glm::length(before.angular));
        push_apart(pieces, plane, 0.55);
        EXPECT_LT(glm::distance(momentum_of(pieces).linear, after.linear), 1e-12);
        EXPECT_GT(
            glm::dot(pieces.front().motion.velocity - cut_body(body, plane).pieces.front().motion.velocity,
                     plane.normal),
            0.0);
    }
}

TEST_F(Physics, AStackOfThinSlicesRestsOnTheBoardAndSleeps) {
    Body rest = whole("orange", {glm::dvec2(0.0)});
    constexpr double kFrom = kBoardHeight + 0.022;
    rest = cut_body(rest, {{0, 1, 0}, kFrom}).pieces.at(0);
    for (int k = 1; k <= 10; ++k) {
        std::vector<Body> pieces = cut_body(rest, {{0, 1, 0}, kFrom + 0.003 * k}).pieces;
        pieces.at(1).motion.pose.position.y -= 0.021;
        bodies.add(pieces[1]);
        rest = pieces[0];
    }
    run(4.0);
    for (std::size_t k = 0; k < 10; ++k) {
        EXPECT_TRUE(bodies.all()[k].motion.asleep) << k;
        EXPECT_NEAR(bodies.all()[k].world_bounds().low.y, kBoardHeight + 0.003 * static_cast<double>(k),
                    0.001)
            << k;
    }
}

TEST_F(Physics, EveryFruitComesToRestOnTheBoard) {
    for (const std::string& name : models.assets().names("fruit")) {
        replace_all(whole(name, {glm::dvec2(0.0), std::nullopt, glm::dvec3(1.0), 0.005}));
        run(8.0);
        EXPECT_TRUE(bodies.all()[0].motion.asleep) << name;
        if (bodies.all()[0].asset->anatomy->has_bracts) continue;  // They give way, so they reach lower.
        // A collider has few corners, so a large fruit bulges farther beyond it.
        EXPECT_NEAR(bodies.all()[0].world_bounds().low.y, kBoardHeight,
                    std::max(0.003, 0.025 * bodies.all()[0].collider_radius))
            << name;
    }
}

TEST_F(Physics, ASmallFruitRestsInsideHalfACoconut) {
    const Body coconut = whole("coconut", {glm::dvec2(0.0), glm::dvec3(0.0)});
    const Index bowl =
        bodies.add(cut_body(coconut, plane_through(coconut.motion.pose.position, {0, 1, 0})).pieces.at(1));
    const Index fruit = bodies.add(whole("orange", {glm::dvec2(0.0), std::nullopt, glm::dvec3(0.5), 0.08}));
    run(6.0);
    EXPECT_LT(glm::distance(place_of(fruit), place_of(bowl)), 0.02);
    EXPECT_GT(bodies.find(fruit)->world_bounds().low.y, kBoardHeight + 0.008);
}

TEST_F(Physics, ARingDropsOverAPeg) {
    bodies.world().add_fixed_box(peg_at({0.0, 0.0}));
    const Index ring = bodies.add(whole("doughnut", {glm::dvec2(0.0), std::nullopt, glm::dvec3(1.0), 0.13}));
    run(3.0);
    EXPECT_LT(glm::distance(place_of(ring), {0.0, kBoardHeight + 0.016, 0.0}), 0.012);
}

TEST_F(Physics, WhatLayOnARemovedBodyWakes) {
    const Index lower = bodies.add(whole("cube", {glm::dvec2(0.0)}));
    const Index upper = bodies.add(whole("cube", {glm::dvec2(0.0), std::nullopt, glm::dvec3(0.5), 0.101}));
    run(2.0);
    ASSERT_TRUE(bodies.find(upper)->motion.asleep);
    bodies.remove(lower);
    run(2.0);
    EXPECT_NEAR(place_of(upper).y, kBoardHeight + 0.025, 0.001);
}

TEST_F(Physics, ADicedMelonNeitherExplodesNorSinksAndKeepsEveryPiece) {
    const Body melon = whole("watermelon", {glm::dvec2(0.0)});
    std::vector<Plane> planes = dicing_planes(melon, Dicing::Grid, 12);
    for (const double y : {0.07, 0.11, 0.15, 0.19}) planes.push_back({{0, 1, 0}, y});
    const std::vector<Body> pieces = dice(melon, planes);
    ASSERT_GT(pieces.size(), 400U);
    for (const Body& piece : pieces) bodies.add(piece);
    run(2.0);
    EXPECT_EQ(bodies.all().size(), pieces.size());
    for (const Body& piece : bodies.all()) {
        EXPECT_GT(piece.world_bounds().low.y, -0.003);
        EXPECT_LT(glm::length(piece.motion.pose.position), 1.2);
    }
}

TEST_F(Physics, TheRailCarriesFruitAndWakesIt) {
    Rail rail(Track{false, Frames::Upright, {{{-1, 0, 1}}, {{2, 0, 1}}}}, {}, {models.get("rail")});
    const Index load =
        bodies.add(whole("doughnut", {glm::dvec2(-0.6, 1.0), std::nullopt, glm::dvec3(1.0), 0.035}));
    const auto drive = [&](double seconds) {
        for (int step = 0; step < seconds / kStepSeconds; ++step) {
            rail.step(bodies.world());
            bodies.step();
        }
    };
    drive(2.0);
    ASSERT_TRUE(bodies.find(load)->motion.asleep);
    rail.set_settings({.playing = true}, rail.models());
    drive(2.0);
    EXPECT_NEAR(place_of(load).x, -0.1, 0.03);
    EXPECT_GT(place_of(load).y, 0.04);
    rail.set_track(Track{false, Frames::Upright, {{{-1, 0, 2}}, {{2, 0, 2}}}});
    drive(1.0);
    EXPECT_LT(place_of(load).y, 0.02);
}

TEST_F(Physics, AFastSliceDoesNotFallThroughTheRail) {
    Rail rail(Track{false, Frames::Upright, {{{-0.4, 0.3, 1}}, {{2, 0.3, 1}}}}, {}, {models.get("rail")});
    rail.step(bodies.world());
    for (const double speed : {1.0, 2.5, 4.0, 6.0}) {
        Body slice = whole("cube", {glm::dvec2(0.013 * speed, 1.0), std::nullopt, {0.3, 0.03, 0.3}, 0.4});
        slice.motion.velocity.y = -speed;
        replace_all(slice);
        run(1.0);
        EXPECT_GT(bodies.all()[0].motion.pose.position.y, 0.31) << speed;
    }
}

}  // namespace
}  // namespace kerf::test
