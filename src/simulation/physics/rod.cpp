#include "simulation/physics/rod.hpp"

#include "library/geometry/plane.hpp"

namespace kerf {
namespace {

// The rod is stiffer the shorter its substeps are.
constexpr int kSubsteps = 8;
constexpr double kSubstepSeconds = kStepSeconds / kSubsteps;
// A node asks for the surfaces near it once in this many steps. It is too slow to pass through one meanwhile.
constexpr std::size_t kStepsPerQuery = 4;
constexpr double kFastestNode = 1.2;
constexpr double kQueryReach = 0.012;

// Returns the axis times half the angle, for a small turn.
glm::dvec3 half_turn_of(const glm::dquat& turn) {
    return glm::dvec3(turn.x, turn.y, turn.z) * (turn.w < 0.0 ? -1.0 : 1.0);
}

glm::dquat turned(const glm::dquat& frame, const glm::dvec3& half_turn) {
    return glm::normalize(glm::dquat(1.0, half_turn) * frame);
}

}  // namespace

Rod::Rod(const glm::dvec3& start, const glm::dvec2& half_size)
    : nodes_{{start, start}}, half_size_(half_size) {}

void Rod::extend(const glm::dvec3& position, const glm::dquat& frame, double length, const glm::dquat& bend) {
    nodes_.push_back({position, position, nodes_.back().velocity});
    links_.push_back({frame, bend, length});
}

double Rod::top_speed() const {
    double speed = 0.0;
    for (const Node& node : nodes_) speed = std::max(speed, glm::length(node.velocity));
    return speed;
}

// The two nodes of a link must lie at the ends of its z axis. They move, and the link turns, until they do.
void Rod::solve_link(std::size_t k, bool is_gripped) {
    constexpr double kShareOfTurning = 0.6;
    Link& link = links_[k];
    const glm::dvec3 axis = link.frame * glm::dvec3(0.0, 0.0, 1.0);
    glm::dvec3 error = nodes_[k + 1].position - nodes_[k].position - link.length * axis;
    link.frame = turned(link.frame, glm::cross(axis, error) * (0.5 * kShareOfTurning / link.length));
    error -= kShareOfTurning * (error - axis * glm::dot(axis, error));
    nodes_[k].position += (is_gripped ? 1.0 : 0.5) * error;
    if (!is_gripped) nodes_[k + 1].position -= 0.5 * error;
}

// Two neighbouring links turn toward their bend at rest. A flat rod gives way far more easily about x.
void Rod::solve_joint(std::size_t k) {
    constexpr glm::dvec3 kStiffness(0.5, 1.0, 0.7);
    glm::dquat& before = links_[k - 1].frame;
    glm::dquat& after = links_[k].frame;
    const glm::dvec3 error = half_turn_of(glm::conjugate(before * links_[k].bend) * after);
    const glm::dvec3 half_turn = after * (0.5 * kStiffness * error);
    before = turned(before, half_turn);
    after = turned(after, -half_turn);
}

void Rod::solve_contacts(std::size_t k) {
    constexpr double kFriction = 0.9;
    constexpr double kFastestPush = 0.0002;  // A node that starts inside something comes out gently.
    Node& node = nodes_[k];
    glm::dquat& frame = links_[std::min(k, links_.size() - 1)].frame;
    for (const Plane& surface : node.surfaces) {
        const glm::dvec3 across = frame * glm::dvec3(1.0, 0.0, 0.0);
        const double tilt = glm::dot(across, surface.normal);
        const double depth =
            half_size_.x * std::abs(tilt) + half_size_.y - signed_distance(surface, node.position);
        if (depth <= 0.0) continue;
        const double push = std::min(depth, kFastestPush);
        const glm::dvec3 moved = node.position - node.previous;
        const glm::dvec3 slide = moved - surface.normal * glm::dot(moved, surface.normal);
        node.position += push * surface.normal -
                         slide * (kFriction * push / std::max(glm::length(slide), kFriction * push));
        node.previous +=
            surface.normal * std::max(0.0, glm::dot(node.position - node.previous, surface.normal));
        // The push acts on the lower edge, so it also turns the rod flat.
        frame = turned(frame, glm::cross(surface.normal, across) * (tilt * push / half_size_.x));
    }
}

// Nodes keep apart as balls would, so that a falling rod makes a pile. This gives them no speed.
void Rod::separate_coils() {
    constexpr std::size_t kNearestOther = 5;
    const double gap = 1.1 * half_size_.x;
    for (std::size_t a = steps_ % 2; a < nodes_.size(); a += 2) {
        for (std::size_t b = a + kNearestOther; b < nodes_.size(); ++b) {
            const glm::dvec3 apart = nodes_[b].position - nodes_[a].position;
            if (glm::dot(apart, apart) >= gap * gap) continue;
            const glm::dvec3 push = 0.1 * (gap * normalize_or(apart, glm::dvec3(0, 1, 0)) - apart);
            nodes_[a].position -= push;
            nodes_[b].position += push;
        }
    }
}

void Rod::step(const std::optional<Pose>& grip, double gravity, const SurfaceQuery& surfaces_near) {
    constexpr double kDrag = 5.0;  // A node loses this share of its speed each second.
    // Under its full weight, a rod with this few substeps would hang straight and lose its curl.
    constexpr double kShareOfGravity = 0.4;
    constexpr double kGripStiffness = 0.3;
    if (links_.empty()) return;
    for (std::size_t k = ++steps_ % kStepsPerQuery; k < nodes_.size(); k += kStepsPerQuery)
        nodes_[k].surfaces = surfaces_near(nodes_[k].position, half_size_.x + kQueryReach);
    separate_coils();
    const glm::dvec3 start = nodes_.back().position;
    for (int substep = 1; substep <= kSubsteps; ++substep) {
        for (Node& node : nodes_) {
            node.velocity.y -= kShareOfGravity * gravity * kSubstepSeconds;
            node.velocity *=
                std::min(1.0 - kDrag * kSubstepSeconds, kFastestNode / (glm::length(node.velocity) + 1e-9));
            node.previous = node.position;
            node.position += node.velocity * kSubstepSeconds;
        }
        if (grip) {
            nodes_.back().position =
                glm::mix(start, grip->position, static_cast<double>(substep) / kSubsteps);
            glm::dquat& last = links_.back().frame;
            last = turned(last, kGripStiffness * half_turn_of(grip->rotation * glm::conjugate(last)));
        }
        for (std::size_t k = links_.size(); k-- > 0;) {
            solve_link(k, grip && k + 1 == links_.size());
            if (k > 0) solve_joint(k);
        }
        for (std::size_t k = 0; k + (grip ? 2 : 0) < nodes_.size(); ++k) solve_contacts(k);
        for (Node& node : nodes_) node.velocity = (node.position - node.previous) / kSubstepSeconds;
    }
}

}  // namespace kerf
