// Three arrows at a point, by which it is dragged along one axis of the world.
#pragma once

#include <optional>
#include "lesson/overlay.hpp"
#include "simulation/scene/camera.hpp"

namespace kerf {

class AxisGizmo {
public:
    /// The arrows have the same length in the picture, however far away `centre` is.
    AxisGizmo(const glm::dvec3& centre, const Camera& camera);

    /// Returns 0, 1 or 2 if the arrow for x, y or z is at this point of the picture.
    [[nodiscard]] std::optional<int> axis_at(const ViewPoint& point) const;
    [[nodiscard]] glm::dvec3 tip(int axis) const { return centre_ + length_ * glm::dmat3(1.0)[axis]; }
    void add_to(Overlay& overlay, std::optional<int> held_axis) const;

private:
    // An arrow that points almost at the viewer cannot be dragged well, so it is left out.
    [[nodiscard]] bool shows(int axis) const;

    glm::dvec3 centre_;
    Camera camera_;
    double length_;
};

/// Returns the coordinate of the point nearest to the ray, on the line through `from` along an axis.
[[nodiscard]] double coordinate_under(const Ray& ray, const glm::dvec3& from, int axis);

inline constexpr std::array<glm::vec4, 3> kAxisColors{
    {{rgb(0xF2545B), 1.0F}, {rgb(0x7BD641), 1.0F}, {rgb(0x4C9BFF), 1.0F}}};

}  // namespace kerf
