#include "lesson/grading/cases.hpp"

#include <algorithm>
#include <numbers>

#include "kerf/bend.hpp"
#include "lesson/course/textbook.hpp"
#include "library/geometry/mesh_utils.hpp"

namespace kerf {
namespace {

Mesh mesh_of(const std::vector<Corners>& triangles) {
    Mesh mesh;
    for (const Corners& corners : triangles) {
        if (corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0])
            add_flat_triangle(mesh, corners);
    }
    return mesh;
}

// Each '#' is a cube with sides of 2. The layers follow each other along z, and their rows run from the top
// down.
using Layers = std::vector<std::vector<std::string>>;

bool is_filled(const Layers& layers, const glm::ivec3& cell) {
    const glm::uvec3 at(cell);
    return at.z < layers.size() && at.y < layers[0].size() && at.x < layers[0][0].size() &&
           layers[at.z][layers[0].size() - 1 - at.y][at.x] == '#';
}

void add_free_faces(const Layers& layers, const glm::ivec3& cell, std::vector<Corners>& triangles) {
    const glm::dvec3 shift = 2 * cell;
    for (const Corners& face : cube_triangles()) {
        if (!is_filled(layers, cell + glm::ivec3(glm::normalize(area_vector(face)))))
            triangles.push_back({face[0] + shift, face[1] + shift, face[2] + shift});
    }
}

Mesh blocks(const Layers& layers) {
    std::vector<Corners> triangles;
    for (int z = 0; z < std::ssize(layers); ++z) {
        for (int y = 0; y < std::ssize(layers[0]); ++y) {
            for (int x = 0; x < std::ssize(layers[0][0]); ++x) {
                if (is_filled(layers, {x, y, z})) add_free_faces(layers, {x, y, z}, triangles);
            }
        }
    }
    return mesh_of(triangles);
}

// Rounding makes the points on the axes exact, so that a plane can pass right through them.
glm::dvec2 on_circle(int step, int steps) {
    const double angle = 2.0 * std::numbers::pi * step / steps;
    return glm::round(4096.0 * glm::dvec2(std::cos(angle), std::sin(angle))) / 4096.0 + 0.0;
}

// Turns a circle about the y axis. If its centre is on the axis, half of the circle makes a ball.
Mesh turned_circle(double centre, double radius, int steps) {
    const auto point = [&](int round, int along) {
        const glm::dvec2 profile = glm::dvec2(centre, 0.0) + radius * on_circle(along - steps / 4, steps);
        return glm::dvec3(profile.x * on_circle(round, steps).x, profile.y,
                          -profile.x * on_circle(round, steps).y);
    };
    std::vector<Corners> triangles;
    for (int round = 0; round < steps; ++round) {
        for (int along = 0; along < (centre == 0.0 ? steps / 2 : steps); ++along) {
            triangles.push_back({point(round, along), point(round + 1, along), point(round + 1, along + 1)});
            triangles.push_back({point(round, along), point(round + 1, along + 1), point(round, along + 1)});
        }
    }
    return mesh_of(triangles);
}

// A negative radius makes a cavity.
Mesh balls(std::initializer_list<double> radii, const glm::dvec3& centre = glm::dvec3(0.0)) {
    Mesh all;
    for (const double radius : radii) {
        Mesh ball = turned_circle(0.0, std::abs(radius), 16);
        for (Vertex& vertex : ball.vertices) vertex.position += centre;
        for (Triangle& triangle : ball.triangles)
            std::swap(triangle.corners[0], triangle.corners[radius < 0.0 ? 2 : 0]);
        append(all, ball);
    }
    return all;
}

// Each face gets a part of the texture to itself, so that every edge of the cube is a seam.
Mesh textured(Mesh cube) {
    for (Index v = 0; v < cube.vertices.size(); ++v) {
        const auto face = static_cast<int>(v / 6);
        const glm::vec3 p = cube.vertices[v].position;
        cube.vertices[v].uv =
            glm::vec2(p[(face + 1) % 3] + 2.5F * static_cast<float>(face), p[(face + 2) % 3]) / 16.0F;
    }
    return cube;
}

// The second ring starts at another triangle, so taking the first or the last choice fails in one of them.
Mesh two_square_rings() {
    Mesh both = turned_circle(3, 1, 4);
    Mesh second = both;
    for (Vertex& vertex : second.vertices) vertex.position.y += 4.0F;
    std::rotate(second.triangles.begin(), second.triangles.end() - 1, second.triangles.end());
    append(both, second);
    return both;
}

// The nearest corner is the wrong end for each of these holes' bridges: a side is in the way, or it is the
// wrong copy of a corner, or its hole has not been joined yet.
Mesh plate_with_crowded_holes() {
    const SweepProfile outlines{{{0, 0}, {24, 0}, {24, 24}, {0, 24}},
                                {{11, 10}, {13, 14}, {14, 12}},
                                {{11, 2}, {17, 16}, {14, 6}},
                                {{16, 3}, {15, 4}, {17, 6}},
                                {{18, 12}, {19, 15}, {20, 13}}};
    return sweep(outlines, {.knots = {{.position = {0, 0, 0}}, {.position = {0, 0, 1}}}}, {.tolerance = 1.0})
        .mesh;
}

}  // namespace

