#include "simulation/tools/carve.hpp"

#include <algorithm>

#include "kerf/solid.hpp"
#include "library/geometry/measure.hpp"
#include "library/geometry/swept_surface.hpp"
#include "simulation/physics/carved_collider.hpp"

namespace kerf {
namespace {

Stroke to_model_space(Stroke stroke, const glm::dmat4& to_model, double units_per_metre) {
    for (glm::dvec3& point : stroke.points) point = to_model * glm::dvec4(point, 1.0);
    if (stroke.eye) stroke.eye = to_model * glm::dvec4(*stroke.eye, 1.0);
    if (stroke.along) stroke.along = glm::dmat3(to_model) * *stroke.along;
    stroke.width *= units_per_metre;
    return stroke;
}

// A piece whose walls all face one way lifts off sideways. One that is enclosed can only slide along the
// sweep, and the smaller piece comes toward the viewer.
glm::dvec3 separation_direction_of(const Body& piece, const Body& parent, const Stroke& stroke,
                                   bool is_largest) {
    constexpr double kLeastOpenness = 0.3;
    const glm::dvec3 walls = mean_cap_normal(piece.shape);
    const glm::dvec3 ray = sweep_of(stroke).ray_at(piece.motion.pose.position);
    const glm::dmat3 to_model = glm::inverse(glm::dmat3(parent.model_to_world()));
    if (glm::length(walls) > kLeastOpenness)
        return to_model * normalize_or(piece.motion.pose.position - parent.motion.pose.position, -ray);
    return to_model * (is_largest ? ray : -ray);
}

bool is_only_slit(const Body& body, const Shape& piece) {
    constexpr std::size_t kMostSlits = 8;  // Each one adds to the work of the cut that parts the body.
    constexpr double kLeastVolumeLeft = 0.9;
    return body.slits.size() < kMostSlits &&
           measure_volume(piece.mesh()).volume() >=
               kLeastVolumeLeft * measure_volume(body.shape.mesh()).volume();
}

Body slit_body(const Body& body, const Shape& piece, const Stroke& local) {
    Body slit = piece_of(body, piece, *body.collider);
    slit.motion.asleep = body.motion.asleep;
    slit.slits = body.slits;
    slit.slits.push_back(local);
    if (!slit.is_carved()) slit.separation_direction = -sweep_of(local).ray_at(local.points.front());
    return slit;
}

// carve() needs the whole shape in front of the eye. If the eye is in its midst, the stroke becomes a solid
// that starts just in front of the eye.
CutResult carve_from_anywhere(const Shape& shape, Stroke stroke) {
    constexpr double kNearEnd = 0.05;
    constexpr double kLeastWidth = 1e-3;  // This is a fraction of the stroke's distance from the eye.
    try {
        return carve(shape, stroke);
    } catch (const Error&) {
        if (!stroke.eye) throw;
    }
    const glm::dvec3 eye = *stroke.eye;
    const double distance = glm::distance(eye, stroke.points[0]);
    const double reach =
        glm::distance(eye, glm::dvec3(bounds_of(shape.mesh()).centre())) + shape.model_size();
    stroke.width = std::max(stroke.width, kLeastWidth * distance);
    // The tool's vertices lie on its near end or its far one, and slide along their rays to where they are
    // needed.
    const Shape tool = stroke_tool(stroke, distance);
    const Mesh& mesh = tool.mesh();
    glm::dvec3 forward(0.0);
    for (const glm::dvec3& point : stroke.points) forward += glm::normalize(point - eye);
    const auto depth_of = [&](const Vertex& vertex) {
        return glm::dot(glm::dvec3(vertex.position) - eye, forward);
    };
    const auto [nearest, farthest] = std::ranges::minmax(mesh.vertices, {}, depth_of);
    const double middle = (depth_of(nearest) + depth_of(farthest)) / 2.0;
    std::vector<glm::vec3> positions;
    for (const Vertex& vertex : mesh.vertices) {
        const glm::dvec3 ray = glm::dvec3(vertex.position) - eye;
        positions.emplace_back(eye + ray * (depth_of(vertex) < middle ? kNearEnd : reach / distance));
    }
    return subtract(shape, tool.with_positions(positions));
}

// A rim is the widest of the pieces, as they are seen along the ray.
bool is_rim(const Body& piece, std::span<const Body> pieces, const glm::dvec3& ray) {
    const glm::dmat3 across(perpendicular(ray), glm::cross(ray, perpendicular(ray)), glm::dvec3(0.0));
    const Body& largest = *std::ranges::max_element(pieces, {}, &Body::mass);
    return glm::length(piece.world_bounds(across).size()) > glm::length(largest.world_bounds(across).size());
}

// Pushes the pieces along their ways out, which keeps their momentum.
void push_out(std::span<Body> pieces, const Stroke& stroke) {
    // A piece that is much smaller than the rest also slides along its groove, or it would fall back in. So
    // does a rim. A plug, or a piece in an upright hole, only hops.
    constexpr double kSteepestGroove = 0.9;
    constexpr double kSmallFraction = 0.2;
    constexpr double kSlideHeight = 0.5;  // Its speed could lift it by this fraction of its radius.
    constexpr double kPartingSpeed = 0.4;
    double mass = 0.0;
    for (const Body& piece : pieces) mass += piece.mass;
    kick(pieces, [&](const Body& piece) {
        const glm::dvec3 out =
            glm::normalize(glm::dmat3(piece.model_to_world()) * piece.separation_direction);
        const glm::dvec3 ray = sweep_of(stroke).ray_at(piece.motion.pose.position);
        const bool slides = piece.mass < kSmallFraction * mass &&
                            (std::abs(glm::dot(out, ray)) < 0.5 || is_rim(piece, pieces, ray)) &&
                            std::abs(ray.y) < kSteepestGroove;
        return out * (kPartingSpeed * (1.0 - piece.mass / mass)) -
               (slides ? ray * std::sqrt(2.0 * kGravity * kSlideHeight * piece.collider_radius)
                       : glm::dvec3(0.0));
    });
}

// Freezing the rail is slow, so that waits until the stroke is known to pass over it.
std::vector<Body> targets_of(const Scene& scene, const Stroke& stroke) {
    const std::vector<Facet> facets = sweep_surface(line_of(stroke), sweep_of(stroke), stroke.width).facets;
    const auto is_near = [&](const glm::dvec3& centre, double radius) {
        return std::ranges::any_of(facets,
                                   [&](const Facet& facet) { return facet.may_reach(centre, radius); });
    };
    std::vector<Body> targets;
    for (const Body& body : scene.bodies.all()) {
        if (is_near(body.motion.pose.position, body.bounding_radius())) targets.push_back(body);
    }
    const auto is_near_hull = [&](const ConvexHull& hull) {
        const Box box = bounds_of(hull);
        return is_near(box.centre(), glm::length(glm::dvec3(box.size())) / 2.0);
    };
    const auto is_near_car = [&](const Car& car) {
        return std::ranges::any_of(scene.rail.hulls(car), is_near_hull);
    };
    if (may_cut_rail(scene, targets))
        std::ranges::move(scene.rail.freeze(is_near_car), std::back_inserter(targets));
    return targets;
}

}  // namespace

BodyCutResult carve_body(const Body& body, const Stroke& stroke) {
    const glm::dmat4 to_model = glm::inverse(body.model_to_world());
    const double units_per_metre = std::cbrt(glm::determinant(glm::dmat3(to_model)));
    const Stroke local = to_model_space(stroke, to_model, units_per_metre);
    const CutResult result = carve_from_anywhere(body.shape, local);
    if (result.outcome != Outcome::Cut) return {result.outcome, {}};
    if (result.pieces.size() == 1 && is_only_slit(body, result.pieces[0].shape))
        return {Outcome::Cut, {slit_body(body, result.pieces[0].shape, local)}};
    std::vector<Body> pieces = bodies_from(body, result.pieces, share_out(body.cells(local), result.pieces));
    const auto largest = std::ranges::max_element(pieces, {}, &Body::mass);
    for (auto piece = pieces.begin(); piece != pieces.end(); ++piece)
        piece->separation_direction = separation_direction_of(*piece, body, stroke, piece == largest);
    return {Outcome::Cut, std::move(pieces)};
}

void carve_scene(Scene& scene, const Stroke& stroke) {
    validate(stroke);
    const auto cut = [&](const Body& body) { return carve_body(body, stroke); };
    const auto part = [&](const Body& parent, BodyCutResult& result) {
        push_out(result.pieces, stroke);
        for (Body& piece : result.pieces) keep_still(piece, parent);
    };
    const std::vector<MadeCut> made = apply_cut(
        scene, targets_of(scene, stroke), {cut, part, -0.5 * sweep_of(stroke).ray_at(stroke.points[0])});
    if (made.empty()) return;
    const Body& largest =
        std::ranges::max_element(made, {}, [](const MadeCut& one) { return one.parent.volume; })->parent;
    scene.last_carve = {largest, stroke};
    if (stroke.eye && !has_knife_followed(scene))
        scene.knife = pass_along(stroke, *stroke.eye, largest, scene.step_count);
}

// Pieces of one model share its coordinates, so two still interlock if their matrices nearly agree.
bool is_interlocked(const Body& body, std::span<const Body> bodies) {
    if (!body.is_carved()) return false;
    const glm::dvec4 centre = glm::inverse(body.model_to_body)[3];
    return std::ranges::any_of(bodies, [&](const Body& other) {
        const glm::dvec3 gap = other.motion.pose.position - body.motion.pose.position;
        return other.id != body.id && other.asset == body.asset && other.is_carved() &&
               glm::length(gap) < body.collider_radius + other.collider_radius &&
               glm::distance(glm::dvec3(other.model_to_world() * centre), body.motion.pose.position) <
                   0.5 * body.collider_radius;
    });
}

}  // namespace kerf
