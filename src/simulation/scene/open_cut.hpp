// Moves the pieces of a swipe so that a cut face can be seen. The plane holds the eye, so at first both faces
// are edge-on.
#pragma once

#include "simulation/scene/scene.hpp"

namespace kerf {

/// Turns the two sides as a book opens, towards the eye.
void turn_faces_to_eye(std::span<Body> pieces, const Blade& blade);

/// Tells whether the cut is so level, and the body so still, that the upper piece would stay lying on the
/// lower.
[[nodiscard]] bool leaves_a_lid(const Body& parent, std::span<const Body> pieces, const Plane& plane);

/// Lifts the upper piece of such a cut off, and lays it nearby with its face up. The pieces must be the
/// scene's newest bodies.
void lift_lid(Scene& scene, std::size_t piece_count, const Plane& plane);

/// Lifts one of the scene's bodies, and lays it two or three times `spacing` away. What now points along
/// `face` will point up.
void lay_aside(Scene& scene, const Body& piece, const glm::dvec3& face, double spacing);

}  // namespace kerf
