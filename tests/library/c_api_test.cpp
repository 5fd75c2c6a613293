#include <gmock/gmock.h>

#include <glm/gtc/matrix_transform.hpp>

#include "helpers/error_of.hpp"
#include "helpers/option_checks.hpp"
#include "helpers/shapes.hpp"
#include "kerf/kerf.h"
#include "kerf/measure.hpp"

namespace kerf::test {
namespace {

using ::testing::HasSubstr;

using ShapeHandle = std::unique_ptr<kerf_shape, decltype(&kerf_free_shape)>;
using ResultHandle = std::unique_ptr<kerf_result, decltype(&kerf_free_result)>;

struct PackedVertex {
    std::array<std::uint8_t, 4> joints{};
    glm::vec3 position{0.0F};
    std::array<std::uint16_t, 4> weights{};
    glm::u8vec4 color{0};
};

// The tetrahedron is wound clockwise, and its top vertex follows joint 1.
struct PackedTetrahedron {
    std::array<PackedVertex, 4> vertices{{{{}, {0, 0, 0}, {65535}, {9, 9, 9, 255}},
                                          {{}, {6, 0, 0}, {65535}, {9, 9, 9, 255}},
                                          {{1}, {0, 6, 0}, {65535}, {9, 9, 9, 255}},
                                          {{}, {0, 0, 6}, {65535}, {9, 9, 9, 255}}}};
    std::array<std::uint8_t, 12> indices{0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2};
    kerf_channel skin{"skin", KERF_JOINTS, 4, member(&vertices[0].joints, KERF_UINT8),
                      member(&vertices[0].weights, KERF_UNORM16)};
    kerf_mesh mesh{member(&vertices[0].position, KERF_FLOAT32),
                   {},
                   {},
                   member(&vertices[0].color, KERF_UNORM8),
                   {indices.data(), 4, 0, KERF_UINT8},
                   {},
                   &skin,
                   1,
                   {}};

    static kerf_input member(const void* first, kerf_type type) {
        return {first, 4, sizeof(PackedVertex), type};
    }

