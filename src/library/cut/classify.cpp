// Steps 3 and 4 of a cut: finds which side of the plane each vertex is on, and then each triangle.
#include <algorithm>
#include <cmath>

#include "library/cut/cut_trace.hpp"
#include "library/geometry/plane.hpp"

namespace kerf {
namespace {

// Returns the side that a whole box is on, or On if the plane comes near it.
Side side_of_box(const Box& box, const Plane& plane, double tolerance) {
    const glm::dvec3 low = box.low;
    const glm::dvec3 high = box.high;
    const double distance = signed_distance(plane, (low + high) / 2.0);
    const double radius = glm::dot(glm::abs(plane.normal), (high - low) / 2.0) + 2.0 * tolerance;
    if (std::abs(distance) <= radius) return Side::On;
    return distance > 0.0 ? Side::Above : Side::Below;
}

// Returns the bits of all the sides that occur.
unsigned classify_vertices(std::span<const Vertex> vertices, const Plane plane, double tolerance,
                           std::span<Side> sides) {
    unsigned seen = 0;
    for (std::size_t v = 0; v < vertices.size(); ++v) {
        const double distance = signed_distance(plane, vertices[v].position);
        const unsigned side =
            static_cast<unsigned>(distance > tolerance) + 2 * static_cast<unsigned>(distance < -tolerance);
        sides[v] = static_cast<Side>(side);
        seen |= side;
    }
    return seen;
}

// Each index is written, and is overwritten by the next unless it is wanted. A branch would be slower, since
// it could not be predicted.
void classify_triangles(std::span<const Triangle> triangles, IndexRange range, std::span<const Side> sides,
                        std::vector<Index>& crossed) {
    constexpr Index kBatch = 256;
    std::array<Index, kBatch>
        found;  // NOLINT(cppcoreguidelines-pro-type-member-init): only what is written is read.
    for (Index begin = range.begin; begin < range.end; begin += kBatch) {
        std::size_t count = 0;
        for (Index t = begin; t < std::min(begin + kBatch, range.end); ++t) {
            found[count] = t;
            count += common_side(triangles[t], sides) == Side::On ? 1U : 0U;
        }
        append_range(crossed, std::span<const Index>(found).first(count));
    }
}

}  // namespace

Classification classify(const ShapeData& model, const Plane& plane) {
    assert(std::abs(glm::length(plane.normal) - 1.0) < 1e-9 && "distances need a unit normal");
    const double tolerance = model.source_info.tolerance;
    Classification classes;
    classes.vertices.resize(model.mesh.vertices.size());
    unsigned seen = 0;
    std::vector<IndexRange> near_triangles;
    const auto look_at = [&](IndexRange vertices, IndexRange triangles) {
        seen |= classify_vertices(vertices.of(model.mesh.vertices), plane, tolerance,
                                  std::span(classes.vertices).subspan(vertices.begin));
        if (triangles.size() > 0) near_triangles.push_back(triangles);
    };
    for (const Shell& shell : model.shells) {
        for (const Block& block : shell.blocks.of(model.blocks)) {
            const Side side = side_of_box(block.bounds, plane, tolerance);
            seen |= static_cast<unsigned>(side);
            std::fill_n(classes.vertices.begin() + block.vertices.begin, block.vertices.size(), side);
            if (side == Side::On) look_at(block.vertices, block.triangles);
        }
        look_at(model.loose_vertices(shell), model.loose_triangles(shell));
    }
    classes.has_above = (seen & static_cast<unsigned>(Side::Above)) != 0;
    classes.has_below = (seen & static_cast<unsigned>(Side::Below)) != 0;
    if (!classes.has_above || !classes.has_below) return classes;
    for (const IndexRange triangles : near_triangles)
        classify_triangles(model.mesh.triangles, triangles, classes.vertices, classes.crossed_or_touching);
    return classes;
}

}  // namespace kerf