std::vector<GradedCase> graded_cases() {
    using enum Explains;
    const Mesh triangle = mesh_of({{{{0, 0, 0}, {4, 0, 0}, {2, 4, 0}}}});
    const Mesh cube = blocks({{"#"}});
    const Mesh fork = blocks({{"#.#.#", "#.#.#", "#####", "..#.."}});
    const Mesh table = blocks({{"###", "###", "###"}, {"#.#", "...", "#.#"}});
    const Mesh pipe = blocks(
        {{"#####", "#####", "##.##", "#####", "#####"}, {".....", ".###.", ".#.#.", ".###.", "....."}});
    const Plane slanted{{0.6, 0.8, 0}, 0.25};
    // clang-format off
    return {
        {"one triangle", Splitting, {triangle, {{0, 1, 0}, 1}}},
        {"one triangle, from the other side", Splitting, {triangle, {{0, -1, 0}, -1}}},
        {"a triangle, through a corner", Splitting, {triangle, {{1, 0, 0}, 2}}},
        {"a triangle, touched at a corner", Splitting, {triangle, {{0, 1, 0}, 4}}},
        {"a cube, missed", Splitting, {cube, {{0, 1, 0}, 3}}},
        {"a cube in half", Caps, {cube, {{0, 1, 0}, 1}}},
        {"a cube, to a hexagon", Caps, {cube, {{1, 1, 1}, 3}}},
        {"a cube, through three corners", Caps, {cube, {{1, 1, 1}, 2}}},
        {"a cube, along two edges", Caps, {cube, {{1, 0, -1}, 0}}},
        {"a cube, shaved", Caps, {cube, {{0, 0, 1}, 1.999}}},
        {"a ball", Caps, {balls({1}), slanted}},
        {"a ball, through a ring of vertices", Caps, {balls({1}), {{0, 1, 0}, 0}}},
        {"a tiny ball", Meshes, {balls({1e-5}), {slanted.normal, 2.5e-6}}},
        {"a ball far from the origin", Meshes, {balls({1}, {0, 0, 400}), {{0, 0.6, 0.8}, 320.25}}},
        {"a cube with UVs", Caps, {textured(cube), {{1, 2, 3}, 5}, true}},
        {"an outline with dents", Ears, {fork, {{0, 0, 1}, 0.5}}},
        {"two outlines", Outlines, {turned_circle(3, 1, 12), {{0, 0, 1}, 0.25}}},
        {"two outlines that touch", Outlines, {two_square_rings(), {{1, 0, 0}, 2}}},
        {"one hole", Holes, {turned_circle(3, 1, 12), {{0, 1, 0}, 0.25}}},
        {"four holes", Holes, {plate_with_crowded_holes(), {{0, 0, 1}, 0.375}}},
        {"a hollow ball", Holes, {balls({2, -1}), slanted}},
        {"three prongs", Pieces, {fork, {{0, 1, 0}, 7}}},
        {"a hollow ball in a hollow ball", Pieces, {balls({4, -3, 2, -1}), slanted}},
        {"a cavity beside the plane", Pieces, {balls({3, -1}), {slanted.normal, 2}}},
        {"a cube, touched along an edge", Splitting, {cube, {{1, 1, 0}, 4}}},
        {"a plane in a cube's top", Splitting, {cube, {{0, 1, 0}, 2}}},
        {"a plane in a cube's bottom", Splitting, {cube, {{0, 1, 0}, 0}}},
        {"a plane in faces that look both ways", Splitting, {blocks({{".##", "##."}}), {{0, 1, 0}, 2}}},
        {"a table, along its underside", Pieces, {table, {{0, 0, 1}, 2}}},
        {"a pipe, along its flange", Holes, {pipe, {{0, 0, 1}, 2}}}};
    // clang-format on
}

}  // namespace kerf
