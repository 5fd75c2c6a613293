// The ready tools.
#include <glm/gtc/constants.hpp>
#include <string>

#include "kerf/solid.hpp"
#include "library/geometry/swept_surface.hpp"

namespace kerf {
namespace {

void validate_size(double size, const std::string& name) {
    constexpr double kLargest = 1e18;
    if (!(size > 0.0 && size <= kLargest)) throw Error(name + " must be a positive, finite number");
}

void validate_segments(int segments) {
    if (segments < 5 || segments > 500)
        throw Error("a tool needs 5 to 500 segments, not " + std::to_string(segments));
}

void add_smooth_triangle(Mesh& mesh, const Corners& positions, const Corners& normals) {
    const Index first = count_of(mesh.vertices);
    for (Index k = 0; k < 3; ++k) mesh.vertices.push_back({positions[k], normals[k]});
    mesh.triangles.push_back({{first, first + 1, first + 2}});
}

// Each corner of an icosahedron has a zero, a one and the golden ratio as its coordinates, in turn.
std::vector<Corners> icosahedron() {
    std::vector<glm::dvec3> corners;
    for (int k = 0; k < 12; ++k) {
        glm::dvec3& corner = corners.emplace_back(0.0);
        corner[k / 4] = k % 2 == 0 ? 1.0 : -1.0;
        corner[(k / 4 + 1) % 3] = glm::golden_ratio<double>() * (k % 4 < 2 ? 1.0 : -1.0);
    }
    const auto are_neighbours = [&](Index a, Index b) { return glm::distance(corners[a], corners[b]) < 2.1; };
    std::vector<Corners> faces;
    for (Index a = 0; a < corners.size(); ++a) {
        for (Index b = a + 1; b < corners.size(); ++b) {
            for (Index c = a + 1; c < corners.size(); ++c) {
                const Corners face{corners[a], corners[b], corners[c]};
                if (are_neighbours(a, b) && are_neighbours(b, c) && are_neighbours(c, a) &&
                    glm::dot(area_vector(face), face[0]) > 0.0)
                    faces.push_back(face);
            }
        }
    }
    return faces;
}

// The tool is made without UVs, because caps get their own.
Shape prepare_tool(Mesh mesh) {
    return prepare(std::move(mesh), {}, {.make_uvs = false});
}

// Returns a frame whose origin is the stroke's first point, and whose z runs along the middle of its sweep.
glm::dmat4 frame_of(const Stroke& stroke) {
    const Sweep sweep = sweep_of(stroke);
    glm::dvec3 sum(0.0);
    for (const glm::dvec3& point : stroke.points) sum += sweep.ray_at(point);
    const glm::dvec3 forward = normalize_or(sum, sweep.ray_at(stroke.points[0]));
    const glm::dvec3 across = perpendicular(forward);
    glm::dmat4 frame(glm::dmat3(across, glm::cross(forward, across), forward));
    frame[3] = glm::dvec4(stroke.points[0], 1.0);
    return frame;
}

Stroke in_frame(Stroke stroke, const glm::dmat4& frame) {
    const auto local = [&](const glm::dvec3& point) {
        return (point - glm::dvec3(frame[3])) * glm::dmat3(frame);
    };
    for (glm::dvec3& point : stroke.points) point = local(point);
    if (stroke.eye) stroke.eye = local(*stroke.eye);
    if (stroke.along) stroke.along = glm::dvec3(0.0, 0.0, 1.0);
    return stroke;
}

// Returns a box that is as deep as the tool, and wider on every side. The stroke is in its own frame.
BoxOf<glm::dvec3> slab_round(const Stroke& stroke, double depth) {
    BoxOf<glm::dvec3> slab;
    for (const glm::dvec3& point : stroke.points) slab.add(point);
    slab.high.z += depth;
    double growth = 1.0;
    if (const std::optional<glm::dvec3> eye = stroke.eye) {
        if (!(slab.low.z > eye->z)) throw Error("the stroke's points do not all lie in front of its eye");
        growth = (slab.high.z - eye->z) / (slab.low.z - eye->z);
        const BoxOf<glm::dvec3> near = slab;
        for (const glm::dvec3& point : stroke.points) {
            for (const double z : {near.low.z, near.high.z})
                slab.add(glm::dvec3(glm::dvec2(glm::mix(*eye, point, (z - eye->z) / (point.z - eye->z))), z));
        }
    }
    const double margin = 4.0 * growth * stroke.width + max_component(slab.size()) / 4.0;
    return {slab.low - glm::dvec3(margin, margin, 0.0), slab.high + glm::dvec3(margin, margin, 0.0)};
}

}  // namespace

Shape ball_tool(const glm::dvec3& centre, double radius, int segments) {
    validate(centre, "the ball's centre");
    validate_size(radius, "the ball's radius");
    validate_segments(segments);
    const int steps = (segments + 2) / 5;
    Mesh mesh;
    for (const Corners& face : icosahedron()) {
        const auto add = [&](const std::array<glm::ivec2, 3>& places) {
            Corners normals{};
            for (Index k = 0; k < 3; ++k) {
                const glm::dvec3 weights(places[k], steps - places[k].x - places[k].y);
                normals[k] = glm::normalize(weights.x * face[0] + weights.y * face[1] + weights.z * face[2]);
            }
            add_smooth_triangle(
                mesh,
                {centre + radius * normals[0], centre + radius * normals[1], centre + radius * normals[2]},
                normals);
        };
        for (int i = 0; i < steps; ++i) {
            for (int j = 0; i + j < steps; ++j) {
                add({{{i + 1, j}, {i, j + 1}, {i, j}}});
                if (i + j + 1 < steps) add({{{i, j + 1}, {i + 1, j}, {i + 1, j + 1}}});
            }
        }
    }
    return prepare_tool(std::move(mesh));
}

Shape box_tool(const glm::dvec3& low, const glm::dvec3& high) {
    validate(low, "the box's low corner");
    validate(high, "the box's high corner");
    validate_size(-max_component(low - high), "each side of the box");
    Mesh mesh;
    for (int side = 0; side < 6; ++side) {
        const auto corner = [&](bool across, bool up) {
            glm::bvec3 is_high(side % 2 == 0);
            is_high[(side / 2 + 1 + side % 2) % 3] = across;
            is_high[(side / 2 + 2 - side % 2) % 3] = up;
            return glm::mix(low, high, is_high);
        };
        add_flat_triangle(mesh, {corner(false, false), corner(true, false), corner(true, true)});
        add_flat_triangle(mesh, {corner(false, false), corner(true, true), corner(false, true)});
    }
    return prepare_tool(std::move(mesh));
}

Shape cylinder_tool(const glm::dvec3& from, const glm::dvec3& to, double radius, int segments) {
    validate(from, "the cylinder's first end");
    validate(to, "the cylinder's second end");
    validate_size(glm::distance(from, to), "the cylinder's length");
    validate_size(radius, "the cylinder's radius");
    validate_segments(segments);
    const glm::dvec3 axis = glm::normalize(to - from);
    const auto outward = [&, across = perpendicular(axis)](int k) {
        const double angle = glm::two_pi<double>() * (k % segments) / segments;
        return std::cos(angle) * across + std::sin(angle) * glm::cross(axis, across);
    };
    Mesh mesh;
    for (int k = 0; k < segments; ++k) {
        const glm::dvec3 a = outward(k);
        const glm::dvec3 b = outward(k + 1);
        add_smooth_triangle(mesh, {from + radius * a, from + radius * b, to + radius * b}, {a, b, b});
        add_smooth_triangle(mesh, {from + radius * a, to + radius * b, to + radius * a}, {a, b, a});
        add_smooth_triangle(mesh, {from, from + radius * b, from + radius * a}, {-axis, -axis, -axis});
        add_smooth_triangle(mesh, {to, to + radius * a, to + radius * b}, {axis, axis, axis});
    }
    return prepare_tool(std::move(mesh));
}

// The knife carves a slab, and the tool is the slab without the pieces that the stroke leaves of it.
Shape stroke_tool(const Stroke& stroke, double depth) {
    validate(stroke);
    validate_size(depth, "the stroke's depth");
    if (stroke.width == 0.0 && !stroke.closed) throw Error("an open stroke needs a width to be a tool");
    const glm::dmat4 frame = frame_of(stroke);
    const Stroke local = in_frame(stroke, frame);
    const auto [low, high] = slab_round(local, depth);
    const Shape slab = box_tool(low, high);
    Mesh leftovers;
    Mesh tool;
    for (const Piece& piece : carve(slab, local).pieces) {
        const bool is_rim = bounds_of(piece.shape.mesh()).contains(bounds_of(slab.mesh()));
        if (is_rim || stroke.width > 0.0) append(leftovers, piece.shape.mesh());
    }
    if (!leftovers.triangles.empty()) {
        for (const Piece& piece : subtract(slab, prepare_tool(std::move(leftovers))).pieces)
            append(tool, piece.shape.mesh());
    }
    if (tool.triangles.empty()) throw Error("the stroke is too thin to enclose anything");
    transform(tool, frame);
    return prepare_tool(std::move(tool));
}

}  // namespace kerf
