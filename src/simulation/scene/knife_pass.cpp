#include "simulation/scene/knife_pass.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include "content/props/board.hpp"
#include "content/props/kitchenware.hpp"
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

// The knife of the model suits a fruit of this radius.
constexpr double kUsualRadius = 0.07;

// The tip is a little lower than the heel, as when a cook chops.
glm::dmat3 chopping_axes(const glm::dvec3& into) {
    const glm::dvec3 tip = glm::normalize(into - glm::dvec3(0.0, 0.05, 0.0));
    const glm::dvec3 side = glm::normalize(glm::cross(tip, glm::dvec3(0.0, 1.0, 0.0)));
    return {tip, glm::cross(side, tip), side};
}

// The knife moves along `retreat`, which must rise, until no part of it is in the board.
glm::dmat4 above_ground(glm::dvec3 at, const glm::dmat3& axes, const glm::dvec3& retreat) {
    for (const glm::dvec3& point : kKnifeUnderside) {
        const glm::dvec3 placed = at + axes * point;
        at += retreat * (std::max(0.0, ground_height_at(placed) - placed.y) / retreat.y);
    }
    return glm::translate(glm::dmat4(1.0), at) * glm::dmat4(axes);
}

}  // namespace

glm::dmat4 knife_at_pointer(const Camera& camera, const ViewPoint& at, const ViewPoint& heading,
                            std::span<const Body> bodies) {
    constexpr double kLeastRise = 0.25;
    const Ray ray = camera.ray(at);
    // Each body draws the knife to its own distance, the more the nearer it is to the pointer.
    glm::dvec2 sums(0.9 * camera.distance, 1.0);
    for (const Body& body : bodies) {
        const glm::dvec3 offset = body.motion.pose.position - ray.origin;
        const double aside = glm::length(glm::cross(offset, ray.direction)) / body.collider_radius;
        const double distance = glm::dot(offset, ray.direction);
        if (distance > 0.0) sums += 30.0 * std::exp(-1.5 * aside * aside) * glm::dvec2(distance, 1.0);
    }
    const double distance = sums.x / sums.y;
    const double size = std::clamp(1.25 * distance, 0.2, 1.25);
    const glm::dvec3 retreat(-ray.direction.x, std::max(-ray.direction.y, kLeastRise), -ray.direction.z);
    return above_ground(ray.at(distance),
                        size * knife_axes(ray.direction, camera.axes() * glm::dvec3(heading, 0.0)), retreat);
}

std::optional<glm::dmat4> KnifePass::knife_at(double step) const {
    constexpr double kShrinkingSeconds = 0.04;
    const double t = std::max(step - static_cast<double>(start), 0.0) * kStepSeconds / seconds;
    if (legs.empty() || t >= 1.0) return std::nullopt;
    const double place = t * static_cast<double>(legs.size());
    const Leg& leg = legs[static_cast<std::size_t>(place)];
    const double size =
        std::clamp(radius / kUsualRadius, 0.7, 1.6) * std::min(1.0, (1.0 - t) * seconds / kShrinkingSeconds);
    const glm::dmat3 axes = is_chop ? chopping_axes(leg.into) : knife_axes(leg.into, leg.to - leg.from);
    return above_ground(glm::mix(leg.from, leg.to, glm::fract(place)), size * axes, {0.0, 1.0, 0.0});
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
    constexpr double kSecondsPerChop = 0.16;
    constexpr double kLongest = 1.5;
    KnifePass pass{.radius = body.collider_radius,
                   .seconds = std::min(kSecondsPerChop * static_cast<double>(planes.size()), kLongest),
                   .start = now,
                   .is_chop = true};
    const BoxOf<glm::dvec3> extent = body.world_bounds();
    // Each chop is two legs. The knife rises to the next plane, and then comes down in it.
    for (const Plane& plane : planes) {
        const glm::dvec3 normal = glm::normalize(plane.normal);
        glm::dvec3 into = normalize_or(glm::cross(normal, glm::dvec3(0, 1, 0)), glm::dvec3(1, 0, 0));
        if (into.z > 0.0) into = -into;
        const glm::dvec3 middle =
            extent.centre() - normal * signed_distance(normalized(plane), extent.centre());
        const glm::dvec3 up = std::abs(normal.y) > 0.5 ? glm::cross(into, normal) * body.collider_radius
                                                       : glm::dvec3(0.0, extent.size().y / 2.0, 0.0);
        pass.legs.push_back({pass.legs.empty() ? middle + 1.5 * up : pass.legs.back().to, middle + up, into});
        pass.legs.push_back({middle + up, middle - up, into});
    }
    return pass;
}

}  // namespace kerf
