#include "simulation/tools/dice.hpp"

#include <utility>

#include <numbers>

#include "library/geometry/cut_repeatedly.hpp"
#include "library/geometry/plane.hpp"
#include "simulation/tools/slice.hpp"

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

// Returns how many chops the knife must make before a piece is free.
std::size_t chops_to_free(const Body& piece, std::span<const Plane> planes) {
    constexpr double kTouchingGap = 0.002;
    const Collider hulls = piece.hulls_in(piece.model_to_world());
    const auto touches = [&](const Plane& plane) {
        BoxOf<glm::dvec1> span;
        for (const ConvexHull& hull : hulls) {
            for (const glm::vec3& corner : hull) span.add(glm::dvec1(signed_distance(plane, corner)));
        }
        return span.low.x < kTouchingGap && span.high.x > -kTouchingGap;
    };
    return static_cast<std::size_t>(std::find_if(planes.rbegin(), planes.rend(), touches).base() -
                                    planes.begin());
}

// Slices topple backward, away from what is still to be cut. Other pieces drift apart.
void start_moving(const Body& parent, std::span<Body> pieces, Dicing dicing, const Plane& last) {
    constexpr double kRimSpeed = 0.4;
    if (dicing != Dicing::Slices) {
        return kick(pieces, [&](const Body& piece) {
            return (piece.motion.pose.position - parent.motion.pose.position) * kRimSpeed /
                   parent.bounding_radius();
        });
    }
    for (Body& piece : pieces)
        topple(piece, signed_distance(last, piece.motion.pose.position) > 0.0 ? last.normal : -last.normal);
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
    std::size_t count = 1;
    return cut_repeatedly(body, planes.size(), [&](const Body& piece, std::size_t p) {
        const bool near =
            std::abs(signed_distance(planes[p], piece.motion.pose.position)) < piece.bounding_radius();
        std::vector<Body> parts = near ? cut_body(piece, planes[p]).pieces : std::vector<Body>();
        if (!parts.empty()) count += parts.size() - 1;
        if (count > kMaxBodies) throw TooManyPieces(TooManyPieces::Remedy::LowerCount);
        return parts;
    });
}

void dice_in_scene(Scene& scene, const Body& body, Dicing dicing, int count) {
    const std::vector<Plane> planes = dicing_planes(body, dicing, count);
    const KnifePass pass = pass_along(planes, body, scene.step_count);
    const auto cut = [&](const Body& whole) {
        std::vector<Body> pieces = dice(whole, planes);
        return BodyCutResult{pieces.size() > 1 ? Outcome::Cut : Outcome::Missed, std::move(pieces)};
    };
    const auto part = [&](const Body& parent, BodyCutResult& result) {
        start_moving(parent, result.pieces, dicing, planes.back());
        for (Body& piece :
             parent.motion.asleep && !parent.is_frozen_pose ? std::span(result.pieces) : std::span<Body>()) {
            // Sticks and cubes hold each other up until the last chop.
            const std::size_t chops = dicing == Dicing::Slices || dicing == Dicing::Wedges
                                          ? chops_to_free(piece, planes)
                                          : planes.size();
            piece.wait_steps = pass.steps_until(static_cast<double>(std::max(chops, std::size_t{1})) /
                                                static_cast<double>(planes.size()));
        }
    };
    for (const MadeCut& made : apply_cut(scene, {&body, 1}, {cut, part, {0.0, 0.5, 0.0}})) {
        scene.last_cut = {made.parent, planes[planes.size() / 2], std::nullopt};
        scene.last_carve.reset();
        scene.knife = pass;
    }
}

}  // namespace kerf
