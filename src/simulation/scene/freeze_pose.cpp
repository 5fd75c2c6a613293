#include "simulation/scene/freeze_pose.hpp"

#include <glm/gtc/type_ptr.hpp>

#include "library/geometry/channel_values.hpp"
#include "simulation/scene/posed_shape.hpp"

namespace kerf {
namespace {

// A point of a piece's surface, which stands for some of its area. Both vectors are in the world.
struct MovingPoint {
    glm::dvec3 position{0.0};
    glm::dvec3 velocity{0.0};
    double area = 0.0;
};

std::vector<MovingPoint> moving_points(const Body& piece) {
    const Mesh& mesh = piece.shape.mesh();
    const Channel& velocities = *find_channel(piece.shape.channels(), kVelocityChannel);
    const glm::dmat4 to_world = piece.model_to_world();
    std::vector<MovingPoint> points;
    points.reserve(mesh.vertices.size());
    for (Index v = 0; v < mesh.vertices.size(); ++v) {
        points.push_back(
            {to_world * glm::dvec4(mesh.vertices[v].position, 1.0),
             glm::dmat3(to_world) * glm::dvec3(glm::make_vec3(values_at(velocities, v).data()))});
    }
    for (const Triangle& triangle : mesh.triangles) {
        const double area = glm::length(area_vector(corners_of(mesh, triangle)));
        for (const Index corner : triangle.corners) points[corner].area += area;
    }
    return points;
}

MovingPoint mean_of(std::span<const MovingPoint> points) {
    MovingPoint sum;
    for (const auto& [position, velocity, area] : points)
        sum = {sum.position + area * position, sum.velocity + area * velocity, sum.area + area};
    return {sum.position / sum.area, sum.velocity / sum.area, sum.area};
}

}  // namespace

Body freeze_pose(const Body& body) {
    if (!body.playback) return body;
    PosedMesh posed = *body.playback->pose();
    Channel& velocities = posed.channels.emplace_back(Channel{kVelocityChannel, ChannelKind::Linear, 3, {}});
    for (const glm::vec3& velocity : body.playback->velocities())
        velocities.values.insert(velocities.values.end(), {velocity.x, velocity.y, velocity.z});
    const Shape shape = with_file_in_errors(title_of(body.asset->name), [&] {
        const std::optional<Shape> moved =
            move_into_pose(body.shape, body.playback->rig().rest_pose().mesh, posed);
        return moved ? *moved : prepare(std::move(posed.mesh), std::move(posed.channels));
    });

    // Only the pieces will be simulated, so the pose keeps the body's mass and need not be weighed.
    Body frozen = body;
    frozen.shape = shape;
    frozen.collider = std::make_shared<const Collider>(
        collider_by_groups(shape, body.surface(), body.playback->rig().leading_nodes()));
    measure_collider(frozen);
    frozen.pose = {body.playback->clip().name, body.playback->time()};
    frozen.playback.reset();
    frozen.is_frozen_pose = true;
    return frozen;
}

// The best fit by least squares is the rigid motion with the same momentum and angular momentum.
void add_clip_motion(Body& piece) {
    const std::vector<MovingPoint> points = moving_points(piece);
    const MovingPoint mean = mean_of(points);
    glm::dmat3 inertia(0.0);
    glm::dvec3 angular_momentum(0.0);
    for (const auto& [position, velocity, area] : points) {
        const glm::dvec3 lever = position - mean.position;
        inertia += area * (glm::dmat3(glm::dot(lever, lever)) - glm::outerProduct(lever, lever));
        angular_momentum += area * glm::cross(lever, velocity - mean.velocity);
    }
    if (!(glm::determinant(inertia) > 0.0)) return;
    const glm::dvec3 spin = glm::inverse(inertia) * angular_momentum;
    piece.motion.angular_velocity += spin;
    piece.motion.velocity += mean.velocity + glm::cross(spin, piece.motion.pose.position - mean.position);
}

}  // namespace kerf
