// Cuts a shape along a drawn line, which may bend, close, cross itself or end inside.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "kerf/cut.hpp"

namespace kerf {

/// The most points that one stroke may have.
inline constexpr std::size_t kMaxStrokePoints = 10'000;

/// A line through `points` that is swept into a surface. Give exactly one of `along` and `eye`.
/// The line may repeat points, and may cross or retrace itself.
struct Stroke {
    std::vector<glm::dvec3> points;
    /// The line is swept without end, both ways along this direction.
    std::optional<glm::dvec3> along{};
    /// The line is swept along the rays from this point. The whole shape must lie in front of it.
    std::optional<glm::dvec3> eye{};
    bool closed = false;  ///< If true, the last point is joined to the first.
    /// The material within half of this distance from the swept surface is removed, as by a saw. From an eye,
    /// the width holds at the points and grows with distance. Ends are square, and corners are mitred.
    double width = 0.0;
};

/// Throws Error, naming the cause, if carve() would refuse the stroke whatever the shape.
void validate(const Stroke& stroke);

/// Cuts a shape with a stroke, and returns a piece for each part that is left. The guarantees of cut() hold,
/// with walls in place of caps. Walls have unstretched UVs that run on round the bends, and their normals are
/// smooth where the stroke turns by less than 41 degrees.
///  - A stroke that ends inside leaves one piece with a slit. The slit is never under two tolerances wide.
///  - A stroke whose width covers the whole shape has the outcome Cut, and no pieces.
///  - A piece is `above` if most of its walls are on the stroke's left, as seen from the eye or along the
///    sweep. A piece without walls is above if it lies on the left.
///  - Loose parts come apart when the stroke passes between them, even if it touches none.
/// Safe to call from several threads at once. Throws Error for an invalid stroke, for one that crosses itself
/// more than 200,000 times, and if the shape is not wholly in front of the eye.
[[nodiscard]] CutResult carve(const Shape& shape, const Stroke& stroke, const CapOptions& walls = {});

}  // namespace kerf
