// The knife that is seen passing through a cut. It follows the pointer while a stroke is drawn. After a click
// or a flick it passes once the cut has been made, and the pieces wait for it.
#pragma once

#include "simulation/scene/blade.hpp"
#include "simulation/scene/body.hpp"

namespace kerf {

struct KnifePass {
    /// The middle of the edge moves from `from` to `to`, while the tip points along `into`.
    struct Leg {
        glm::dvec3 from{0.0};
        glm::dvec3 to{0.0};
        glm::dvec3 into{0.0};
    };

    std::vector<Leg> legs{};
    double radius = 0.0;  ///< This is the size of what is cut, which the knife's size follows.
    double seconds = 0.0;
    std::uint64_t start = 0;
    bool is_chop = false;  ///< The knife is held level and moves down, and not drawn along a stroke.

    /// Returns after how many steps the knife has got this fraction of its way.
    [[nodiscard]] int steps_until(double fraction) const {
        return static_cast<int>(fraction * seconds / kStepSeconds);
    }
    /// Returns the knife's matrix at a step of the scene, or nothing once the pass is over.
    [[nodiscard]] std::optional<glm::dmat4> knife_at(double step) const;
};

/// Returns the knife's matrix at the end of a stroke that is being drawn in a direction of the picture. The
/// blade reaches into the body that the stroke has met last.
[[nodiscard]] glm::dmat4 knife_at_pointer(const Camera& camera, const ViewPoint& at, const ViewPoint& heading,
                                          std::span<const Body> bodies);

/// Each of these passes starts at step `now`. A swipe passes through all the bodies that it cut.
[[nodiscard]] KnifePass pass_along(const Blade& blade, std::span<const Body> bodies, std::uint64_t now);
[[nodiscard]] KnifePass pass_along(const Stroke& stroke, const glm::dvec3& eye, const Body& body,
                                   std::uint64_t now);
[[nodiscard]] KnifePass pass_along(std::span<const Plane> planes, const Body& body, std::uint64_t now);

}  // namespace kerf
