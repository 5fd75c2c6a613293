#include "library/knife/sweep_view.hpp"

#include <algorithm>

namespace kerf {
namespace {

// If the eye is outside the bounds, they all lie in front of it as it looks at their nearest point.
glm::dvec3 view_direction(const Mesh& mesh, const glm::dvec3& eye) {
    const Box bounds = bounds_of(mesh);
    const glm::dvec3 to_nearest = bounds.nearest_to(eye) - eye;
    const glm::dvec3 to_centre = glm::dvec3(bounds.centre()) - eye;
    const bool is_clear = glm::length(to_nearest) > 0.01 * glm::length(to_centre);
    return normalize_or(is_clear ? to_nearest : to_centre, glm::dvec3(0.0, 0.0, -1.0));
}

}  // namespace

SweepView::SweepView(const ShapeData& model, const Sweep& sweep)
    : has_eye_(sweep.eye.has_value()),
      origin_(sweep.eye.value_or(glm::dvec3(0.0))),
      forward_(sweep.eye ? view_direction(model.mesh, origin_) : sweep.along),
      right_(perpendicular(forward_)),
      up_(glm::cross(right_, forward_)) {
    // A step is then about a twentieth of the tolerance or less, and products of differences fit 64 bits.
    constexpr double kSteps = 1 << 27;
    constexpr double kSteepestRay = 1e4;
    const double tolerance = model.source_info.tolerance;
    BoxOf<glm::dvec3> seen;
    for (const Vertex& vertex : model.mesh.vertices) {
        const glm::dvec3 point = homogeneous(vertex.position);
        seen.add(has_eye_ ? glm::dvec3(glm::dvec2(point) / point.z, point.z) : point);
    }
    nearest_depth_ = seen.low.z;
    const double steepest =
        has_eye_ ? glm::length(glm::dvec3(glm::dvec2(glm::max(-seen.low, seen.high)), 1.0)) : 1.0;
    if (has_eye_ && !(nearest_depth_ > kMarginInTolerances * tolerance && steepest < kSteepestRay))
        throw Error("the shape must lie wholly in front of the stroke's eye");

    const double seen_tolerance = tolerance * steepest / nearest_depth_;
    const double border =
        4.0 * kMarginInTolerances * seen_tolerance + 0.03 * max_component(glm::dvec2(seen.size()));
    const glm::dvec2 low = glm::dvec2(seen.low) - border;
    const glm::dvec2 size = glm::dvec2(seen.size()) + 2.0 * border;
    scale_ = kSteps / max_component(size);
    frame_ = GridPoint(size * scale_);
    tolerance_in_steps_ = std::max(2.0, seen_tolerance * scale_);

    // The frame's corner and the scale are folded into the axes, so that projecting takes two dot products.
    if (has_eye_) {
        right_ -= low.x * forward_;
        up_ -= low.y * forward_;
    } else {
        origin_ = low.x * right_ + low.y * up_;
    }
    right_ *= scale_;
    up_ *= scale_;
}

GridPoint SweepView::round(const glm::dvec3& point) const {
    const glm::dvec2 exact = point.z > 0.0 ? glm::dvec2(point) / point.z : glm::dvec2(0.0);
    return {glm::clamp(exact, glm::dvec2(0.0), glm::dvec2(frame_)) + 0.5};
}

std::vector<GridPoint> SweepView::images_of(const Mesh& mesh) const {
    std::vector<GridPoint> images(mesh.vertices.size());
    for (std::size_t v = 0; v < images.size(); ++v) {
        const glm::dvec3 point = homogeneous(mesh.vertices[v].position);
        images[v] = (has_eye_ ? glm::dvec2(point) / point.z : glm::dvec2(point)) + 0.5;
    }
    return images;
}

double SweepView::steps_per_unit(const glm::dvec3& point) const {
    return has_eye_ ? scale_ * glm::distance(point, origin_) / (depth(point) * depth(point)) : scale_;
}

}  // namespace kerf
