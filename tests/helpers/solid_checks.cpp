#include "helpers/solid_checks.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include "helpers/option_checks.hpp"
#include "helpers/shapes.hpp"
#include "helpers/stroke_checks.hpp"
#include "kerf/measure.hpp"
#include "library/geometry/cut_repeatedly.hpp"
#include "library/geometry/mesh_query.hpp"
#include "library/shape/contacts.hpp"

namespace kerf::test {
namespace {

void require_that(bool holds, const std::string& fault) {
    if (!holds) throw Error(fault);
}

void check_soundness(const Shape& shape) {
    const std::string fault = find_broken_invariant(ShapeData::of(shape));
    require_that(fault.empty(), fault);
    // A cap's inner vertices lie off the outline that their values come from, so no drift is too large.
    if (!shape.channels().empty()) check_channels(shape, 1e30);
}

// Returns points just off random triangles of the meshes, since a fault shows near a surface.
std::vector<glm::dvec3> probes_near(const std::vector<const Mesh*>& meshes, double tolerance) {
    TestRandom random(meshes[0]->triangles.size());
    std::vector<glm::dvec3> probes;
    for (int k = 0; k < 24; ++k) {
        const Mesh& mesh = *meshes[random.below(meshes.size())];
        const Corners corners = corners_of(mesh, mesh.triangles[random.below(mesh.triangles.size())]);
        const double size = glm::distance(corners[0], corners[1]) + 1000.0 * tolerance;
        probes.push_back(centroid(corners) + random.direction() * size * random.between(0.01, 0.5));
    }
    return probes;
}

bool is_clear_of(MeshQuery& surface, const glm::dvec3& point, double tolerance) {
    return surface.nearest_triangle(point, 32.0 * tolerance) == kNone;
}

double area_of_own_sheets(const Shape& shape) {
    double area = 0.0;
    for (const Triangle& triangle : shape.mesh().triangles) {
        if (is_sheet(triangle) && cut_number_of(triangle) == 0)
            area += glm::length(area_vector(corners_of(shape.mesh(), triangle)));
    }
    return area;
}

void check_sides(const Shape& shape, const Mesh& tool, const std::vector<Piece>& pieces) {
    std::array<Mesh, 2> sides;
    std::vector<const Mesh*> meshes{&shape.mesh(), &tool};
    for (const Piece& piece : pieces) {
        append(sides[piece.above ? 0 : 1], piece.shape.mesh());
        meshes.push_back(&piece.shape.mesh());
    }
    std::array queries{MeshQuery(sides[0]), MeshQuery(sides[1]), MeshQuery(shape.mesh()), MeshQuery(tool)};
    auto& [outside, inside, whole, cutter] = queries;
    for (const glm::dvec3& point : probes_near(meshes, shape.tolerance())) {
        if (!is_clear_of(whole, point, shape.tolerance()) || !is_clear_of(cutter, point, shape.tolerance()))
            continue;
        const int expected = cutter.winding_at(point) > 0 ? whole.winding_at(point) : 0;
        require_that(inside.winding_at(point) == expected, "the inside has the wrong material");
        require_that(outside.winding_at(point) == whole.winding_at(point) - expected,
                     "the outside has the wrong material");
    }
}

glm::dmat4 random_turn(TestRandom& random) {
    const double angle = random.between(0.0, 6.0);
    return glm::rotate(glm::dmat4(1.0), angle, random.direction());
}

// Parts that are sunk into each other, one that passes through itself, a hole and a sheet, as game art has.
Mesh untidy_model(TestRandom& random) {
    const std::array parts{cube(), ball(1), torus(10, 5), nested_balls({1.0, 0.6}, 1)};
    Mesh model;
    for (std::size_t left = 2 + random.below(5); left > 0; --left) {
        const glm::dvec3 place = glm::round(2.0 * random.direction()) / 4.0;
        Mesh part =
            moved(parts[random.below(parts.size())], place, glm::dvec3(0.5 * double(1 + random.below(3))));
        if (random.below(2) == 0) transform(part, random_turn(random));
        if (random.below(8) == 0) part.triangles.pop_back();
        append(model, part);
    }
    const Mesh cloth = grid(3, 3, [](int x, int z) { return glm::vec3(x - 1.5, 0.25 * (x % 2), z - 1.5); });
    const Mesh back = grid(3, 3, [](int x, int z) { return glm::vec3(x - 1.5, 0.25 * (x % 2), 1.5 - z); });
    if (random.below(2) == 0) append(model, random.below(2) == 0 ? cloth : joined({cloth, back}));
    return model;
}

Mesh coil_through_itself() {
    Mesh coil = torus(24, 6);
    for (Vertex& vertex : coil.vertices) vertex.position.z *= vertex.position.x;
    return coil;
}

struct PlacedShape {
    Shape shape;
    glm::dmat4 matrix{1.0};
};

// Returns a frame that lies in a random triangle of the shape, with an axis along one of its edges.
glm::dmat4 frame_on_face(const Shape& shape, TestRandom& random) {
    const Corners corners =
        corners_of(shape.mesh(), shape.mesh().triangles[random.below(shape.mesh().triangles.size())]);
    const glm::dvec3 along = normalize_or(corners[1] - corners[0], glm::dvec3(1, 0, 0));
    const glm::dvec3 across = normalize_or(glm::cross(area_vector(corners), along), perpendicular(along));
    glm::dmat4 frame(glm::dmat3(along, across, glm::cross(along, across)));
    frame[3] = glm::dvec4(random.below(2) == 0 ? corners[0] : centroid(corners), 1.0);
    return frame;
}

// Most tools graze the shape: they lie on its faces, edges and vertices, or a few float steps beside them.
PlacedShape awkward_tool(const Shape& shape, TestRandom& random) {
    static const std::array tools{prepare(cube()),
                                  ball_tool({}, 1.0, 10),
                                  prepare(ball(1)),
                                  prepare(torus(10, 5)),
                                  cylinder_tool({0, 0, -1}, {0, 0, 1}, 0.5, 8),
                                  prepare(joined({cube(), moved(ball(1), {}, glm::dvec3(0.7))}))};
    const double extent = max_component(bounds_of(shape.mesh()).size());
    const double size = std::exp2(std::round(std::log2(extent) - random.between(0.0, 3.0)));
    PlacedShape tool{tools[random.below(2) == 0 ? 0 : random.below(tools.size())],
                     frame_on_face(shape, random)};
    const std::size_t kind = random.below(8);
    if (kind < 2) tool.matrix = tool.matrix * random_turn(random);
    if (kind == 2 || kind == 3) tool.matrix = glm::translate(glm::dmat4(1.0), glm::dvec3(tool.matrix[3]));
    if (kind == 4) {
        const double tilt = std::pow(10.0, random.between(-7.0, -2.0));
        tool.matrix = glm::rotate(tool.matrix, tilt, random.direction());
    }
    if (random.below(5) == 0)
        tool.matrix = glm::translate(tool.matrix, random.direction() * shape.tolerance() * 4.0);
    const glm::dvec3 mirror = glm::sign(random.direction());
    tool.matrix = glm::scale(tool.matrix, size * mirror);
    return tool;
}

Shape random_start(std::uint64_t seed, TestRandom& random) {
    const Mesh mesh = seed % 3 == 0    ? untidy_model(random)
                      : seed % 20 == 1 ? coil_through_itself()
                                       : random_solid(random);
    return seed % 4 == 0 ? prepare_with_channels(mesh) : prepare(mesh);
}

Shape cut_by_plane_or_stroke(const Shape& shape, TestRandom& random) {
    CapOptions cap;
    if (random.below(2) == 0) cap.part_materials = {1, 2, 3, 4, 5, 6};
    const std::vector<Shape> pieces = random.below(2) == 0
                                          ? shapes_of(cut(shape, awkward_plane(shape, random), {cap}))
                                          : shapes_of(carve(shape, awkward_stroke(shape, random), cap));
    std::ranges::for_each(pieces, check_soundness);
    return pieces.empty() ? shape : largest_of(pieces);
}

void require_measures(const std::vector<Shape>& shapes, const Mesh& expected, const std::string& what) {
    glm::dvec2 sums(0.0);
    for (const Shape& shape : shapes) {
        check_soundness(shape);
        sums += glm::dvec2(volume_of(shape), mass_properties(shape.mesh()).area);
    }
    const MassProperties mass = mass_properties(expected);
    require_that(std::abs(sums.x - mass.volume) < 1e-3, what + " has the wrong volume");
    require_that(std::abs(sums.y - mass.area) < 1e-2, what + " has a film, or lacks a face");
}

}  // namespace

std::vector<Piece> checked_split(const Shape& shape, const Shape& tool, const glm::dmat4& matrix) {
    const CutResult result = split(shape, tool, matrix);
    std::vector<Piece> pieces = result.outcome == Outcome::Cut
                                    ? result.pieces
                                    : std::vector<Piece>{{shape, result.side == PlaneSide::Above}};
    const MassProperties whole = mass_properties(shape.mesh());
    const bool is_closed = count_edges(shape.mesh()).open == 0;
    glm::dvec3 sums(-whole.volume, whole.area, -area_of_own_sheets(shape));
    for (const Piece& piece : pieces) {
        check_soundness(piece.shape);
        require_that(!is_closed || count_edges(piece.shape.mesh()).open == 0,
                     "a two-sided sheet has come open");
        const MassProperties mass = mass_properties(piece.shape.mesh());
        sums += glm::dvec3(mass.volume, mass.area, area_of_own_sheets(piece.shape));
    }
    require_that(std::abs(sums.x) <= shape.tolerance() * sums.y, "the volumes do not add up");
    require_that(sums.z >= -1e-4 * whole.area, "some of a sheet is lost");
    Mesh placed = tool.mesh();
    transform(placed, matrix);
    check_sides(shape, placed, pieces);
    return pieces;
}

Shape checked_unite(const Shape& shape) {
    Shape united = unite(shape);
    check_soundness(united);
    std::array queries{MeshQuery(shape.mesh()), MeshQuery(united.mesh())};
    auto& [before, after] = queries;
    for (const glm::dvec3& point : probes_near({&shape.mesh(), &united.mesh()}, shape.tolerance())) {
        if (is_clear_of(before, point, shape.tolerance()))
            require_that(after.winding_at(point) == std::min(before.winding_at(point), 1),
                         "the union has the wrong material");
    }
    const MassProperties mass = mass_properties(shape);
    require_that(std::abs(mass.volume - volume_of(united)) <= 2.0 * shape.tolerance() * mass.area,
                 "the shape does not weigh what its union does");
    return united;
}

void check_random_voxels(std::uint64_t seed) {
    constexpr int kSide = 4;
    TestRandom random(seed);
    std::array<std::array<bool, 2>, std::size_t{kSide} * kSide * kSide> cells{};
    for (std::array<bool, 2>& cell : cells) cell = {random.below(10) < 7, random.below(10) < 4};
    cells[0] = {true, true};
    const glm::dmat4 turn = seed % 4 == 0 ? glm::dmat4(1.0) : random_turn(random);
    const auto grid_of = [&](const std::function<bool(bool, bool)>& is_filled, bool is_turned = true) {
        Mesh mesh = voxels(glm::ivec3(kSide), [&](const glm::ivec3& at) {
            const auto [in_shape, in_tool] = cells[static_cast<Index>(at.x + kSide * (at.y + kSide * at.z))];
            return is_filled(in_shape, in_tool);
        });
        if (is_turned) transform(mesh, turn);
        return mesh;
    };
    const Shape shape = prepare(grid_of([](bool a, bool /*b*/) { return a; }));
    const Shape tool = prepare(grid_of([](bool /*a*/, bool b) { return b; }, false));
    std::array<std::vector<Shape>, 2> sides;
    for (const Piece& piece : checked_split(shape, tool, turn))
        sides[piece.above ? 0 : 1].push_back(piece.shape);
    require_measures(sides[0], grid_of([](bool a, bool b) { return a && !b; }), "the outside");
    require_measures(sides[1], grid_of([](bool a, bool b) { return a && b; }), "the inside");

    ShapeData both = ShapeData::of(shape).empty_copy();
    for (const Shape& piece : sides[0]) both.append(ShapeData::of(piece));
    for (const Shape& piece : sides[1]) both.append(ShapeData::of(piece));
    both.source_info.has_slits = false;
    refresh_contacts(both);
    require_measures({checked_unite(std::move(both).finish())}, shape.mesh(), "the union");
}

void random_solid_chain(std::uint64_t seed, int length, SolidStats& stats) {
    constexpr std::size_t kMostTriangles = 3000;
    TestRandom random(seed);
    Shape shape = random_start(seed, random);
    const bool passes_through_itself = seed % 3 != 0 && seed % 20 == 1;
    PlacedShape tool = awkward_tool(shape, random);
    for (int k = 0; k < length; ++k) {
        if (random.below(5) == 0 || shape.mesh().triangles.size() > kMostTriangles)
            shape = cut_by_plane_or_stroke(shape, random);
        ++stats.operations;
        if (!ShapeData::of(shape).contacts.empty() && !passes_through_itself && random.below(5) == 0) {
            shape = checked_unite(shape);
            continue;
        }
        if (random.below(8) != 0) tool = awkward_tool(shape, random);
        std::vector<Shape> pieces;
        for (const Piece& piece : checked_split(shape, tool.shape, tool.matrix))
            pieces.push_back(piece.shape);
        stats.misses += pieces.size() == 1 ? 1U : 0U;
        shape = largest_of(pieces);
    }
}

}  // namespace kerf::test
