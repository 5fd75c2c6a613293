#include "simulation/scene/cut_body.hpp"

#include "content/props/board.hpp"
#include "library/geometry/plane.hpp"
#include "simulation/physics/carved_collider.hpp"
#include "simulation/scene/freeze_pose.hpp"
#include "support/parallel.hpp"

namespace kerf {
namespace {

bool reaches_across(const Piece& piece, const Plane& plane) {
    const double sign = piece.above ? 1.0 : -1.0;
    return std::ranges::any_of(piece.shape.mesh().vertices, [&](const Vertex& vertex) {
        return sign * signed_distance(plane, vertex.position) < -2.0 * piece.shape.tolerance();
    });
}

}  // namespace

BodyCutResult cut_body(const Body& body, const Plane& plane) {
    const Plane local = normalized(to_model_space(plane, body.model_to_world()));
    const CutResult result = cut(body.shape, local);
    return {result.outcome, bodies_from(body, local, result)};
}

BodyCutResult cut_body_locally(const Body& body, const Blade& blade) {
    constexpr double kReach = 2000.0;
    const Plane local = normalized(to_model_space(blade.plane, body.model_to_world()));
    const glm::dmat4 to_model = glm::inverse(body.model_to_world());
    const auto corner = [&](const glm::dvec3& end, double reach) {
        return glm::dvec3(to_model * glm::dvec4(blade.eye + glm::normalize(end - blade.eye) * reach, 1.0));
    };
    CutOptions options;
    options.blade = {corner(blade.from, 0.0), corner(blade.from, kReach), corner(blade.to, kReach)};
    const CutResult result = cut(body.shape, local, options);
    if (std::ranges::none_of(result.pieces, [&](const Piece& piece) { return reaches_across(piece, local); }))
        return {result.outcome, bodies_from(body, local, result)};

    // The plane goes on through what was not cut, so a piece may own cells on both of its sides.
    const glm::dvec3 centre = bounds_of(body.shape.mesh()).centre();
    const glm::dvec3 foot = centre - local.normal * signed_distance(local, centre);
    const glm::dvec3 across =
        perpendicular(local.normal) * glm::length(glm::dvec3(bounds_of(body.shape.mesh()).size()));
    const Stroke line{{foot - across, foot + across}, glm::cross(local.normal, across)};
    return {result.outcome, bodies_from(body, result.pieces, share_out(body.cells(line), result.pieces))};
}

Body piece_of(const Body& parent, const Shape& shape, Collider collider) {
    Body piece = make_body(parent.asset, shape, std::move(collider), parent.model_to_world());
    piece.motion.velocity = parent.velocity_at(piece.motion.pose.position);
    piece.motion.angular_velocity = parent.motion.angular_velocity;
    if (parent.is_frozen_pose) add_clip_motion(piece);
    piece.separation_direction = parent.separation_direction;
    piece.is_peel = parent.is_peel;
    piece.looks = parent.looks;
    piece.pose = parent.pose;
    return piece;
}

std::vector<Body> bodies_from(const Body& parent, std::span<const Piece> pieces,
                              std::vector<Collider> colliders) {
    std::vector<Body> bodies(pieces.size(), parent);
    const auto make = [&](std::size_t p) {
        bodies[p] = piece_of(parent, pieces[p].shape, std::move(colliders[p]));
    };
    // Weighing parts that overlap takes much longer than starting a thread.
    constexpr std::size_t kManyTriangles = 2000;
    if (parent.shape.part_count() > 1 && parent.shape.mesh().triangles.size() > kManyTriangles) {
        parallel_for(pieces.size(), make);
    } else {
        for (std::size_t p = 0; p < pieces.size(); ++p) make(p);
    }
    return bodies;
}

std::vector<Body> bodies_from(const Body& parent, const Plane& local, const CutResult& result) {
    if (result.outcome != Outcome::Cut) return {};
    return bodies_from(parent, result.pieces,
                       colliders_for_pieces(parent.cells(), local, result.pieces, parent.is_carved()));
}

glm::dvec3 mean_cap_normal(const Shape& piece) {
    const Mesh& mesh = piece.mesh();
    glm::dvec3 sum(0.0);
    double area = 0.0;
    for (const Triangle& triangle : mesh.triangles) {
        if (!is_from_cut(triangle, piece.cut_count())) continue;
        const glm::dvec3 facing = area_vector(corners_of(mesh, triangle));
        sum += facing;
        area += glm::length(facing);
    }
    return area > 0.0 ? sum / area : sum;
}

void kick(std::span<Body> pieces, const std::function<glm::dvec3(const Body&)>& velocity_of) {
    double mass = 0.0;
    glm::dvec3 momentum(0.0);
    for (Body& piece : pieces) {
        const glm::dvec3 velocity = velocity_of(piece);
        piece.motion.velocity += velocity;
        mass += piece.mass;
        momentum += velocity * piece.mass;
    }
    for (Body& piece : pieces) piece.motion.velocity -= momentum / mass;
}

bool keep_still(Body& piece, const Body& parent) {
    constexpr double kLeastShare = 0.6;
    constexpr double kLargestGap = 0.002;
    constexpr double kSecondsHeld = 0.8;  // Meanwhile the other pieces cannot wake it.
    if (!parent.motion.asleep || parent.is_frozen_pose || piece.mass < kLeastShare * parent.mass ||
        piece.world_bounds().low.y > ground_height_at(piece.motion.pose.position) + kLargestGap)
        return false;
    piece.motion = {.pose = piece.motion.pose, .asleep = true};
    piece.wait_steps = static_cast<int>(kSecondsHeld / kStepSeconds);
    return true;
}

void push_apart(std::span<Body> pieces, const Plane& plane, double speed) {
    kick(pieces, [&](const Body& piece) {
        const bool is_above = signed_distance(plane, piece.motion.pose.position) > 0.0;
        return glm::normalize(plane.normal) * (is_above ? speed : 0.0);
    });
}

}  // namespace kerf
