#include "helpers/stroke_checks.hpp"

#include "helpers/option_checks.hpp"
#include "kerf/measure.hpp"
#include "library/geometry/cut_repeatedly.hpp"
#include "library/geometry/mesh_query.hpp"
#include "library/geometry/segments.hpp"
#include "library/geometry/swept_surface.hpp"
#include "library/shape/shape_data.hpp"

namespace kerf::test {
namespace {

// A mitre reaches further than half the width, and so does a wall that is seen at a slant.
constexpr double kFurthestCorner = 2.0;

template <class Visit>
void for_each_new_wall(const Shape& parent, const Shape& piece, const Visit& visit) {
    for (std::size_t t = 0; t < piece.mesh().triangles.size(); ++t) {
        if (piece.cut_number(t) == parent.cut_count() + 1) visit(piece.mesh().triangles[t]);
    }
}

// Returns the distance from the stroke's swept surface, and the half-width that the stroke has there.
std::pair<double, double> distance_from(const Stroke& stroke, const glm::dvec3& point) {
    const glm::dvec3 ray = sweep_of(stroke).ray_at(point);
    const auto seen = [&](const glm::dvec3& p) { return p - point - ray * glm::dot(p - point, ray); };
    std::pair<double, double> least{std::numeric_limits<double>::max(), 1.0};
    double growth = stroke.eye ? 0.0 : 1.0;
    for (std::size_t k = 0; k < stroke.points.size(); ++k) {
        std::array ends{stroke.points[k],
                        stroke.points[k + 1 < stroke.points.size() ? k + 1 : (stroke.closed ? 0 : k)]};
        for (glm::dvec3& end : ends) {
            if (stroke.eye) {
                const double scale = glm::distance(point, *stroke.eye) / glm::dot(end - *stroke.eye, ray);
                growth = std::max(growth, scale);
                end = *stroke.eye + (end - *stroke.eye) * scale;
            }
            end = seen(end);
        }
        least.first = std::min(least.first, glm::length(closest_point(ends, glm::dvec3(0.0))));
    }
    least.second = growth * stroke.width / 2.0;
    return least;
}

void check_walls(const Shape& parent, const Stroke& stroke, const Shape& piece) {
    for_each_new_wall(parent, piece, [&](const Triangle& triangle) {
        const auto [distance, half_width] =
            distance_from(stroke, centroid(corners_of(piece.mesh(), triangle)));
        if (distance > kFurthestCorner * half_width + 16.0 * parent.tolerance())
            throw Error("a wall is off the stroke");
        if (!stroke.eye && distance < half_width - 16.0 * parent.tolerance())
            throw Error("a wall is within the width");
    });
}

// Tells whether an edge of the mesh passes through the surface that a segment sweeps, well clear of rounding.
bool is_plainly_crossed(const Shape& shape, const Sweep& sweep, const glm::dvec3& from,
                        const glm::dvec3& to) {
    const double margin = 1000.0 * shape.tolerance();
    const glm::dvec3 normal = normalize_or(glm::cross(sweep.ray_at(from), to - from), glm::dvec3(0.0));
    for (const Triangle& triangle : shape.mesh().triangles) {
        const Corners corners = corners_of(shape.mesh(), triangle);
        for (Index k = 0; k < 3; ++k) {
            const double start = glm::dot(corners[k] - from, normal);
            const double end = glm::dot(corners[next_corner(k)] - from, normal);
            if (start < margin || end > -margin) continue;
            const glm::dvec3 point = glm::mix(corners[k], corners[next_corner(k)], start / (start - end));
            if (glm::dot(point - from, glm::cross(normal, sweep.ray_at(from))) > margin &&
                glm::dot(to - point, glm::cross(normal, sweep.ray_at(to))) > margin)
                return true;
        }
    }
    return false;
}

void check_miss(const Shape& shape, const Stroke& stroke) {
    const std::vector<glm::dvec3> points = line_of(stroke).points;
    for (std::size_t k = 0; k + (stroke.closed ? 0 : 1) < points.size(); ++k) {
        if (is_plainly_crossed(shape, sweep_of(stroke), points[k], points[(k + 1) % points.size()]))
            throw Error("a miss, though the stroke crosses an edge");
    }
}

// The volumes cannot tell what a width may remove, so points of the material beyond it are looked for in the
// pieces.
void check_nothing_else_is_removed(const Shape& parent, const Stroke& stroke,
                                   const std::vector<Shape>& pieces) {
    const double margin = 64.0 * parent.tolerance();
    MeshQuery surface(parent.mesh());
    for (const glm::dvec3& point : random_sites(parent, 8, parent.cut_count())) {
        const auto [distance, half_width] = distance_from(stroke, point);
        if (distance < kFurthestCorner * half_width + margin ||
            surface.nearest_triangle(point, margin) != kNone)
            continue;
        if (std::ranges::none_of(pieces,
                                 [&](const Shape& piece) { return MeshQuery(piece.mesh()).encloses(point); }))
            throw Error("material beyond the width is lost");
    }
}

enum class Films { Count, Excuse };

bool has_folded_walls(const Shape& parent, const std::vector<Shape>& pieces, Films films) {
    double area = 0.0;
    double slack = 0.0;
    for (const Shape& piece : pieces) {
        for_each_new_wall(parent, piece, [&](const Triangle& triangle) {
            const Corners corners = corners_of(piece.mesh(), triangle);
            const glm::dvec3 normal = piece.mesh().vertices[triangle.corners[0]].normal;
            if (glm::dot(area_vector(corners), normal) >= 0.0) return;
            const auto film_near = [&](const glm::dvec3& corner) {
                return is_film_at(parent, glm::mix(centroid(corners), corner, 0.7), normal);
            };
            if (films == Films::Excuse && std::ranges::any_of(corners, film_near)) return;
            area += glm::length(area_vector(corners));
            slack += 8.0 * parent.tolerance() *
                     (glm::distance(corners[0], corners[1]) + glm::distance(corners[1], corners[2]));
        });
    }
    return area > slack;
}

glm::dvec3 any_vertex(const Shape& shape, TestRandom& random) {
    return shape.mesh().vertices[random.below(shape.mesh().vertices.size())].position;
}

glm::dvec3 any_axis(TestRandom& random) {
    glm::dvec3 axis(0.0);
    axis[static_cast<int>(random.below(3))] = random.below(2) == 0 ? 1.0 : -1.0;
    return axis;
}

// The grid's step is a power of two, so that its lines run along the faces of voxels and their halves.
glm::dvec3 grid_point(const Box& bounds, TestRandom& random) {
    const double step =
        std::exp2(std::floor(std::log2(static_cast<double>(max_component(bounds.size())) / 4.0)));
    glm::dvec3 point(0.0);
    for (int k = 0; k < 3; ++k)
        point[k] = step * std::round(random.between(bounds.low[k], bounds.high[k]) / step +
                                     random.between(-1.5, 1.5));
    return point;
}

std::vector<glm::dvec3> awkward_points(const Shape& shape, std::size_t kind, TestRandom& random) {
    const Box bounds = bounds_of(shape.mesh());
    const auto size = static_cast<double>(max_component(bounds.size()));
    const glm::dvec3 start = any_vertex(shape, random);
    std::vector<glm::dvec3> points;
    for (std::size_t left = 2 + random.below(7); left > 0; --left) {
        glm::dvec3 point = kind == 0 ? any_vertex(shape, random) : grid_point(bounds, random);
        if (kind == 2 && !points.empty()) point = glm::mix(points.back(), point, glm::abs(any_axis(random)));
        if (kind >= 3) point = (points.empty() ? start : points.back()) + random.direction() * size * 0.4;
        if (points.size() > 1 && random.below(12) == 0) point = points[random.below(points.size())];
        points.push_back(point);
    }
    return points;
}

}  // namespace

Stroke flat_stroke(const std::vector<glm::dvec2>& path, bool closed, double width) {
    Stroke stroke{{}, glm::dvec3(0.0, 0.0, -1.0), {}, closed, width};
    for (const glm::dvec2& point : path) stroke.points.emplace_back(point, 0.0);
    return stroke;
}

std::vector<Shape> checked_carve(const Shape& shape, const Stroke& stroke) {
    const CutResult result = carve(shape, stroke);
    if (result.outcome == Outcome::Missed) check_miss(shape, stroke);
    if (result.outcome != Outcome::Cut) return {shape};
    std::vector<Shape> pieces = shapes_of(result);
    const MassProperties whole = mass_properties(shape.mesh());
    double volume = 0.0;
    double area = whole.area;
    for (const Shape& piece : pieces) {
        if (const std::string fault = find_broken_invariant(ShapeData::of(piece)); !fault.empty())
            throw Error(fault);
        if (!shape.channels().empty()) check_channels(piece, 8.0 * static_cast<double>(piece.cut_count()));
        check_walls(shape, stroke, piece);
        const MassProperties mass = mass_properties(piece.mesh());
        volume += mass.volume;
        area += mass.area;
    }
    const double excess = (volume - whole.volume) / (shape.tolerance() * area);
    if (excess > 2.0 || (stroke.width == 0.0 && excess < -2.0)) throw Error("the volumes do not add up");
    if (stroke.width > 0.0 && whole.volume > 0.0) check_nothing_else_is_removed(shape, stroke, pieces);
    return pieces;
}

Stroke awkward_stroke(const Shape& shape, TestRandom& random) {
    const Box bounds = bounds_of(shape.mesh());
    const auto size = static_cast<double>(max_component(bounds.size()));
    for (;;) {
        const std::size_t kind = random.below(4);
        Stroke stroke{awkward_points(shape, kind, random)};
        const glm::dvec3 way = kind == 3 || random.below(8) == 0 ? random.direction() : any_axis(random);
        if (random.below(4) == 0) {
            stroke.eye = stroke.points[0] + way * size * 8.0;
        } else {
            stroke.along = way;
        }
        stroke.closed = random.below(3) == 0;
        if (random.below(3) == 0)
            stroke.width = std::exp2(std::round(std::log2(size) - random.between(2.0, 12.0)));
        if (line_of(stroke).points.size() >= 2) return stroke;
    }
}

void random_stroke_chain(std::uint64_t seed, int length, StrokeStats& stats) {
    // A shape that has grown this large is halved by planes, which keeps a long chain quick.
    constexpr std::size_t kMostTriangles = 3000;
    TestRandom random(seed);
    const Mesh mesh = random_solid(random);
    Shape shape = seed % 4 == 0 ? prepare_with_channels(mesh) : prepare(mesh);
    Stroke stroke = awkward_stroke(shape, random);
    for (int k = 0; k < length; ++k) {
        if (random.below(6) == 0 || shape.mesh().triangles.size() > kMostTriangles) {
            const std::vector<Shape> halves = shapes_of(cut(shape, awkward_plane(shape, random)));
            if (!halves.empty()) check_pieces(shape, halves, 2.0);
            if (!halves.empty()) shape = largest_of(halves);
        }
        if (random.below(8) != 0) stroke = awkward_stroke(shape, random);
        const std::vector<Shape> pieces = checked_carve(shape, stroke);
        ++stats.strokes;
        if (pieces.empty()) continue;
        stats.misses += pieces[0].cut_count() == shape.cut_count() ? 1U : 0U;
        stats.folded += has_folded_walls(shape, pieces, Films::Count) ? 1U : 0U;
        if (has_folded_walls(shape, pieces, Films::Excuse)) throw Error("a wall overlaps itself");
        shape = largest_of(pieces);
    }
}

}  // namespace kerf::test
