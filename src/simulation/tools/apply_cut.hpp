// The one path by which every tool changes the scene. A tool says only what it makes of a body, and how
// the pieces start to move.
#pragma once

#include "simulation/scene/cut_body.hpp"
#include "simulation/scene/scene.hpp"

namespace kerf {

struct Cutter {
    BodyCutter cut;
    /// If set, this gives a parent's pieces their motion, before they enter the scene.
    std::function<void(const Body& parent, BodyCutResult& result)> part{};
    glm::dvec3 spray{0.0};  ///< The tool drags juice in this direction.
};

/// A body that has been cut, and the ids of the bodies that have replaced it.
struct MadeCut {
    Body parent;
    std::vector<Index> pieces{};
    std::vector<Index> taken{};
};

/// Replaces each target by its pieces, with its seeds and its water. A target without an id is a part of the
/// rail. If this throws, as it does when the pieces do not fit, nothing has changed.
std::vector<MadeCut> apply_cut(Scene& scene, std::span<const Body> targets, const Cutter& cutter);

/// Counts a cut, and has it heard.
void note_cut(Scene& scene, const Body& target);

/// Replaces a body by one with another shape and collider, which stays where and as it is. Returns its id.
Index rebuild_body(Scene& scene, const Body& body, const Shape& shape, Collider collider);

[[nodiscard]] inline bool is_rail(const Body& target) {
    return target.id == 0;
}

/// A mesh on a railway is spared if anything else is under the blade, so that fruit can be cut in its wagon.
[[nodiscard]] inline bool may_cut_rail(const Scene& scene, std::span<const Body> other_targets) {
    return scene.rail.present() && (!scene.rail.has_railway() || other_targets.empty());
}

/// Tells whether the stroke that ends now has lasted so long that the knife was seen following it.
[[nodiscard]] bool has_knife_followed(const Scene& scene);

}  // namespace kerf
