// Covers a concave shape with convex hulls, which is what a physics engine needs.
#pragma once

#include <optional>

#include "kerf/shape.hpp"

namespace kerf {

struct ConvexPart {
    std::vector<glm::vec3> points;  ///< These are some of the positions of the part that the hull is round.
    /// The faces index `points`, face outward, and close the hull. A flat part has faces on both sides.
    std::vector<std::array<std::uint32_t, 3>> triangles;
    /// The hull reaches about this far beyond its part, or the part beyond the hull. It is found by sampling.
    double error = 0.0;
};

struct ConvexOptions {
    /// Parts are divided until each one's error is below this length. The default is a fiftieth of the
    /// diagonal of the shape's bounds.
    std::optional<double> max_error{};
    /// These two limits come before the error, so look at each part's own if they may have been reached.
    std::size_t max_parts = 256;
    std::size_t max_points = 255;
};

/// Divides a shape by planes into nearly convex parts, and returns their hulls. Overlapping parts are united
/// first. This takes some milliseconds for each hull, so do it once for a model. Safe to call from several
/// threads at once. Throws Error if `max_error` is not positive, `max_parts` is zero, or `max_points` is
/// below 4.
[[nodiscard]] std::vector<ConvexPart> convex_parts(const Shape& shape, const ConvexOptions& options = {});

}  // namespace kerf
