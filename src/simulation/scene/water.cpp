#include "simulation/scene/water.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include "library/geometry/index_map.hpp"

namespace kerf {
namespace {

glm::dmat4 ball_to_model(const Body& body) {
    const Box& cavity = body.asset->anatomy->cavity;
    return glm::scale(glm::translate(glm::dmat4(1.0), glm::dvec3(cavity.centre())),
                      glm::dvec3(cavity.size()) / 2.0);
}

// Returns the normal that level planes have in the ball's coordinates.
glm::dvec3 up_in_ball(const glm::dmat4& ball_to_world) {
    return glm::normalize(glm::dvec3(0.0, 1.0, 0.0) * glm::dmat3(ball_to_world));
}

glm::dvec3 lowest_of(std::span<const glm::dvec3> points, const glm::dvec3& up) {
    return std::ranges::min(points, {}, [&](const glm::dvec3& point) { return glm::dot(point, up); });
}

// Returns the highest level that a vessel can keep, as a fraction of the cavity's height.
double capacity_of(const Vessel& vessel, const glm::dmat4& ball_to_world) {
    constexpr double kFreeboard = 0.04;
    if (vessel.rim.empty()) return vessel.wall.empty() ? 0.0 : 1.0;
    const glm::dvec3 up = up_in_ball(ball_to_world);
    const double rim = glm::dot(lowest_of(vessel.rim, up), up);
    const bool has_floor = glm::dot(lowest_of(vessel.wall, up), up) < rim;
    return has_floor ? std::max((rim + 1.0) / 2.0 - kFreeboard, 0.0) : 0.0;
}

}  // namespace

Vessel::Vessel(const Body& body) {
    const Mesh& mesh = body.shape.mesh();
    const glm::dmat4 to_ball = glm::inverse(ball_to_model(body));
    IndexMap<3> on_caps;
    std::vector<Index> of_wall;
    for (const Triangle& triangle : mesh.triangles) {
        for (const Index corner : triangle.corners) {
            if (triangle.material == kCapMaterial)
                on_caps.insert(position_key(mesh.vertices[corner].position), corner);
            if (triangle.material == kCavityMaterial) of_wall.push_back(corner);
        }
    }
    sort_and_deduplicate(of_wall);
    for (const Index v : of_wall) {
        wall.emplace_back(to_ball * glm::dvec4(mesh.vertices[v].position, 1.0));
        if (on_caps.find(position_key(mesh.vertices[v].position)) != kNone) rim.push_back(wall.back());
    }
}

void pass_on_water(const Body& parent, BodyCutResult& result) {
    if (parent.water == 0.0) return;
    std::pair<double, Body*> best{0.0, nullptr};
    for (Body& piece : result.pieces) {
        const Vessel vessel(piece);
        // If no piece can hold any, the water runs out of the heaviest.
        const double merit = capacity_of(vessel, piece.model_to_world() * ball_to_model(piece)) +
                             0.01 * piece.mass / parent.mass;
        if (!vessel.wall.empty() && merit > best.first) best = {merit, &piece};
    }
    if (best.second != nullptr) best.second->water = parent.water;
}

void Water::follow(const BodySet& bodies) {
    const std::vector<Body>& all = bodies.all();
    for (const Body& body :
         std::span(std::ranges::upper_bound(all, newest_body_, {}, &Body::id), all.end())) {
        newest_body_ = body.id;
        if (body.water == 0.0 || body.born == 0) continue;
        if (Vessel vessel(body); !vessel.rim.empty()) vessels_.emplace(body.id, std::move(vessel));
    }
}

void Water::step(BodySet& bodies, Juice& juice) {
    constexpr double kFallPerStep = 0.9 * kStepSeconds;
    follow(bodies);
    std::erase_if(vessels_, [&](const auto& entry) {
        const Body* body = bodies.find(entry.first);
        if (body == nullptr || body->water == 0.0) return true;
        const glm::dmat4 to_world = body->model_to_world() * ball_to_model(*body);
        const double capacity = capacity_of(entry.second, to_world);
        if (body->water <= capacity) return false;
        juice.pour(*body, to_world * glm::dvec4(lowest_of(entry.second.rim, up_in_ball(to_world)), 1.0));
        bodies.set_water(body->id, std::max(capacity, body->water - kFallPerStep));
        return false;
    });
}

std::vector<glm::dmat4> Water::surfaces(const BodySet& bodies, double alpha) const {
    constexpr double kOverlap = 1.06;  // The surface reaches a little into the flesh, which hides its edge.
    std::vector<glm::dmat4> matrices;
    for (const auto& [id, vessel] : vessels_) {
        const Body* body = bodies.find(id);
        if (body == nullptr) continue;
        const glm::dmat4 to_world =
            body->pose_at(alpha).matrix() * body->model_to_body * ball_to_model(*body);
        const double height = 2.0 * std::min(body->water, capacity_of(vessel, to_world)) - 1.0;
        if (height <= -1.0) continue;
        const glm::dvec3 up = up_in_ball(to_world);
        const glm::dvec3 across = perpendicular(up) * kOverlap * std::sqrt(1.0 - height * height);
        glm::dmat4 disc(glm::dmat3(across, up, glm::cross(across, up)));
        disc[3] = glm::dvec4(height * up, 1.0);
        matrices.push_back(to_world * disc);
    }
    return matrices;
}

}  // namespace kerf
