#include "app/tools/axis_gizmo.hpp"

#include <algorithm>

namespace kerf {
namespace {

constexpr double kArrowInPicture = 0.24;
constexpr double kArrowStart = 0.15;  // This fraction of an arrow is left free for the point itself.

}  // namespace

AxisGizmo::AxisGizmo(const glm::dvec3& centre, const Camera& camera)
    : centre_(centre),
      camera_(camera),
      length_(kArrowInPicture * Camera::kTanHalfFovY * camera.depth_of(centre)) {}

bool AxisGizmo::shows(int axis) const {
    constexpr double kMostAlongView = 0.97;
    return length_ > 0.0 && std::abs(glm::normalize(camera_.eye() - centre_)[axis]) < kMostAlongView;
}

std::optional<int> AxisGizmo::axis_at(const ViewPoint& point) const {
    double least = 0.025;
    std::optional<int> nearest;
    for (int axis = 0; axis < 3; ++axis) {
        const std::optional<ViewPoint> from = camera_.project(glm::mix(centre_, tip(axis), kArrowStart));
        const std::optional<ViewPoint> to = camera_.project(tip(axis));
        if (!shows(axis) || !from || !to) continue;
        const double t = glm::dot(point - *from, *to - *from) / glm::dot(*to - *from, *to - *from);
        const double gap = glm::distance(point, glm::mix(*from, *to, std::clamp(t, 0.0, 1.0)));
        if (gap >= least) continue;
        least = gap;
        nearest = axis;
    }
    return nearest;
}

void AxisGizmo::add_to(Overlay& overlay, std::optional<int> held_axis) const {
    for (int axis = 0; axis < 3; ++axis) {
        if (!shows(axis) || held_axis.value_or(axis) != axis) continue;
        overlay.lines.push_back({glm::mix(centre_, tip(axis), kArrowStart), tip(axis),
                                 kAxisColors[static_cast<std::size_t>(axis)], 3.5F, true});
    }
}

double coordinate_under(const Ray& ray, const glm::dvec3& from, int axis) {
    const glm::dvec3 gap = ray.origin - from;
    const double cosine = ray.direction[axis];
    // The least divisor keeps a ray that runs along the axis from sending the point far away.
    return from[axis] +
           (gap[axis] - cosine * glm::dot(gap, ray.direction)) / std::max(1.0 - cosine * cosine, 0.01);
}

}  // namespace kerf
