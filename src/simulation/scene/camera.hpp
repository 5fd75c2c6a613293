// The orbiting camera, and conversions between the picture and the world.
#pragma once

#include <glm/mat4x4.hpp>
#include <optional>

namespace kerf {

/// A point of the picture, whatever its size in pixels. Zero is the middle, y runs from -1 at the bottom to 1
/// at the top, and x has the same unit. An upright window shows more above and below that.
using ViewPoint = glm::dvec2;

/// Returns the y of the upper edge of a window whose width is `aspect` times its height. Scenes are laid out
/// for a wide window, so an upright one shows more height instead of losing their sides.
[[nodiscard]] double view_top(double aspect);

struct Ray {
    glm::dvec3 origin{0.0};
    glm::dvec3 direction{0.0, 0.0, -1.0};  ///< The direction has unit length.

    [[nodiscard]] glm::dvec3 at(double distance) const { return origin + distance * direction; }
};

/// The camera orbits its target. Angles are in degrees, and at zero it looks along -z.
struct Camera {
    static constexpr double kTanHalfFovY = 0.28;  ///< This is the tangent of half the vertical field of view.
    static constexpr double kNearPlane = 0.05;    ///< This is a fraction of the distance.

    static constexpr double kZoomPerNotch =
        0.88;  ///< One notch of the wheel multiplies the distance by this.

    glm::dvec3 target{0.0, 0.05, 0.0};
    double yaw = 0.0;
    double pitch = 32.0;
    double distance = 1.2;

    bool operator==(const Camera&) const = default;

    /// Returns the directions right, up and backward, as columns.
    [[nodiscard]] glm::dmat3 axes() const;
    [[nodiscard]] glm::dvec3 eye() const { return target + distance * axes()[2]; }
    [[nodiscard]] glm::dmat4 world_to_clip(double aspect) const;

    /// Returns the point of the world that appears at `point` and lies `depth` in front of the camera.
    [[nodiscard]] glm::dvec3 unproject(const ViewPoint& point, double depth) const;
    [[nodiscard]] Ray ray(const ViewPoint& point) const;
    [[nodiscard]] double depth_of(const glm::dvec3& point) const;
    /// Returns nothing for a point behind the camera.
    [[nodiscard]] std::optional<ViewPoint> project(const glm::dvec3& point) const;

    [[nodiscard]] Camera orbited(const ViewPoint& drag) const;
    [[nodiscard]] Camera panned(const ViewPoint& drag) const;
    [[nodiscard]] Camera zoomed(double notches) const;
    /// Returns a camera that looks the same way, and in which a sphere fills `fraction` of the picture's
    /// height.
    [[nodiscard]] Camera framing(const glm::dvec3& centre, double radius, double fraction) const;
};

}  // namespace kerf
