#include "helpers/option_checks.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include "helpers/shapes.hpp"
#include "helpers/stroke_checks.hpp"
#include "kerf/measure.hpp"
#include "library/geometry/channel_values.hpp"
#include "library/geometry/cut_repeatedly.hpp"
#include "library/geometry/disjoint_sets.hpp"
#include "library/shape/contacts.hpp"

namespace kerf::test {
namespace {

void require(bool holds, const char* fault) {
    if (!holds) throw Error(fault);
}

glm::vec3 vector_at(const Channel& channel, Index vertex) {
    const std::span<const float> values = values_at(channel, vertex);
    return {values[0], values[1], values[2]};
}

void check_joints(std::span<const float> values) {
    require(std::abs(values[4] + values[5] + values[6] + values[7] - 1.0F) < 1e-5F,
            "weights do not add up to one");
    for (std::size_t k = 0; k < 4; ++k) {
        require(values[k] == std::floor(values[k]), "a joint's number was blended");
        for (std::size_t j = 0; j < k; ++j)
            require(values[j] != values[k] || values[4 + j] * values[4 + k] == 0.0F,
                    "a joint is listed twice");
    }
}

// Counts the groups of shells that hold together, by testing their triangles afresh.
std::size_t count_groups(const std::vector<Shape>& shapes) {
    if (shapes.empty()) return 0;
    ShapeData all = ShapeData::of(shapes.front()).empty_copy();
    for (const Shape& shape : shapes) {
        for (Index s = 0; s < ShapeData::of(shape).shells.size(); ++s)
            all.append_shell(ShapeData::of(shape), s);
    }
    assign_cavities(all);
    ContactGraph graph(all);
    find_contacts(graph);
    return graph.group_count();
}

Mesh random_heap(TestRandom& random) {
    const std::array parts{moved(cube(), glm::dvec3(-0.5)), ball(1), torus(10, 5),
                           nested_balls({1.0, 0.6}, 1)};
    Mesh heap;
    for (int k = 0; k < 12; ++k) {
        const glm::dvec3 size{random.between(0.2, 1.5), random.between(0.2, 0.8), random.between(0.2, 0.8)};
        Mesh part = moved(parts[random.below(parts.size())], glm::dvec3(0.0), size);
        const glm::dvec3 place = random.direction();
        const glm::dmat4 shift = glm::translate(glm::dmat4(1.0), place * random.between(0.0, 1.5));
        transform(part, glm::rotate(shift, 2.0, random.direction()));
        append(heap, part);
    }
    return heap;
}

// A stroke with a width leaves a gap, so no two of its pieces may touch.
Shape carve_heap(const Shape& heap, TestRandom& random) {
    Stroke stroke{{}, random.direction(), {}, random.below(3) == 0, 0.01};
    for (int k = 0; k < 5; ++k) stroke.points.push_back(random.direction() * random.between(0.3, 3.0));
    const std::vector<Shape> pieces = checked_carve(heap, stroke);
    if (pieces.empty() || pieces[0].cut_count() == heap.cut_count()) return heap;
    for (const Shape& piece : pieces)
        require(count_groups({piece}) == 1, "a carved piece holds parts that do not touch");
    require(count_groups(pieces) == pieces.size(), "two carved pieces touch");
    return largest_of(pieces);
}

glm::dvec3 random_vertex(const Shape& shape, TestRandom& random) {
    return shape.mesh().vertices[random.below(shape.mesh().vertices.size())].position;
}

// Sites at vertices put their bisectors along edges and faces of a regular mesh.
std::vector<glm::dvec3> awkward_sites(const Shape& shape, TestRandom& random) {
    const std::size_t count = 2 + random.below(10);
    std::vector<glm::dvec3> sites = random_sites(shape, count, random.below(1000));
    if (random.below(2) == 0) std::ranges::generate(sites, [&] { return random_vertex(shape, random); });
    return sites;
}

std::vector<Shape> random_operation(const Shape& shape, TestRandom& random) {
    const std::size_t kind = random.below(8);
    if (kind == 0) return checked_shatter(shape, awkward_sites(shape, random));
    CutOptions options;
    if (kind >= 5) options.nearest_to = random_vertex(shape, random);
    if (kind == 4) options.blade = {random_vertex(shape, random), random_vertex(shape, random)};
    return shapes_of(cut(shape, awkward_plane(shape, random), options));
}

}  // namespace

Shape prepare_with_channels(const Mesh& mesh) {
    Channels channels{{"place", ChannelKind::Linear, 3, {}},
                      {"flow", ChannelKind::Direction, 3, {}},
                      {"tangent", ChannelKind::Tangent, 4, {}},
                      {"skin", ChannelKind::Joints, 8, {}}};
    const Box bounds = bounds_of(mesh);
    for (const Vertex& vertex : mesh.vertices) {
        const glm::vec3 p = vertex.position;
        const glm::vec3 fraction = (p - bounds.low) / max_component(bounds.size());
        const glm::vec3 way = glm::normalize(fraction + 0.1F);
        const glm::vec3 joints = glm::floor(3.0F * fraction);
        const auto add = [&](std::size_t c, std::initializer_list<float> values) {
            channels[c].values.insert(channels[c].values.end(), values);
        };
        add(0, {p.x, p.y, p.z});
        add(1, {way.x, way.y, way.z});
        add(2, {way.z, way.x, way.y, -1.0F});
        add(3, {joints.x, 4.0F + joints.y, 8.0F + joints.z, 0.0F, 0.5F, 0.25F, 0.25F, 0.0F});
    }
    return prepare(mesh, std::move(channels));
}

void check_channels(const Shape& shape, double tolerances) {
    const Channels& channels = shape.channels();
    require(channels.size() == 4, "a channel is missing");
    for (Index v = 0; v < shape.mesh().vertices.size(); ++v) {
        const glm::dvec3 drift = vector_at(channels[0], v) - shape.mesh().vertices[v].position;
        require(glm::length(drift) <= tolerances * shape.tolerance(), "a linear channel has drifted");
        for (const Channel& channel : std::span(channels).subspan(1, 2))
            require(std::abs(glm::length(vector_at(channel, v)) - 1.0F) < 1e-4F, "a direction is not a unit");
        require(std::abs(values_at(channels[2], v)[3]) == 1.0F, "a tangent has lost its sign");
        check_joints(values_at(channels[3], v));
    }
}

void check_pieces(const Shape& parent, const std::vector<Shape>& pieces, double tolerances) {
    const MassProperties whole = mass_properties(parent.mesh());
    double volume = 0.0;
    for (const Shape& piece : pieces) {
        require(count_edges(piece.mesh()).open == 0, "a piece is open");
        if (!parent.channels().empty()) check_channels(piece, 8.0 * static_cast<double>(piece.cut_count()));
        volume += volume_of(piece);
    }
    require(std::abs(volume - whole.volume) <= tolerances * parent.tolerance() * whole.area,
            "the volumes do not add up");
}

std::vector<Shape> checked_shatter(const Shape& shape, const std::vector<glm::dvec3>& sites) {
    std::vector<Shape> pieces;
    for (const auto& [piece, site] : shatter(shape, sites)) {
        for (const Vertex& vertex : piece.mesh().vertices) {
            const auto distance = [&](const glm::dvec3& to) {
                return glm::distance(glm::dvec3(vertex.position), to);
            };
            require(distance(sites[site]) <=
                        distance(std::ranges::min(sites, {}, distance)) + 10.0 * shape.tolerance(),
                    "a fragment reaches out of its cell");
        }
        pieces.push_back(piece);
    }
    check_pieces(shape, pieces, 2.0);
    return pieces;
}

std::size_t random_mixed_chain(std::uint64_t seed, int length) {
    TestRandom random(seed);
    Shape shape = prepare_with_channels(random_solid(random));
    std::size_t cuts = 0;
    for (int k = 0; k < length; ++k) {
        const std::vector<Shape> pieces = random_operation(shape, random);
        if (pieces.empty()) continue;
        check_pieces(shape, pieces, 2.0);
        shape = largest_of(pieces);
        ++cuts;
    }
    return cuts;
}

std::size_t random_heap_chain(std::uint64_t seed, int length) {
    TestRandom random(seed);
    Shape shape = prepare(random_heap(random));
    std::size_t cuts = 0;
    for (int k = 0; k < length; ++k) {
        if (k % 3 == 1) shape = carve_heap(shape, random);
        const CutResult result = cut(shape, shaving_plane(shape, random, random.between(0.1, 0.5)));
        if (result.outcome != Outcome::Cut) continue;
        std::array<std::vector<Shape>, 2> sides;
        for (const Piece& piece : result.pieces) {
            require(count_groups({piece.shape}) == 1, "a piece holds parts that do not touch");
            sides[piece.above ? 0 : 1].push_back(piece.shape);
        }
        for (const std::vector<Shape>& side : sides)
            require(count_groups(side) == side.size(), "two pieces touch");
        check_pieces(shape, shapes_of(result), 1.0);
        shape = largest_of(shapes_of(result));
        ++cuts;
    }
    return cuts;
}

}  // namespace kerf::test
