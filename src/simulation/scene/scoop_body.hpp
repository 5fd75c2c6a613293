// Takes a ball out of a rigid body.
#pragma once

#include "simulation/scene/body.hpp"

namespace kerf {

struct ScoopedBody {
    Outcome outcome = Outcome::Missed;
    std::vector<Body> pieces{};  ///< What stays comes first. The largest piece of the ball comes last.
    glm::dvec3 outward{0.0};     ///< The hollow opens in this direction of the world.
};

/// The centre and the radius are in the world. What stays collides as if it had no hollow, so the ball's
/// pieces are moved to just outside it.
[[nodiscard]] ScoopedBody scoop_body(const Body& body, const glm::dvec3& centre, double radius);

}  // namespace kerf