    [[nodiscard]] ShapeHandle prepared(kerf_error* error = nullptr) const {
        kerf_shape* shape = nullptr;
        kerf_prepare(&mesh, KERF_CLOCKWISE, &shape, error);
        return {shape, kerf_free_shape};
    }
};

ResultHandle c_cut(const kerf_shape* shape, const std::array<double, 4>& plane,
                   const kerf_cut_options* options = nullptr) {
    kerf_result* result = nullptr;
    EXPECT_EQ(kerf_cut(shape, plane.data(), options, &result, nullptr), KERF_OK);
    return {result, kerf_free_result};
}

const kerf_shape* c_piece(const ResultHandle& result, std::size_t index) {
    kerf_piece piece{};
    EXPECT_EQ(kerf_get_piece(result.get(), index, &piece, nullptr), KERF_OK);
    return piece.shape;
}

double c_volume(const kerf_shape* shape) {
    kerf_mass mass{};
    EXPECT_EQ(kerf_measure(shape, &mass, nullptr), KERF_OK);
    return mass.volume;
}

TEST(CApi, ReadsAndWritesTheCallersOwnLayoutAndWinding) {
    const ShapeHandle shape = PackedTetrahedron().prepared();
    EXPECT_THAT(kerf_repairs(shape.get()), ::testing::Not(HasSubstr("turned")));
    const ResultHandle result = c_cut(shape.get(), {0, 1, 0, 3});
    const kerf_shape* tip = c_piece(result, 0);

    std::vector<PackedVertex> vertices(kerf_vertex_count(tip));
    std::vector<std::uint32_t> indices(3 * kerf_triangle_count(tip));
    const auto member = [&](void* first, kerf_type type) {
        return kerf_output{first, vertices.size(), sizeof(PackedVertex), type};
    };
    const std::array outputs{member(&vertices[0].position, KERF_FLOAT32),
                             member(&vertices[0].color, KERF_UNORM8), member(&vertices[0].joints, KERF_UINT8),
                             member(&vertices[0].weights, KERF_UNORM16),
                             kerf_output{indices.data(), indices.size() / 3, 0, KERF_UINT32}};
    ASSERT_EQ(kerf_read(tip, KERF_POSITIONS, outputs.data(), nullptr), KERF_OK);
    ASSERT_EQ(kerf_read(tip, KERF_COLORS, &outputs[1], nullptr), KERF_OK);
    ASSERT_EQ(kerf_read_channel(tip, 0, &outputs[2], &outputs[3], nullptr), KERF_OK);
    ASSERT_EQ(kerf_read(tip, KERF_TRIANGLES, &outputs[4], nullptr), KERF_OK);

    std::vector<glm::vec3> positions;
    for (const PackedVertex& vertex : vertices) {
        positions.push_back(vertex.position);
        EXPECT_EQ(vertex.weights[0], vertex.position.y == 3.0F ? 32768 : 65535);
    }
    EXPECT_EQ(vertices[0].color, glm::u8vec4(9, 9, 9, 255));
    EXPECT_NEAR(mass_properties(make_mesh(positions, indices)).volume, -4.5, 1e-9);
}

TEST(CApi, CutsAPoseWithOptions) {
    const std::array joints{glm::mat4(1.0F), glm::translate(glm::mat4(1.0F), {0, 6, 0})};
    const kerf_input matrices{joints.data(), 2, 0, KERF_FLOAT32};
    kerf_shape* made = nullptr;
    ASSERT_EQ(kerf_pose(PackedTetrahedron().prepared().get(), &matrices, &made, nullptr), KERF_OK);
    const ShapeHandle posed(made, kerf_free_shape);
    EXPECT_EQ(kerf_result_side(c_cut(posed.get(), {0, 1, 0, 13}).get()), KERF_BELOW);

    const kerf_cut_options upper{nullptr, KERF_ABOVE, nullptr, {}, {}};
    const ResultHandle result = c_cut(posed.get(), {0, 1, 0, 6}, &upper);
    ASSERT_EQ(kerf_piece_count(result.get()), 1U);
    EXPECT_NEAR(c_volume(c_piece(result, 0)), 9.0, 1e-9);
    kerf_outline outline{};
    ASSERT_EQ(kerf_get_outline(result.get(), 0, &outline, nullptr), KERF_OK);
    EXPECT_EQ(outline.points[3 * outline.point_count - 2], 6.0F);
    ASSERT_EQ(kerf_unpose(c_piece(result, 0), &matrices, &made, nullptr), KERF_OK);
    EXPECT_NEAR(c_volume(ShapeHandle(made, kerf_free_shape).get()), 4.5, 1e-5);
}

TEST(CApi, Carves) {
    const ShapeHandle shape = PackedTetrahedron().prepared();
    const std::array<float, 9> points{-1, 2, 0, 1, 1, 0, 9, 2, 0};
    const std::array along{0.0, 0.0, -1.0};
    kerf_stroke stroke{{points.data(), 3, 0, KERF_FLOAT32}, along.data(), nullptr, 0, 0.1};
    kerf_result* made = nullptr;
    ASSERT_EQ(kerf_carve(shape.get(), &stroke, nullptr, &made, nullptr), KERF_OK);
    EXPECT_EQ(kerf_piece_count(ResultHandle(made, kerf_free_result).get()), 2U);
    stroke.along = nullptr;
    kerf_error error{};
    EXPECT_NE(kerf_carve(shape.get(), &stroke, nullptr, &made, &error), KERF_OK);
    EXPECT_THAT(error.message, HasSubstr("exactly one"));
}

TEST(CApi, Shatters) {
    const ShapeHandle shape = PackedTetrahedron().prepared();
    std::array<glm::dvec3, 9> sites{};
    const kerf_output room{sites.data(), sites.size(), 0, KERF_FLOAT64};
    const kerf_input filled{sites.data(), sites.size(), 0, KERF_FLOAT64};
    ASSERT_EQ(kerf_random_sites(shape.get(), 1, nullptr, &room, nullptr), KERF_OK);
    kerf_result* made = nullptr;
    ASSERT_EQ(kerf_shatter(shape.get(), &filled, nullptr, &made, nullptr), KERF_OK);
    const ResultHandle result(made, kerf_free_result);
    double volume = 0.0;
    for (std::size_t k = 0; k < sites.size(); ++k) volume += c_volume(c_piece(result, k));
    EXPECT_NEAR(volume, 36.0, 1e-4);
    std::size_t count = 0;
    ASSERT_EQ(kerf_hull_points(shape.get(), &room, &count, nullptr), KERF_OK);
    EXPECT_EQ(count, 4U);
}

TEST(CApi, BadInputGivesAStatusAndAMessage) {
    const auto message_after = [](const auto& damage) {
        PackedTetrahedron tetrahedron;
        damage(tetrahedron);
        kerf_error error{};
        EXPECT_EQ(tetrahedron.prepared(&error), nullptr);
        return std::string(error.message);
    };
    EXPECT_THAT(message_after([](auto& t) { t.indices[4] = 9; }), HasSubstr("triangle 1: index 9"));
    EXPECT_THAT(message_after([](auto& t) { t.vertices[2].position.x = NAN; }), HasSubstr("vertex 2"));
    EXPECT_THAT(message_after([](auto& t) { t.mesh.positions.stride = 4; }),
                HasSubstr("positions: the stride"));
    EXPECT_THAT(message_after([](auto& t) { t.mesh.colors.count = 3; }), HasSubstr("3 items for 4 vertices"));
    EXPECT_THAT(message_after([](auto& t) { t.mesh.colors.type = KERF_UINT8; }), HasSubstr("KERF_UNORM8"));
    EXPECT_THAT(message_after([](auto& t) { t.skin.weights.data = nullptr; }),
                HasSubstr("weights of channel skin"));

    kerf_error error{};
    glm::vec3 only_one(0.0F);
    const kerf_output room{&only_one, 1, 0, KERF_FLOAT32};
    EXPECT_EQ(kerf_read(PackedTetrahedron().prepared().get(), KERF_POSITIONS, &room, &error),
              KERF_INVALID_INPUT);
    EXPECT_THAT(error.message, HasSubstr("room for 1"));
    EXPECT_EQ(kerf_read(nullptr, KERF_POSITIONS, &room, &error), KERF_INVALID_INPUT);
    EXPECT_STREQ(error.message, "shape is null");
}

template <class Make>
ShapeHandle c_shape(const Make& make) {
    kerf_shape* shape = nullptr;
    EXPECT_EQ(make(&shape), KERF_OK);
    return {shape, kerf_free_shape};
}

TEST(CApi, SplitsByAPlacedToolAndCoversThePieceWithHulls) {
    const ShapeHandle shape = PackedTetrahedron().prepared();
    const std::array<double, 3> low{-1, -1, -1};
    const std::array<double, 3> high{1, 1, 1};
    const ShapeHandle tool =
        c_shape([&](kerf_shape** out) { return kerf_box_tool(low.data(), high.data(), out, nullptr); });
    const glm::dmat4 matrix = glm::translate(glm::dmat4(1.0), {1, 0, 0});
    const std::uint8_t material = 9;
    const kerf_cap_options cap{KERF_CAP_MATERIAL, 0.0, {&material, 1, 0, KERF_UINT8}};
    kerf_result* made = nullptr;
    ASSERT_EQ(kerf_split(shape.get(), tool.get(), &matrix[0][0], KERF_OUTSIDE, &cap, &made, nullptr),
              KERF_OK);
    const ResultHandle result(made, kerf_free_result);
    const kerf_shape* rest = c_piece(result, 0);
    EXPECT_EQ(kerf_piece_count(made), 1U);
    EXPECT_NEAR(c_volume(rest), 34.0, 1e-5);
    std::vector<std::uint16_t> numbers(kerf_triangle_count(rest));
    const kerf_output output{numbers.data(), numbers.size(), 0, KERF_UINT16};
    ASSERT_EQ(kerf_read(rest, KERF_MATERIALS, &output, nullptr), KERF_OK);
    EXPECT_EQ(std::ranges::max(numbers), material);
    ASSERT_EQ(kerf_read(rest, KERF_PARTS, &output, nullptr), KERF_OK);
    EXPECT_EQ(std::ranges::max(numbers) + 1U, kerf_part_count(rest));

    const kerf_convex_options options{0.01, 0, 0};
    ASSERT_EQ(kerf_convex_parts(rest, &options, &made, nullptr), KERF_OK);
    const ResultHandle hulls(made, kerf_free_result);
    double volume = 0.0;
    kerf_hull hull{};
    for (std::size_t h = 0; h < kerf_hull_count(made) && kerf_get_hull(made, h, &hull, nullptr) == KERF_OK;
         ++h) {
        const std::span exact(reinterpret_cast<const glm::dvec3*>(hull.points), hull.point_count);
        const std::vector<glm::vec3> points(exact.begin(), exact.end());
        volume += mass_properties(make_mesh(points, {hull.triangles, 3 * hull.triangle_count})).volume;
    }
    EXPECT_NEAR(volume, -34.0, 0.05);  // The hulls are wound clockwise, as the caller's mesh is.
}

TEST(CApi, MakesToolsAndUnitesAndNamesWhatIsWrong) {
    const std::array<double, 6> ends{0, 0, 0, 0, 2, 0};
    const std::array<double, 3> along{0, 0, 1};
    const kerf_stroke stroke{{ends.data(), 2, 0, KERF_FLOAT64}, along.data(), nullptr, 0, 0.5};
    const ShapeHandle blade =
        c_shape([&](kerf_shape** out) { return kerf_stroke_tool(&stroke, 2.0, out, nullptr); });
    EXPECT_NEAR(
        c_volume(c_shape([&](kerf_shape** out) { return kerf_unite(blade.get(), out, nullptr); }).get()), 2.5,
        1e-5);
    EXPECT_NEAR(c_volume(c_shape([&](kerf_shape** out) {
                             return kerf_ball_tool(ends.data(), 1.0, 50, out, nullptr);
                         }).get()),
                4.17, 0.02);
    EXPECT_NEAR(c_volume(c_shape([&](kerf_shape** out) {
                             return kerf_cylinder_tool(ends.data(), &ends[3], 1.0, 50, out, nullptr);
                         }).get()),
                6.27, 0.02);
    kerf_error error{};
    kerf_result* result = nullptr;
    EXPECT_EQ(kerf_split(blade.get(), nullptr, nullptr, KERF_BOTH_SIDES, nullptr, &result, &error),
              KERF_INVALID_INPUT);
    EXPECT_STREQ(error.message, "tool is null");
}

template <class Item>
std::vector<Item> c_read(const kerf_shape* shape, kerf_attribute attribute, std::size_t count,
                         kerf_type type) {
    std::vector<Item> items(count);
    const kerf_output output{items.data(), count, 0, type};
    EXPECT_EQ(kerf_read(shape, attribute, &output, nullptr), KERF_OK);
    return items;
}

// Floats are half a unit apart at these coordinates.
struct SurveyedTetrahedron {
    static constexpr glm::dvec3 kCorner{500'000.125, 5'400'000.0625, 0.0};
    std::array<glm::dvec3, 4> positions{kCorner, kCorner + glm::dvec3(6, 0, 0), kCorner + glm::dvec3(0, 6, 0),
                                        kCorner + glm::dvec3(0, 0, 6)};
    std::array<std::int64_t, 12> indices{0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    kerf_mesh mesh{{positions.data(), 4, 0, KERF_FLOAT64},
                   {},
                   {},
                   {},
                   {indices.data(), 4, 0, KERF_INT64},
                   {},
                   nullptr,
                   0,
                   {}};

    [[nodiscard]] ShapeHandle prepared() const {
        return c_shape([&](kerf_shape** out) { return kerf_prepare(&mesh, 0, out, nullptr); });
    }
};

TEST(CApi, KeepsFarDoublesAndTellsWhereEachTriangleCameFrom) {
    const glm::dvec3 corner = SurveyedTetrahedron::kCorner;
    const ResultHandle result = c_cut(SurveyedTetrahedron().prepared().get(), {0, 1, 0, corner.y + 3});
    const kerf_shape* tip = c_piece(result, 0);
    EXPECT_NEAR(c_volume(tip), 4.5, 1e-6);
    EXPECT_THAT(c_read<glm::dvec3>(tip, KERF_POINT_POSITIONS, kerf_point_count(tip), KERF_FLOAT64),
                ::testing::UnorderedElementsAre(corner + glm::dvec3(0, 6, 0), corner + glm::dvec3(0, 3, 0),
                                                corner + glm::dvec3(3, 3, 0), corner + glm::dvec3(0, 3, 3)));
    EXPECT_THAT(c_read<std::int64_t>(tip, KERF_SOURCE_TRIANGLES, kerf_triangle_count(tip), KERF_INT64),
                ::testing::UnorderedElementsAre(0, 2, 3, -1));
}

TEST(CApi, RefusesIndicesThatAreNegativeOrPast32Bits) {
    for (const std::int64_t index : {std::int64_t{-1}, (std::int64_t{1} << 32) + 1}) {
        SurveyedTetrahedron tetrahedron;
        tetrahedron.indices[2] = index;
        kerf_shape* shape = nullptr;
        kerf_error error{};
        EXPECT_EQ(kerf_prepare(&tetrahedron.mesh, 0, &shape, &error), KERF_INVALID_INPUT);
        EXPECT_THAT(error.message, HasSubstr("triangles"));
    }
}

TEST(CApi, BendsAndRepairsWhatItHasBent) {
    const std::array<double, 6> ends{0, 0, 0, 100, 0, 0};
    const kerf_knots knots{{ends.data(), 2, 0, KERF_FLOAT64}, {}, {}, {}, {}, 0, KERF_UPRIGHT, 0.0};
    kerf_track* made = nullptr;
    ASSERT_EQ(kerf_prepare_track(&knots, &made, nullptr), KERF_OK);
    const std::unique_ptr<kerf_track, decltype(&kerf_free_track)> track(made, kerf_free_track);
    EXPECT_NEAR(kerf_track_length(made), 100.0, 1e-6);

    kerf_bend_options options{};
    options.t = 0.5;
    const ShapeHandle bent = c_shape([&](kerf_shape** out) {
        return kerf_bend(PackedTetrahedron().prepared().get(), made, &options, out, nullptr, nullptr);
    });
    kerf_mass mass{};
    EXPECT_EQ(kerf_measure(bent.get(), &mass, nullptr), KERF_INVALID_INPUT);
    const ShapeHandle repaired =
        c_shape([&](kerf_shape** out) { return kerf_repair(bent.get(), out, nullptr); });
    ASSERT_EQ(kerf_measure(repaired.get(), &mass, nullptr), KERF_OK);
    EXPECT_NEAR(mass.volume, 36.0, 1e-3);
    EXPECT_NEAR(mass.centre[0], 51.5, 1e-3);
}

TEST(CApi, TakesAWorldPlaneToModelSpace) {
    const glm::dmat4 matrix = glm::scale(glm::translate(glm::dmat4(1.0), {0, 10, 0}), {1, 2, 1});
    const std::array<double, 4> world{0, 1, 0, 16};
    std::array<double, 4> plane{};
    ASSERT_EQ(kerf_to_model_space(world.data(), &matrix[0][0], plane.data(), nullptr), KERF_OK);
    EXPECT_NEAR(c_volume(c_piece(c_cut(PackedTetrahedron().prepared().get(), plane), 0)), 4.5, 1e-9);
}

TEST(CApi, LoadsWhatItSavedAndRefusesEveryShorterPart) {
    const ResultHandle halves = c_cut(PackedTetrahedron().prepared().get(), {0, 1, 0, 3});
    kerf_result* made = nullptr;
    ASSERT_EQ(kerf_save(c_piece(halves, 0), &made, nullptr), KERF_OK);
    const ResultHandle saved(made, kerf_free_result);
    const ShapeHandle tip = c_shape([&](kerf_shape** out) {
        return kerf_load(kerf_result_bytes(made), kerf_result_size(made), out, nullptr);
    });
    EXPECT_NEAR(c_volume(c_piece(c_cut(tip.get(), {0, 1, 0, 5}), 0)), 1.0 / 6.0, 1e-6);
    kerf_shape* shape = nullptr;
    for (std::size_t size = 0; size < kerf_result_size(made); ++size)
        ASSERT_EQ(kerf_load(kerf_result_bytes(made), size, &shape, nullptr), KERF_INVALID_INPUT) << size;
}

}  // namespace
}  // namespace kerf::test
