#include "simulation/scene/carve_body.hpp"

#include <algorithm>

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
// sweep.
glm::dvec3 separation_direction_of(const Body& piece, const Body& parent, const Stroke& stroke,
                                   bool is_largest) {
    constexpr double kLeastOpenness = 0.3;
    const glm::dvec3 walls = mean_cap_normal(piece.shape);
    const glm::dvec3 ray = sweep_of(stroke).ray_at(piece.motion.pose.position);
    const glm::dmat3 to_model = glm::inverse(glm::dmat3(parent.model_to_world()));
    if (glm::length(walls) > kLeastOpenness)
        return to_model * normalize_or(piece.motion.pose.position - parent.motion.pose.position, -ray);
    // The rays from an eye spread, so a core is a cone that leaves only by its wide end.
    if (stroke.eye) return to_model * (glm::dot(walls, to_model * ray) > 0.0 ? -ray : ray);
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

}  // namespace

BodyCutResult carve_body(const Body& body, const Stroke& stroke) {
    const glm::dmat4 to_model = glm::inverse(body.model_to_world());
    const double units_per_metre = std::cbrt(glm::determinant(glm::dmat3(to_model)));
    const Stroke local = to_model_space(stroke, to_model, units_per_metre);
    const CutResult result = carve(body.shape, local);
    if (result.outcome != Outcome::Cut) return {result.outcome, {}};
    if (result.pieces.size() == 1 && is_only_slit(body, result.pieces[0].shape))
        return {Outcome::Cut, {slit_body(body, result.pieces[0].shape, local)}};
    std::vector<Body> pieces = bodies_from(body, result.pieces, share_out(body.cells(local), result.pieces));
    const auto largest = std::ranges::max_element(pieces, {}, &Body::mass);
    for (auto piece = pieces.begin(); piece != pieces.end(); ++piece)
        piece->separation_direction = separation_direction_of(*piece, body, stroke, piece == largest);
    return {Outcome::Cut, std::move(pieces)};
}

void push_out(std::span<Body> pieces, const Stroke& stroke) {
    // A piece that is much smaller than the rest also slides along its groove, or it would fall back in. In
    // an upright hole it only hops.
    constexpr double kSteepestGroove = 0.9;
    constexpr double kSmallFraction = 0.2;
    constexpr double kSlideHeight = 0.5;  // Its speed could lift it by this fraction of its radius.
    double mass = 0.0;
    for (const Body& piece : pieces) mass += piece.mass;
    kick(pieces, [&](const Body& piece) {
        const glm::dvec3 out =
            glm::normalize(glm::dmat3(piece.model_to_world()) * piece.separation_direction);
        const glm::dvec3 ray = sweep_of(stroke).ray_at(piece.motion.pose.position);
        const bool slides = piece.mass < kSmallFraction * mass && glm::dot(out, ray) < 0.5 &&
                            std::abs(ray.y) < kSteepestGroove;
        return out * (kOpeningSpeed * (1.0 - piece.mass / mass)) -
               (slides ? ray * std::sqrt(2.0 * kGravity * kSlideHeight * piece.collider_radius)
                       : glm::dvec3(0.0));
    });
}

}  // namespace kerf
