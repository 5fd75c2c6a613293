// Cuts a rigid body into new bodies, which go on moving as their parent did.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "simulation/scene/blade.hpp"
#include "simulation/scene/body.hpp"

namespace kerf {

struct BodyCutResult {
    Outcome outcome = Outcome::Missed;
    std::vector<Body> pieces{};
    std::vector<Body> taken{};      ///< A solid tool holds these pieces, and the others stay behind.
    bool shakes_seeds_out = false;  ///< If set, a bared seed falls free unless one piece nearly encloses it.
};

/// Says what a tool makes of a body. It must leave the body as it is.
using BodyCutter = std::function<BodyCutResult(const Body&)>;

/// Cuts a body by a plane of the world. Each piece goes on moving as it did as part of its parent, so mass
/// and linear and angular momentum are kept.
[[nodiscard]] BodyCutResult cut_body(const Body& body, const Plane& plane);

/// Does the same, but cuts only the regions of the section that the blade passes over.
[[nodiscard]] BodyCutResult cut_body_locally(const Body& body, const Blade& blade);

/// Makes a body that moves as that part of its parent did.
[[nodiscard]] Body piece_of(const Body& parent, const Shape& shape, Collider collider);
[[nodiscard]] std::vector<Body> bodies_from(const Body& parent, std::span<const Piece> pieces,
                                            std::vector<Collider> colliders);

/// Makes the bodies for a cut that has been made already. `local` is its plane, in the model's coordinates.
[[nodiscard]] std::vector<Body> bodies_from(const Body& parent, const Plane& local, const CutResult& result);

/// Returns the mean of the newest caps' normals. It is short if the caps face each other, as a core's do.
[[nodiscard]] glm::dvec3 mean_cap_normal(const Shape& piece);

/// Adds a velocity to each piece, less their common drift, so that momentum is kept.
void kick(std::span<Body> pieces, const std::function<glm::dvec3(const Body&)>& velocity_of);

/// Kicks the two sides of the plane apart, at a speed in metres a second.
void push_apart(std::span<Body> pieces, const Plane& plane, double speed);

/// Leaves a piece asleep if its parent was, and it has most of the parent's weight and stands on the ground.
/// Returns whether it does.
bool keep_still(Body& piece, const Body& parent);

}  // namespace kerf
