// What a cut does to the scene: pieces replace their parent, juice sprays, and the score takes note. In the
// sharing game, only swipes cut. A cut whose pieces do not fit throws TooManyPieces, and changes nothing.
#pragma once

#include <span>

#include "kerf/carve.hpp"
#include "simulation/scene/scene.hpp"

namespace kerf {

struct SliceOptions {
    bool is_local = false;  ///< If set, only the regions under the blade are cut.
    bool opens = false;     ///< If set, the pieces are moved so that a face shows.
};

/// Cuts every body that the blade passes over, the rail included. A mesh on a railway is spared if anything
/// else is under the blade, so that fruit can be cut in its wagon.
void slice_scene(Scene& scene, const Blade& blade, const SliceOptions& options);

/// Carves every body that the stroke passes over, the rail included. If it throws Error, nothing has changed.
void carve_scene(Scene& scene, const Stroke& stroke);

/// Shatters one of the scene's bodies round a point of the world.
void smash_in_scene(Scene& scene, const Body& body, const glm::dvec3& impact, std::size_t count);

/// Takes a ball out of one of the scene's bodies, and lays it beside that. The centre is a point of the
/// world.
void scoop_in_scene(Scene& scene, const Body& body, const glm::dvec3& centre, double radius);

/// Cuts one of the scene's bodies by all of the planes.
void dice_in_scene(Scene& scene, const Body& body, std::span<const Plane> planes);

}  // namespace kerf
