// Step 2 of carving: looks along the sweep, so that each ray is a point and each facet a segment.
#pragma once

#include <cmath>
#include <vector>

#include "library/geometry/swept_surface.hpp"
#include "library/polygon/integer_grid.hpp"
#include "library/shape/shape_data.hpp"

namespace kerf {

/// No point is moved on the grid by more than this many tolerances, so searches look that much further.
inline constexpr double kMarginInTolerances = 10.0;

/// Projects space onto an integer grid that just covers a model. A point's projection is called its image.
class SweepView {
public:
    /// Throws Error if the model is not wholly in front of the eye.
    SweepView(const ShapeData& model, const Sweep& sweep);

    /// Returns the image in homogeneous coordinates, in which clipping is linear.
    [[nodiscard]] glm::dvec3 homogeneous(const glm::dvec3& point) const {
        const glm::dvec3 offset = point - origin_;
        return {glm::dot(offset, right_), glm::dot(offset, up_), has_eye_ ? glm::dot(offset, forward_) : 1.0};
    }

    /// Rounds a homogeneous point to the grid, and keeps it inside the frame.
    [[nodiscard]] GridPoint round(const glm::dvec3& point) const;

    [[nodiscard]] GridPoint image_of(const glm::dvec3& point) const { return round(homogeneous(point)); }
    [[nodiscard]] std::vector<GridPoint> images_of(const Mesh& mesh) const;

    [[nodiscard]] double depth(const glm::dvec3& point) const { return glm::dot(point - origin_, forward_); }
    [[nodiscard]] double nearest_depth() const { return nearest_depth_; }

    /// The frame reaches from zero to this point. Every image lies well inside it.
    [[nodiscard]] GridPoint frame() const { return frame_; }

    /// Returns the most grid steps that the image can move when a point there moves by one unit.
    [[nodiscard]] double steps_per_unit(const glm::dvec3& point) const;
    /// Returns the most steps that the model's tolerance covers, anywhere in the model.
    [[nodiscard]] double tolerance_in_steps() const { return tolerance_in_steps_; }
    [[nodiscard]] int margin() const { return static_cast<int>(kMarginInTolerances * tolerance_in_steps_); }
    /// Returns the steps per unit of length, or from an eye, the least steps per radian.
    [[nodiscard]] double scale() const { return scale_; }

private:
    bool has_eye_;
    glm::dvec3 origin_;
    glm::dvec3 forward_;
    glm::dvec3 right_;
    glm::dvec3 up_;
    double scale_ = 1.0;
    double nearest_depth_ = 1.0;
    double tolerance_in_steps_ = 0.0;
    GridPoint frame_{0};
};

}  // namespace kerf
