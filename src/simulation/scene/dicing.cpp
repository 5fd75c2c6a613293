#include "simulation/scene/dicing.hpp"

#include <utility>

#include <numbers>

#include "library/geometry/cut_repeatedly.hpp"
#include "library/geometry/plane.hpp"
#include "simulation/scene/body_set.hpp"
#include "simulation/scene/cut_body.hpp"

namespace kerf {
namespace {

// Returns axes with y up, and x along the body's length as it lies.
glm::dmat3 level_axes(const Body& body) {
    const glm::dmat3 own = glm::mat3_cast(body.motion.pose.rotation);
    glm::dvec3 longest(0.0);
    for (int axis = 0; axis < 3; ++axis) {
        const glm::dvec3 level =
            own[axis] * glm::dvec3(1, 0, 1) * static_cast<double>(body.local_bounds.size()[axis]);
        if (glm::length(level) > glm::length(longest)) longest = level;
    }
    const glm::dvec3 along = normalize_or(longest, glm::dvec3(1, 0, 0));
    return {along, {0, 1, 0}, glm::cross(along, glm::dvec3(0, 1, 0))};
}

// The grid of cubes is centred, so that what is left over at opposite ends is alike.
std::vector<Plane> cube_planes(const glm::dmat3& axes, const BoxOf<glm::dvec3>& extent, int count) {
    const double edge = max_component(extent.size()) / count;
    std::vector<Plane> planes;
    for (int axis = 0; axis < 3; ++axis) {
        const double layers = std::ceil(extent.size()[axis] / edge - 0.1);
        for (int k = 1; k < static_cast<int>(layers); ++k)
            planes.push_back({axes[axis], extent.centre()[axis] + (k - layers / 2.0) * edge});
    }
    return planes;
}

}  // namespace

std::vector<Plane> dicing_planes(const Body& body, Dicing dicing, int count) {
    const glm::dmat3 axes = level_axes(body);
    std::vector<Plane> planes;
    if (dicing == Dicing::Wedges) {
        const int cuts = (count + 1) / 2;
        for (int k = 0; k < cuts; ++k) {
            const double angle = std::numbers::pi * k / cuts;
            planes.push_back(plane_through(body.motion.pose.position,
                                           std::cos(angle) * axes[0] + std::sin(angle) * axes[2]));
        }
        return planes;
    }
    const BoxOf<glm::dvec3> extent = body.world_bounds(axes);
    if (dicing == Dicing::Cubes) return cube_planes(axes, extent, count);
    for (int axis = 0; axis < (dicing == Dicing::Grid ? 3 : 1); axis += 2) {
        for (int k = 1; k < count; ++k)
            planes.push_back({axes[axis], extent.low[axis] + extent.size()[axis] * k / count});
    }
    return planes;
}

std::vector<Body> dice(const Body& body, std::span<const Plane> planes) {
    constexpr double kRimSpeed = 0.7;
    std::size_t count = 1;
    std::vector<Body> pieces = cut_repeatedly(body, planes.size(), [&](const Body& piece, std::size_t p) {
        const bool near =
            std::abs(signed_distance(planes[p], piece.motion.pose.position)) < piece.bounding_radius();
        std::vector<Body> parts = near ? cut_body(piece, planes[p]).pieces : std::vector<Body>();
        if (!parts.empty()) count += parts.size() - 1;
        if (count > kMaxBodies) throw TooManyPieces(TooManyPieces::Remedy::LowerCount);
        return parts;
    });
    kick(pieces, [&](const Body& piece) {
        return (piece.motion.pose.position - body.motion.pose.position) * kRimSpeed / body.bounding_radius();
    });
    return pieces;
}

}  // namespace kerf
