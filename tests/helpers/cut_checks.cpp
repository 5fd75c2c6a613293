#include "helpers/cut_checks.hpp"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>
#include <utility>

#include "helpers/shapes.hpp"
#include "kerf/measure.hpp"
#include "library/geometry/cut_repeatedly.hpp"
#include "library/geometry/mesh_query.hpp"

namespace kerf::test {
namespace {

// Returns the area of faces in the plane that look into their piece, as a fan's do on a concave section.
double backward_area(const Shape& parent, const Piece& piece, const Plane& plane, double noticeable) {
    const Mesh& mesh = piece.shape.mesh();
    double area = 0.0;
    for (const Triangle& triangle : mesh.triangles) {
        const Corners corners = corners_of(mesh, triangle);
        const auto in_plane = [&](const glm::dvec3& p) {
            return std::abs(signed_distance(plane, p)) <= piece.shape.tolerance();
        };
        const double backward = glm::dot(area_vector(corners), plane.normal) * (piece.above ? 1.0 : -1.0);
        if (backward <= 0.0 || !std::ranges::all_of(corners, in_plane)) continue;
        const auto film_near = [&](const glm::dvec3& corner) {
            return is_film_at(parent, glm::mix(centroid(corners), corner, 0.7), plane.normal);
        };
        if (backward < noticeable || std::ranges::none_of(corners, film_near)) area += backward;
    }
    return area;
}

// Slivers along an outline, as wide as the tolerance, may face either way.
double overlap_allowed_for(const Shape& parent) {
    return 100.0 * parent.tolerance() * glm::length(glm::dvec3(bounds_of(parent.mesh()).size()));
}

std::string find_piece_fault(const Shape& parent, const Piece& piece, const Plane& plane, bool clean) {
    const double overlap_allowed = overlap_allowed_for(parent);
    const Mesh& mesh = piece.shape.mesh();
    validate(mesh);
    if (const std::size_t open = count_edges(mesh).open; open > 0)
        return "a piece has " + std::to_string(open) + " open edges";
    // A film that has been through prepare() is the model's own surface, and is kept as a sheet. If a sheet
    // held any volume, the sum of the pieces would show it.
    if (clean && volume_of(piece.shape) <= 0.0 && !std::ranges::all_of(mesh.triangles, is_sheet))
        return "a piece has no volume";
    for (const Vertex& vertex : mesh.vertices) {
        if (signed_distance(plane, vertex.position) * (piece.above ? -1.0 : 1.0) > piece.shape.tolerance())
            return "a piece is on both sides";
        if (std::abs(glm::length(vertex.normal) - 1.0F) > 1e-4F) return "a normal is not a unit";
    }
    const double overlap = backward_area(parent, piece, plane, 0.01 * overlap_allowed);
    return clean && overlap > overlap_allowed
               ? "a cap overlaps itself by " + std::to_string(overlap / overlap_allowed) +
                     " times the allowance"
               : "";
}

// The part of a triangle that lies above the plane, as a fan of triangles.
std::vector<Corners> part_above(const Corners& corners, const Plane& plane) {
    std::vector<glm::dvec3> polygon;
    for (Index k = 0; k < 3; ++k) {
        const double from = signed_distance(plane, corners[k]);
        const double to = signed_distance(plane, corners[next_corner(k)]);
        if (from > 0.0) polygon.push_back(corners[k]);
        if ((from > 0.0) != (to > 0.0))
            polygon.push_back(glm::mix(corners[k], corners[next_corner(k)], from / (from - to)));
    }
    std::vector<Corners> fan;
    for (std::size_t k = 2; k < polygon.size(); ++k) fan.push_back({polygon[0], polygon[k - 1], polygon[k]});
    return fan;
}

// Measures, without the cutter, whether what lies above the plane is within rounding of nothing.
bool is_negligible_above(const Shape& parent, const Plane& plane) {
    double volume = 0.0;
    double area = 0.0;
    for (const Triangle& triangle : parent.mesh().triangles) {
        for (const Corners& part : part_above(corners_of(parent.mesh(), triangle), plane)) {
            const double height = signed_distance(plane, centroid(part));
            if (is_sheet(triangle) && height > 2.0 * parent.tolerance()) return false;
            // Each triangle adds the column between itself and the plane, so no cap is needed.
            volume += height * glm::dot(area_vector(part), plane.normal);
            area += glm::length(area_vector(part));
        }
    }
    return std::abs(volume) <= parent.tolerance() * area;
}

std::string find_fault_in_refusal(const Shape& parent, const Plane& plane, const CutResult& result) {
    if (!result.pieces.empty()) return "pieces without a cut";
    const auto reaches = [&](double sign) {
        return std::ranges::any_of(parent.mesh().vertices, [&](const Vertex& vertex) {
            return sign * signed_distance(plane, vertex.position) > parent.tolerance();
        });
    };
    const bool crosses = reaches(1.0) && reaches(-1.0);
    if (result.outcome == Outcome::Missed) return crosses ? "a miss, with vertices on both sides" : "";
    if (!crosses) return "too thin, though the plane misses";
    const bool thin =
        is_negligible_above(parent, plane) || is_negligible_above(parent, {-plane.normal, -plane.distance});
    return thin ? "" : "too thin, though both sides have a volume";
}

Mesh random_mesh(TestRandom& random) {
    std::vector<bool> cells(64);
    std::generate(cells.begin(), cells.end(), [&] { return random.below(5) < 3; });
    cells[0] = true;
    const auto chosen = [&](const glm::ivec3& c) {
        return cells[static_cast<Index>(c.x + 4 * c.y + 16 * c.z)];
    };
    switch (random.below(9)) {
        case 0: return cube();
        case 1: return ball(2);
        case 2: return torus();
        case 3: return nested_balls({1.0, 0.7, 0.4});
        case 4: return perforated_plate(3);
        case 5: return gear(12, 0.4F);
        case 6: return random.below(4) == 0 ? sponge() : extruded_bitmap({"#.#.#", "#.#.#", "#####"});
        default: return voxels(glm::ivec3(4), chosen);
    }
}

std::vector<Shape> counted_cut(const Shape& shape, const Plane& plane, CutStats& stats) {
    const CutResult result = cut(shape, plane);
    if (const std::string fault = find_fault(shape, plane, result); !fault.empty()) throw Error(fault);
    if (result.outcome == Outcome::TooThin) ++stats.too_thin;
    if (result.outcome != Outcome::Cut) return {shape};
    ++stats.cuts;
    const auto overlaps = [&](const Piece& piece) {
        return backward_area(shape, piece, normalized(plane), std::numeric_limits<double>::max()) >
               overlap_allowed_for(shape);
    };
    if (std::ranges::any_of(result.pieces, overlaps)) ++stats.film_overlaps;
    std::vector<Shape> shapes;
    double sum = 0.0;
    for (const Piece& piece : result.pieces) sum += volume_of(shapes.emplace_back(piece.shape));
    const MassProperties parent = mass_properties(shape.mesh());
    if (std::abs(sum / parent.volume - 1.0) > 1e-5) {
        ++stats.past_1e5;
        stats.thickest_past_1e5 =
            std::max(stats.thickest_past_1e5, parent.volume / parent.area / shape.tolerance());
    }
    return shapes;
}

}  // namespace

bool is_film_at(const Shape& parent, const glm::dvec3& point, const glm::dvec3& normal) {
    const glm::dvec3 reach = 4.0 * parent.tolerance() * normal;
    std::array<bool, 2> seen{};
    for (const Triangle& triangle : parent.mesh().triangles) {
        const Corners corners = corners_of(parent.mesh(), triangle);
        if (intersect(point - reach, point + reach, corners))
            seen[glm::dot(area_vector(corners), normal) > 0.0 ? 0 : 1] = true;
    }
    return seen[0] && seen[1];
}

std::string find_fault(const Shape& parent, const Plane& plane, const CutResult& result, bool clean) {
    if (result.outcome != Outcome::Cut) return find_fault_in_refusal(parent, normalized(plane), result);
    const MassProperties whole = mass_properties(parent.mesh());

    double volume = 0.0;
    for (const Piece& piece : result.pieces) {
        if (std::string fault = find_piece_fault(parent, piece, normalized(plane), clean); !fault.empty())
            return fault;
        volume += volume_of(piece.shape);
    }
    if (!result.pieces.front().above || result.pieces.back().above) return "a side is empty";
    return std::abs(volume - whole.volume) <= parent.tolerance() * whole.area ? ""
                                                                              : "the volumes do not add up";
}

std::vector<Shape> checked_cuts(const Shape& shape, const std::vector<Plane>& planes, bool clean) {
    return cut_repeatedly(shape, planes.size(), [&](const Shape& parent, std::size_t p) {
        const CutResult result = cut(parent, planes[p]);
        if (const std::string fault = find_fault(parent, planes[p], result, clean); !fault.empty())
            throw Error(fault);
        return shapes_of(result);
    });
}

double volume_of(const Shape& shape) {
    return mass_properties(shape.mesh()).volume;
}

Shape largest_of(const std::vector<Shape>& shapes) {
    return *std::ranges::max_element(shapes, {}, volume_of);
}

bool same_bytes(const Mesh& a, const Mesh& b) {
    return std::ranges::equal(std::as_bytes(std::span(a.vertices)), std::as_bytes(std::span(b.vertices))) &&
           std::ranges::equal(std::as_bytes(std::span(a.triangles)), std::as_bytes(std::span(b.triangles)));
}

glm::dvec3 TestRandom::direction() {
    return glm::normalize(glm::dvec3{between(-1.0, 1.0), between(-1.0, 1.0), between(-1.0, 1.0)});
}

Mesh random_solid(TestRandom& random) {
    Mesh mesh = random_mesh(random);
    if (random.below(4) == 0) transform(mesh, glm::rotate(glm::dmat4(1.0), 1.0, random.direction()));
    if (random.below(6) == 0) mesh = moved(mesh, 50.0 * random.direction());
    if (random.below(6) == 0)
        mesh = moved(mesh, glm::dvec3(0.0), glm::dvec3(std::pow(10.0, random.between(-5.0, 5.0))));
    return mesh;
}

Plane awkward_plane(const Shape& shape, TestRandom& random) {
    const Mesh& mesh = shape.mesh();
    const auto vertex = [&] {
        return glm::dvec3(mesh.vertices[random.below(mesh.vertices.size())].position);
    };
    const auto step = [&] { return static_cast<double>(random.below(3)) - 1.0; };
    const Corners face = corners_of(mesh, mesh.triangles[random.below(mesh.triangles.size())]);
    const Corners spread{face[0], vertex(), vertex()};
    const std::array normals{random.direction(),
                             glm::cross(face[1] - face[0], random.direction()),
                             area_vector(face),
                             area_vector(spread),
                             glm::dvec3{step(), step(), step()},
                             glm::dmat3(1.0)[static_cast<int>(random.below(3))]};
    glm::dvec3 normal = normalize_or(normals[random.below(normals.size())], normals[0]);
    if (random.below(8) == 0) {
        const double tilt = std::pow(10.0, random.between(-7.0, -3.0));
        normal += random.direction() * tilt;
    }
    Plane plane = plane_through(random.below(5) == 0 ? centroid(spread) : face[0], normal);
    if (random.below(6) == 0) plane.distance += shape.tolerance() * random.between(-6.0, 6.0);
    return plane;
}

Plane shaving_plane(const Shape& shape, TestRandom& random, double fraction) {
    const glm::dvec3 normal = random.direction();
    BoxOf<glm::dvec3> heights;
    for (const Vertex& vertex : shape.mesh().vertices)
        heights.add(glm::dvec3(glm::dot(normal, glm::dvec3(vertex.position))));
    return {normal, heights.high.x - fraction * heights.size().x};
}

void random_chain(std::uint64_t seed, int length, CutStats& stats) {
    TestRandom random(seed);
    Shape shape = prepare(random_solid(random));
    Plane plane;
    for (int k = 0; k < length; ++k) {
        if (k == 0 || random.below(12) != 0) plane = awkward_plane(shape, random);
        const std::vector<Shape> pieces = counted_cut(shape, plane, stats);
        shape = random.below(8) == 0 ? pieces[random.below(pieces.size())] : largest_of(pieces);
        if (random.below(6) != 0) continue;
        const Shape reread = prepare(shape.mesh());
        const double change = std::abs(volume_of(reread) - volume_of(shape));
        if (count_edges(reread.mesh()).open > 0) throw Error("prepare() opened a closed piece");
        if (change > 0.01 * shape.tolerance() * mass_properties(shape.mesh()).area)
            throw Error("prepare() changed a piece's volume");
        shape = reread;
    }
}

Shape shave(Shape shape, std::uint64_t seed, int length, double fraction, CutStats& stats) {
    TestRandom random(seed);
    for (int k = 0; k < length; ++k)
        shape = largest_of(counted_cut(shape, shaving_plane(shape, random, fraction), stats));
    return shape;
}

}  // namespace kerf::test
