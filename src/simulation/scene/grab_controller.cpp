#include "simulation/scene/grab_controller.hpp"

#include <algorithm>

#include "content/props/board.hpp"
#include "library/geometry/index_map.hpp"

namespace kerf {
namespace {

glm::dvec3 largest_cap_normal(const Body& body) {
    // Carved walls have many normals, and as a whole they face against the separation direction.
    if (body.is_carved() && body.slits.empty())
        return -glm::normalize(glm::dmat3(body.model_to_body) * body.separation_direction);
    const Mesh& mesh = body.shape.mesh();
    IndexMap<3> caps;  // Caps are told apart by their normals.
    std::vector<glm::dvec3> areas{glm::dvec3(0.0)};
    for (const Triangle& triangle : mesh.triangles) {
        if (triangle.material != kCapMaterial) continue;
        Corners corners = corners_of(mesh, triangle);
        for (glm::dvec3& corner : corners) corner = glm::dmat3(body.model_to_body) * corner;
        const Index cap = caps.intern(position_key(mesh.vertices[triangle.corners[0]].normal));
        areas.resize(caps.size(), glm::dvec3(0.0));
        areas[cap] += area_vector(corners);
    }
    return normalize_or(std::ranges::max(areas, {}, [](const glm::dvec3& area) { return glm::length(area); }),
                        glm::dvec3(0.0));
}

constexpr double kSlideSpeed = 0.6;

// Pieces of one model share its coordinates, so two still interlock if their matrices nearly agree.
bool is_interlocked(const Body& body, std::span<const Body> bodies) {
    const glm::dvec4 centre =
        glm::inverse(body.model_to_world()) * glm::dvec4(body.motion.pose.position, 1.0);
    return body.is_carved() && std::ranges::any_of(bodies, [&](const Body& other) {
               return other.id != body.id && other.asset == body.asset && other.is_carved() &&
                      glm::distance(glm::dvec3(other.model_to_world() * centre), body.motion.pose.position) <
                          0.5 * body.collider_radius;
           });
}

}  // namespace

GrabController::GrabController(const Body& body, std::span<const Body> bodies, const Camera& camera,
                               const ViewPoint& at)
    : id_(body.id), at_(at), face_(largest_cap_normal(body)) {
    // The body comes near enough to fill this fraction of the picture, within limits of its present depth.
    constexpr double kHeightInPicture = 0.7;
    constexpr double kNearestDepth = 0.3;
    constexpr double kFarthestDepth = 0.8;
    const double depth = camera.depth_of(body.motion.pose.position);
    depth_ = std::clamp(body.bounding_radius() / (kHeightInPicture * Camera::kTanHalfFovY),
                        kNearestDepth * depth, kFarthestDepth * depth);
    if (!is_interlocked(body, bodies)) return;
    // A piece that would slide into the board is lifted instead, and its neighbours fall away from it.
    slide_ = glm::normalize(glm::dmat3(body.model_to_world()) * body.separation_direction);
    if (slide_.y < -0.1) slide_ = -slide_;
    const double length =
        body.world_bounds({slide_, perpendicular(slide_), glm::cross(slide_, perpendicular(slide_))})
            .size()
            .x;
    slide_steps_ = static_cast<int>(1.2 * length / (kSlideSpeed * kStepSeconds));
}

bool GrabController::step(BodySet& bodies, const Camera& camera) {
    // The centre stays this many radii above the ground.
    constexpr double kClearance = 0.7;
    const Body* body = bodies.find(id_);
    if (body == nullptr) return false;
    if (slide_steps_ > 0) {
        --slide_steps_;
        bodies.world().set_velocity(id_, slide_ * kSlideSpeed, glm::dvec3(0.0));
        return true;
    }
    glm::dvec3 goal = camera.unproject(at_, depth_);
    goal.y = std::max(goal.y, ground_height_at(goal) + kClearance * body->bounding_radius());
    bodies.world().set_velocity(id_, steer_towards(goal - body->motion.pose.position),
                                turn_towards(body->motion.pose.rotation * face_, -camera.ray(at_).direction));
    return true;
}

}  // namespace kerf
