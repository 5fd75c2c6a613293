#include "library/geometry/swept_surface.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <string>

namespace kerf {
namespace {

// A segment whose sine with its ray is below this runs along the ray, as far as doubles can tell.
constexpr double kLeastSine = 1e-12;

bool on_one_ray(const Sweep& sweep, const glm::dvec3& a, const glm::dvec3& b) {
    return glm::length(sweep.left_of(a, b)) <= kLeastSine * (glm::length(a) + glm::length(b));
}

void validate_eye(const Stroke& stroke, const glm::dvec3& eye) {
    validate(eye, "the stroke's eye");
    const std::size_t count = stroke.points.size();
    for (std::size_t k = 0; k < count; ++k) {
        const glm::dvec3 here = stroke.points[k] - eye;
        const glm::dvec3 next = stroke.points[k + 1 < count ? k + 1 : (stroke.closed ? 0 : k)] - eye;
        const double lengths = glm::length(here) * glm::length(next);
        if (glm::length(glm::cross(here, next)) <= kLeastSine * lengths && glm::dot(here, next) <= 0.0)
            throw Error("the stroke passes through its own eye, after point " + std::to_string(k));
    }
}

// Appends the points that lead round a corner of the line, at a distance `offset` on its left.
void add_join(const std::array<glm::dvec3, 3>& way, const Sweep& sweep, double offset,
              std::vector<glm::dvec3>& outline) {
    constexpr double kSharpestMitre = -0.2;  // This is the cosine of the turn.
    constexpr double kStraight = 1e-9;
    const auto& [before, corner, after] = way;
    const glm::dvec3 left_in = -sweep.left_of(corner, before);
    const glm::dvec3 left_out = sweep.left_of(corner, after);
    const glm::dvec3 in = glm::normalize(left_in);
    const glm::dvec3 out = glm::normalize(left_out);
    const glm::dvec3 ray = sweep.ray_at(corner);
    const double cosine = glm::dot(in, out);
    const double sine = glm::dot(glm::cross(out, in), ray);
    const bool is_inner = sine > kStraight;

    // An inner mitre shortens both segments, and each of their ends may take only half.
    const double room = 0.5 * std::min(glm::length(left_in), glm::length(left_out));
    if (cosine > kSharpestMitre && (!is_inner || offset * sine / (1.0 + cosine) <= room)) {
        outline.push_back(corner + (in + out) * (offset / (1.0 + cosine)));
    } else if (is_inner) {
        // Passing through the corner keeps the winding number right, however short the segments are.
        outline.insert(outline.end(), {corner + in * offset, corner, corner + out * offset});
    } else {
        const double overhang = std::tan(std::atan2(std::abs(sine), cosine) / 4.0);
        outline.insert(outline.end(), {corner + (in + glm::cross(ray, in) * overhang) * offset,
                                       corner + (out - glm::cross(ray, out) * overhang) * offset});
    }
}

// Offsets a closed line to its left. The stroke's own direction ends at the point `turning_point`.
Polyline offset_left(const std::vector<glm::dvec3>& points, Index turning_point, const Sweep& sweep,
                     double offset) {
    Polyline outline{{}, true};
    const Index count = count_of(points);
    for (Index k = 0; k < count; ++k) {
        if (k == turning_point) outline.first_backward = count_of(outline.points);
        add_join({points[(k + count - 1) % count], points[k], points[(k + 1) % count]}, sweep, offset,
                 outline.points);
    }
    return outline;
}

// Returns closed lines that wind clockwise round everything within half the width of the line. They may
// cross themselves and each other. The approach follows Chen and McMains, "Polygon Offsetting by Computing
// Winding Numbers", 2005.
std::vector<Polyline> thicken(const Polyline& line, const Sweep& sweep, double width) {
    const std::vector<glm::dvec3>& points = line.points;
    if (line.closed) {
        return {offset_left(points, kNone, sweep, width / 2.0),
                offset_left({points.rbegin(), points.rend()}, 0, sweep, width / 2.0)};
    }
    // An open line is walked there and back, so that each end is just a corner of 180 degrees.
    std::vector<glm::dvec3> round_trip = points;
    round_trip.insert(round_trip.end(), points.rbegin() + 1, points.rend() - 1);
    return {offset_left(round_trip, count_of(points) - 1, sweep, width / 2.0)};
}

// Lays each facet out against the one before. Facets from an eye are wedges, so they unfold into a fan.
void unfold(std::span<Facet> facets, const Sweep& sweep) {
    glm::dvec2 uv(0.0);
    double angle = 0.0;
    for (Facet& facet : facets) {
        const glm::dvec3 ray = sweep.ray_at(facet.ends[0]);
        facet.u_axis = std::cos(angle) * facet.end_tangents[0] + std::sin(angle) * ray;
        facet.v_axis = std::cos(angle) * ray - std::sin(angle) * facet.end_tangents[0];
        facet.first_uv = uv;
        uv = facet.unfold(facet.ends[1]);
        if (!sweep.eye) continue;
        const glm::dvec3 last_ray = sweep.ray_at(facet.ends[1]);
        angle += std::atan2(glm::dot(last_ray, facet.end_tangents[0]), glm::dot(last_ray, ray));
    }
}

// The longer facet has more say, so that a straight wall stays flat where a tight curve joins it.
void smooth_joint(Facet& before, Facet& after) {
    constexpr double kSharpestSmoothTurn = 0.75;  // This is the cosine of 41 degrees.
    if (glm::dot(before.normal, after.normal) < kSharpestSmoothTurn) return;
    const auto weighted = [](const Facet& facet) {
        return facet.normal * glm::dot(facet.ends[1] - facet.ends[0], facet.end_tangents[0]);
    };
    before.end_normals[1] = after.end_normals[0] =
        normalize_or(weighted(before) + weighted(after), after.normal);
}

void add_facets(const Polyline& line, const Sweep& sweep, SweptSurface& surface) {
    const Index count = count_of(line.points);
    const std::size_t first = surface.facets.size();
    for (Index k = 0; k < (line.closed ? count : count - 1); ++k) {
        Facet& facet = surface.facets.emplace_back();
        facet.ends = {line.points[k], line.points[(k + 1) % count]};
        const glm::dvec3 ray = sweep.ray_at(facet.ends[0]);
        facet.normal = normalize_or(sweep.left_of(facet.ends[0], facet.ends[1]), perpendicular(ray));
        facet.end_normals = {facet.normal, facet.normal};
        facet.end_tangents = {glm::cross(ray, facet.normal),
                              glm::cross(sweep.ray_at(facet.ends[1]), facet.normal)};
        facet.is_backward = k >= line.first_backward;
    }
    const std::span<Facet> facets = std::span(surface.facets).subspan(first);
    for (std::size_t k = 1; k < facets.size(); ++k) smooth_joint(facets[k - 1], facets[k]);
    if (line.closed) smooth_joint(facets.back(), facets.front());
    unfold(facets, sweep);
    surface.line_ends.push_back(count_of(surface.facets));
}

}  // namespace

void validate(const Stroke& stroke) {
    constexpr double kWidest = 1e18;
    if (stroke.points.size() < 2) throw Error("a stroke needs at least two points");
    if (stroke.points.size() > kMaxStrokePoints) {
        throw Error("the stroke has " + std::to_string(stroke.points.size()) + " points, and the limit is " +
                    std::to_string(kMaxStrokePoints));
    }
    for (std::size_t k = 0; k < stroke.points.size(); ++k) {
        // The name is made only for a bad point, since making it costs more than the check.
        if (!(glm::length(stroke.points[k]) < kWidest))
            validate(stroke.points[k], "point " + std::to_string(k) + " of the stroke");
    }
    if (!(stroke.width >= 0.0 && stroke.width <= kWidest))
        throw Error("a stroke's width must be a finite number, zero or more");
    if (stroke.along.has_value() == stroke.eye.has_value())
        throw Error("a stroke needs exactly one of \"along\" and \"eye\"");
    if (stroke.eye) validate_eye(stroke, *stroke.eye);
    if (stroke.along) {
        validate(*stroke.along, "the stroke's \"along\"");
        if (glm::length(*stroke.along) == 0.0) throw Error("the stroke's \"along\" has no direction");
    }
    if (line_of(stroke).points.size() < 2)
        throw Error("the stroke's points all lie on one line of its sweep, so it sweeps no surface");
}

Sweep sweep_of(const Stroke& stroke) {
    return {stroke.eye, stroke.along ? glm::normalize(*stroke.along) : glm::dvec3(0.0)};
}

Polyline line_of(const Stroke& stroke) {
    const Sweep sweep = sweep_of(stroke);
    Polyline line{{}, stroke.closed};
    std::vector<glm::dvec3>& kept = line.points;
    for (const glm::dvec3& point : stroke.points) {
        if (kept.empty() || !on_one_ray(sweep, kept.back(), point)) kept.push_back(point);
    }
    while (line.closed && kept.size() > 1 && on_one_ray(sweep, kept.back(), kept.front())) kept.pop_back();
    return line;
}

glm::dvec3 Facet::smooth_normal(const glm::dvec3& point) const {
    const double behind = std::max(0.0, glm::dot(point - ends[0], end_tangents[0]));
    const double ahead = std::max(0.0, glm::dot(ends[1] - point, end_tangents[1]));
    return normalize_or(end_normals[0] * ahead + end_normals[1] * behind, normal);
}

SweptSurface sweep_surface(const Polyline& line, const Sweep& sweep, double width) {
    SweptSurface surface;
    surface.has_width = width > 0.0;
    surface.facets.reserve(2 * line.points.size() + 4);
    for (const Polyline& each : surface.has_width ? thicken(line, sweep, width) : std::vector{line})
        add_facets(each, sweep, surface);
    return surface;
}

}  // namespace kerf
