#include <gtest/gtest.h>

#include <glm/gtc/constants.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include <glm/gtc/matrix_transform.hpp>

#include "helpers/cut_checks.hpp"
#include "helpers/shapes.hpp"
#include "kerf/measure.hpp"
#include "library/repair/repair.hpp"

namespace kerf::test {
namespace {

Repairs expect_solid(const Mesh& mesh, double volume) {
    Repairs repairs;
    const Shape shape = prepare(mesh, {}, {}, &repairs);
    EXPECT_EQ(count_edges(shape.mesh()).open, 0U);
    EXPECT_NEAR(volume_of(shape), volume, 1e-5 * volume);
    return repairs;
}

Mesh square(int cells) {
    return grid(cells, cells,
                [=](int x, int y) { return glm::vec3(glm::vec2(x, y) / static_cast<float>(cells), 1); });
}

TEST(Repair, LeavesASoundMeshAlone) {
    Repairs repairs;
    static_cast<void>(prepare(prepare(torus()).mesh(), {}, {}, &repairs));
    EXPECT_TRUE(describe(repairs).empty());
}

// Two cones that share their base. Their tips are the first two vertices.
Mesh double_cone(Index sides) {
    Mesh mesh{{{{0, 0, 1}}, {{0, 0, -1}}}, {}};
    for (Index k = 0; k < sides; ++k) {
        const double angle = 2.0 * glm::pi<double>() * k / sides;
        mesh.vertices.push_back({{std::cos(angle), std::sin(angle), 0}});
        mesh.triangles.push_back({{0, 2 + k, 2 + (k + 1) % sides}});
        mesh.triangles.push_back({{1, 2 + (k + 1) % sides, 2 + k}});
    }
    return mesh;
}

TEST(Repair, TheQuickTestPassesOnlyCleanMeshes) {
    const auto is_clean = [](const Mesh& mesh) { return RepairMesh(mesh).is_clean(); };
    EXPECT_TRUE(is_clean(torus()));
    EXPECT_TRUE(is_clean(moved(cube(), glm::dvec3(1000))));
    EXPECT_TRUE(is_clean(joined({cube(), moved(cube(), {1, 1, 1})})));
    EXPECT_FALSE(is_clean(joined({cube(), moved(cube(), {1, 1, 0})})));
    EXPECT_FALSE(is_clean(joined({cube(), cube()})));
    EXPECT_FALSE(is_clean(joined({moved(ball(), {9, 0, 0}), flipped(cube())})));
    EXPECT_FALSE(is_clean(joined({square(1), flipped(square(1))})));
    EXPECT_FALSE(is_clean(moved(cube(), {0, 0, 0}, {1, 1, 1e-8})));
    EXPECT_FALSE(is_clean(square(2)));
    Mesh with_empty_face = cube();
    with_empty_face.triangles.push_back({{0, 0, 1}});
    EXPECT_FALSE(is_clean(with_empty_face));
}

TEST(Repair, AVertexMayHaveVeryManyEdges) {
    EXPECT_TRUE(RepairMesh(double_cone(20)).is_closed_manifold());
    expect_solid(double_cone(20'000), 2.0 * glm::pi<double>() / 3.0);
}

TEST(Repair, WeighsFacesByTheirAnglesAtAVertex) {
    // The top of this flat pyramid has faces with three different angles.
    const std::array<glm::vec3, 3> base{{{1, 0, -0.1}, {0.3, 0.9, -0.1}, {-2, -1.5, -0.1}}};
    const std::array<glm::vec3, 4> points{{{0, 0, 0}, base[0], base[1], base[2]}};
    glm::vec3 expected(0.0F);
    for (Index k = 0; k < 3; ++k) {
        const glm::vec3 from = glm::normalize(base[k]);
        const glm::vec3 to = glm::normalize(base[next_corner(k)]);
        expected += std::acos(glm::dot(from, to)) * glm::normalize(glm::cross(from, to));
    }
    const Shape shape = prepare(make_mesh(points, std::array<Index, 12>{0, 1, 2, 0, 2, 3, 0, 3, 1, 3, 2, 1}));
    for (const Vertex& vertex : shape.mesh().vertices) {
        if (vertex.position != points[0]) continue;
        EXPECT_LT(glm::distance(vertex.normal, glm::normalize(expected)), 1e-4F);
    }
}

TEST(Repair, SolidsThatTouchAtACornerShareNoPoint) {
    RepairMesh repair(joined({cube(), moved(cube(), {1, 1, 1})}));
    const ShapeData finished = finish_vertices(repair.mesh(), {}, repair.twins());
    EXPECT_EQ(finished.mesh.vertices.size(), 48U);
    std::vector<Index> points = finished.welds;
    sort_and_deduplicate(points);
    EXPECT_EQ(points.size(), 16U);
}

TEST(Repair, TurnsFacesOutward) {
    EXPECT_EQ(expect_solid(flipped(cube()), 1.0).flipped_faces, 12U);
    Mesh mixed = cube();
    for (const std::size_t t : {0U, 5U, 6U})
        std::swap(mixed.triangles[t].corners[0], mixed.triangles[t].corners[1]);
    EXPECT_EQ(expect_solid(mixed, 1.0).flipped_faces, 3U);
}

TEST(Repair, KeepsCavitiesEvenInAModelSavedInsideOut) {
    const Mesh hollow = joined({moved(cube(), glm::dvec3(-1), glm::dvec3(3)), flipped(cube())});
    EXPECT_EQ(expect_solid(hollow, 26.0).flipped_faces, 0U);
    expect_solid(flipped(hollow), 26.0);
    expect_solid(joined({cube(), flipped(moved(cube(), {5, 0, 0}))}), 2.0);
}

TEST(Repair, DropsDoubledAndEmptyFaces) {
    Mesh mesh = cube();
    mesh.triangles.push_back(mesh.triangles[3]);
    mesh.triangles.push_back({{0, 0, 1}});
    const Repairs repairs = expect_solid(mesh, 1.0);
    EXPECT_EQ(repairs.doubled_faces, 1U);
    EXPECT_EQ(repairs.empty_faces, 1U);
    expect_solid(joined({cube(), flipped(cube())}), 1.0);
    expect_solid(joined({cube(), flipped(without(cube(), [](const glm::dvec3& p) { return p.x < 1; }))}),
                 1.0);
}

TEST(Repair, DropsTheWallBetweenTwoSolids) {
    const Mesh pair = joined({cube(), moved(cube(), {1, 0, 0})});
    EXPECT_EQ(expect_solid(pair, 2.0).doubled_faces, 4U);
    EXPECT_EQ(checked_cuts(prepare(pair), {{{0, 1, 0}, 0.5}}).size(), 2U);
}

TEST(Repair, StackedBoxesHoldTogetherHoweverTheyAreTriangulated) {
    const Mesh stack = joined({cube(), moved(cube(), {1, 1, 0}, {-1, 1, 1})});
    EXPECT_EQ(cut(prepare(stack), {{0, 1, 0}, 0.5}).pieces.size(), 2U);
}

TEST(Repair, FillsHoles) {
    const Mesh pipe = without(cube(), [](const glm::dvec3& p) { return p.y == 0 || p.y == 1; });
    EXPECT_EQ(expect_solid(moved(pipe, glm::dvec3(0.0), {1, 6, 1}), 6.0).filled_holes, 2U);
    const Shape frame = prepare(without(perforated_plate(1), [](const glm::dvec3& p) { return p.z == 1; }));
    EXPECT_NEAR(mass_properties(frame.mesh()).area, 32.0, 1e-9)
        << "the open end must become a ring, not two lids";
}

TEST(Repair, ClosesCracks) {
    Mesh noisy = cube();
    TestRandom random(1);
    for (Vertex& vertex : noisy.vertices) vertex.position += 4e-7 * random.direction();
    EXPECT_GT(expect_solid(noisy, 1.0).welded_vertices, 0U);
    const Repairs stitched =
        expect_solid(joined({without(cube(), [](const glm::dvec3& p) { return p.z == 1; }), square(3)}), 1.0);
    EXPECT_EQ(stitched.stitched_edges, 4U);
    EXPECT_EQ(stitched.filled_holes + stitched.sheets, 0U);
}

TEST(Repair, KnowsASheet) {
    Mesh tilted = square(5);
    transform(tilted, glm::rotate(glm::dmat4(1.0), 0.7, {1, 2, 3}));
    const Mesh moebius = grid(12, 1, [](int k, int edge) {
        const float angle = glm::radians(30.0F) * static_cast<float>(k % 12);
        const float side = (edge == 0) == (k < 12) ? 0.3F : -0.3F;
        return glm::vec3(glm::vec2(std::cos(angle), std::sin(angle)) * (1 + side * std::cos(angle / 2)),
                         side * std::sin(angle / 2));
    });
    const Mesh card =
        joined({square(1), flipped(moved(square(1), {1, 0, 0}, {-1, 1, 1}))});  // With two diagonals.
    const Mesh terrain =
        grid(20, 20, [](int x, int y) { return glm::vec3(x, y, std::sin(0.7 * x) * std::cos(0.5 * y)); });
    for (const Mesh& mesh : {tilted, joined({tilted, flipped(tilted)}), moebius, card, terrain}) {
        Repairs repairs;
        EXPECT_EQ(volume_of(prepare(mesh, {}, {}, &repairs)), 0.0);
        EXPECT_EQ(repairs.sheets, 1U);
        EXPECT_EQ(cut(prepare(mesh), {{1, 0, 0}, bounds_of(mesh).centre().x}).outcome, Outcome::Cut);
    }
}

TEST(Repair, KeepsAFinOnItsSolid) {
    const Shape shape = prepare(joined({cube(), soup({{{{1, 1, 0}, {1, 1, 1}, {2, 2, 0}}}})}));
    EXPECT_NEAR(volume_of(shape), 1.0, 1e-9);
    const CutResult result = cut(shape, {{0, 0, 1}, 0.5});
    EXPECT_EQ(result.pieces.size(), 2U);
    EXPECT_NEAR(volume_of(result.pieces.at(0).shape), 0.5, 1e-9);
}

TEST(Repair, SmallSheetsLeaveASolidModelClosed) {
    const Mesh fin = soup({{{{1, 1, 0}, {1, 1, 1}, {1.0005, 1.0005, 0}}}});
    const Mesh model = joined({cube(), fin, moved(square(2), {0.4, 0.4, 0.01}, {0.2, 0.2, 1})});
    EXPECT_EQ(expect_solid(model, 1.0).stray_faces, 1U);
    for (const Piece& piece : cut(prepare(model), {{1, 0.2, 0}, 0.57}).pieces)
        EXPECT_EQ(count_edges(piece.shape.mesh()).open, 0U);
}

TEST(Repair, SuppliesSmoothNormalsAndUvs) {
    const Mesh mesh = prepare(ball()).mesh();
    for (const Vertex& vertex : mesh.vertices) EXPECT_GT(glm::dot(vertex.normal, vertex.position), 0.999F);
    EXPECT_TRUE(std::ranges::any_of(mesh.vertices, [](const Vertex& vertex) { return vertex.uv.x > 0.5F; }));
}

TEST(Repair, RefusesWhatIsNoMesh) {
    Mesh not_a_number = cube();
    not_a_number.vertices[2].position.y = std::nanf("");
    Mesh out_of_range = cube();
    out_of_range.triangles[0].corners[1] = 999;
    for (const Mesh& mesh :
         {Mesh{}, not_a_number, out_of_range, soup({{{{0, 0, 0}, {1, 0, 0}, {2, 0, 0}}}})}) {
        EXPECT_THROW(static_cast<void>(prepare(mesh)), Error);
    }
}

// Random faces between a few points of a grid: doubled, crossing, open and one-sided all at once.
TEST(Repair, AnyHeapOfTrianglesCanBeCut) {
    TestRandom random(4);
    for (int round = 0; round < 400; ++round) {
        std::vector<std::array<glm::vec3, 3>> facets(8 + random.below(60), std::array<glm::vec3, 3>{});
        for (auto& facet : facets) {
            for (glm::vec3& corner : facet)
                corner = glm::vec3{random.below(3), random.below(2), random.below(2)};
        }
        const Shape shape = prepare(soup(facets));
        for (const Piece& piece : cut(shape, awkward_plane(shape, random)).pieces) {
            Mesh solid = piece.shape.mesh();
            std::erase_if(solid.triangles, is_sheet);
            ASSERT_EQ(count_edges(solid).open, 0U) << "round " << round;
        }
    }
}

// Rounds each coordinate to a grid across the mesh's bounds, as Draco does to each material.
Mesh quantized(Mesh mesh, int bits) {
    const Box bounds = bounds_of(mesh);
    const float step = max_component(bounds.size()) / static_cast<float>((1 << bits) - 1);
    for (Vertex& vertex : mesh.vertices)
        vertex.position = bounds.low + glm::round((vertex.position - bounds.low) / step) * step;
    return mesh;
}

// The wedge's flesh, rind and skin are quantized apart.
Mesh quantized_wedge(double angle, int rows, int bits) {
    const auto strip = [&](const glm::dvec2& from, const glm::dvec2& to) {
        return grid(1, rows, [&](int column, int row) {
            const double radius = (column == 0 ? from : to).x;
            const double turn = (column == 0 ? from : to).y;
            const double sine = row % rows == 0 ? 0.0 : std::sin(glm::pi<double>() * row / rows);
            return glm::vec3(radius * glm::dvec3(sine * std::cos(turn),
                                                 std::cos(glm::pi<double>() * row / rows),
                                                 sine * std::sin(turn)));
        });
    };
    return joined({quantized(joined({strip({0, 0}, {0.9, 0}), strip({0.9, angle}, {0, angle})}), bits),
                   quantized(joined({strip({0.9, 0}, {1, 0}), strip({1, angle}, {0.9, angle})}), bits),
                   quantized(strip({1, 0}, {1, angle}), bits)});
}

TEST(Repair, TheTwoSidesOfAThinWireAreNoSeam) {
    const Mesh wire = grid(1, 2, [](int column, int row) { return glm::vec3(0.001 * column, 5 * row, 0); });
    EXPECT_NEAR(mass_properties(prepare(wire).mesh()).area, 0.01, 1e-6);
}

TEST(Repair, WedgesThatTouchStaySolidOnAnyGrid) {
    for (const int count : {3, 5, 8, 12}) {
        for (int bits = 10; bits <= 22; ++bits) {
            const double angle = 2.0 * glm::pi<double>() / count;
            std::vector<Mesh> wedges;
            for (int k = 0; k < count; ++k) {
                wedges.push_back(quantized_wedge(angle, 4 + bits % 5, bits));
                transform(wedges.back(), glm::rotate(glm::dmat4(1.0), k * angle, glm::dvec3(0, 1, 0)));
            }
            const Mesh melon = joined(wedges);
            const Shape shape = prepare(melon);
            EXPECT_NEAR(volume_of(shape) / std::abs(mass_properties(melon).volume), 1.0, 0.01)
                << count << " at " << bits;
            EXPECT_EQ(count_edges(shape.mesh()).open, 0U) << count << " at " << bits;
        }
    }
}

}  // namespace
}  // namespace kerf::test
