#include "simulation/scene/knife_pass.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include "content/props/board.hpp"
#include "library/geometry/plane.hpp"

namespace kerf {
namespace {

// Held exactly in a plane through the eye, the knife would be seen as a line. So it is drawn back along its
// path, and rolled until its side shows.
glm::dmat3 knife_axes(const glm::dvec3& into, const glm::dvec3& heading) {
    constexpr double kTrailing = 0.75;
    constexpr double kRoll = 0.3;
    const glm::dvec3 forward = normalize_or(heading - into * glm::dot(heading, into), perpendicular(into));
    glm::dvec3 side = glm::cross(forward, into);
    if (side.y + 0.3 * side.x > 0.0) side = -side;
    const glm::dvec3 tip = glm::normalize(into - kTrailing * forward + 0.1 * side);
    const glm::dvec3 leaning = -forward - kRoll * side;
    const glm::dvec3 spine = glm::normalize(leaning - tip * glm::dot(leaning, tip));
    return {tip, spine, glm::cross(tip, spine)};
}

}  // namespace

std::optional<glm::dmat4> KnifePass::knife_at(double step) const {
    // The knife of the model suits a fruit of this radius. It shrinks away in the last part of its pass.
    constexpr double kUsualRadius = 0.07;
    constexpr double kLastPart = 0.12;
    const double t = std::max(step - static_cast<double>(start), 0.0) * kStepSeconds / seconds;
    if (legs.empty() || t >= 1.0) return std::nullopt;
    const double place = t * static_cast<double>(legs.size());
    const Leg& leg = legs[static_cast<std::size_t>(place)];
    glm::dvec3 at = glm::mix(leg.from, leg.to, glm::fract(place));
    at.y = std::max(at.y, ground_height_at(at));
    const double size = std::clamp(radius / kUsualRadius, 0.7, 1.6) * std::min(1.0, (1.0 - t) / kLastPart);
    return glm::translate(glm::dmat4(1.0), at) * glm::dmat4(size * knife_axes(leg.into, leg.to - leg.from));
}

KnifePass pass_along(const Blade& blade, std::span<const Body> bodies, std::uint64_t now) {
    const glm::dvec3 along = glm::normalize(blade.to - blade.from);
    KnifePass pass{.seconds = 0.24, .start = now};
    std::vector<glm::dvec3> ends;
    for (const Body& body : bodies) {
        const glm::dvec3 centre = body.motion.pose.position;
        const glm::dvec3 middle = centre - blade.plane.normal * signed_distance(blade.plane, centre);
        ends.insert(ends.end(), {middle - 0.9 * body.collider_radius * along,
                                 middle + 1.5 * body.collider_radius * along});
        pass.radius = std::max(pass.radius, body.collider_radius);
    }
    if (ends.empty()) return pass;
    const auto [first, last] =
        std::ranges::minmax(ends, {}, [&](const glm::dvec3& end) { return glm::dot(end, along); });
    pass.legs = {{first, last, glm::normalize((first + last) / 2.0 - blade.eye)}};
    return pass;
}

KnifePass pass_along(const Stroke& stroke, const glm::dvec3& eye, const Body& body, std::uint64_t now) {
    constexpr double kLegsPerRadius = 8.0;
    KnifePass pass{.radius = 0.6 * body.collider_radius, .seconds = 0.5, .start = now};
    const glm::dvec3 centre = body.motion.pose.position;
    const double depth = glm::distance(eye, centre);
    // The stroke is followed at the body's depth, in legs of about equal length, where it passes over the
    // body.
    const auto at_depth = [&](const glm::dvec3& point) {
        return eye + depth * normalize_or(point - eye, glm::dvec3(0.0));
    };
    std::vector<glm::dvec3> points;
    for (std::size_t k = 0; k + 1 < stroke.points.size(); ++k) {
        const glm::dvec3 from = at_depth(stroke.points[k]);
        const glm::dvec3 to = at_depth(stroke.points[k + 1]);
        const auto count = static_cast<int>(
            std::clamp(kLegsPerRadius * glm::distance(from, to) / body.collider_radius, 1.0, 100.0));
        for (int step = 1; step <= count; ++step) {
            const glm::dvec3 point = glm::mix(from, to, static_cast<double>(step) / count);
            if (glm::distance(point, centre) < 1.2 * body.collider_radius) points.push_back(point);
        }
    }
    for (std::size_t k = 0; k + 1 < points.size(); ++k)
        pass.legs.push_back({points[k], points[k + 1], glm::normalize(points[k] - eye)});
    return pass;
}

KnifePass pass_along(std::span<const Plane> planes, const Body& body, std::uint64_t now) {
    constexpr double kSecondsPerChop = 0.07;
    constexpr double kLongest = 0.7;
    KnifePass pass{.radius = body.collider_radius,
                   .seconds = std::min(kSecondsPerChop * static_cast<double>(planes.size() + 1), kLongest),
                   .start = now};
    for (const Plane& plane : planes) {
        const glm::dvec3 normal = glm::normalize(plane.normal);
        const glm::dvec3 into = normalize_or(glm::cross(normal, glm::dvec3(0, 1, 0)), glm::dvec3(1, 0, 0));
        const glm::dvec3 up = glm::cross(into, normal) * body.collider_radius;
        const glm::dvec3 middle = body.motion.pose.position -
                                  normal * signed_distance(normalized(plane), body.motion.pose.position);
        pass.legs.push_back({middle + up, middle - 0.6 * up, into.z > 0.0 ? -into : into});
    }
    return pass;
}

}  // namespace kerf
