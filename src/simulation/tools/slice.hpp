// The Slice tool: cuts by the plane of a swipe, and moves the pieces so that a face shows.
#pragma once

#include "simulation/tools/apply_cut.hpp"

namespace kerf {

struct SliceOptions {
    bool is_local = false;  ///< If set, only the regions under the blade are cut.
    /// If set, the cut is a cook's. It runs parallel to a face that it nearly follows, and a slice topples
    /// off.
    bool opens = false;
    bool spares_railway = false;
};

/// Unless they are opened, the two sides of a swipe part at this speed, in metres a second.
inline constexpr double kOpeningSpeed = 0.3;

/// Cuts every body that the blade passes over, the rail included.
void slice_scene(Scene& scene, const Blade& blade, const SliceOptions& options);

/// Planes through the eye fan out, and no hand is steady. So this returns the blade turned parallel to a flat
/// cut face of the body, if it is within a few degrees of one.
[[nodiscard]] Blade aligned_with_face(Blade blade, const Body& body);

/// Turns the two sides as a book opens. The plane holds the eye, so at first both faces are edge-on.
void turn_faces_to_eye(std::span<Body> pieces, const Blade& blade);

/// Starts a piece falling over, in a level direction.
void topple(Body& piece, const glm::dvec3& away);

}  // namespace kerf
