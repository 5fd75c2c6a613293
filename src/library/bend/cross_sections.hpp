// Scales and mitres the cross-section that is swept along a track.
#pragma once

#include <span>
#include <vector>

#include "library/bend/frames.hpp"
#include "library/geometry/box.hpp"

namespace kerf {

/// Where the x and y axes of track space point at one frame. They are the frame's side and up, but scaled,
/// and near a corner they lean along the tangent.
struct CrossSection {
    glm::vec3 side{0.0F};
    glm::vec3 up{0.0F};
};

/// This is the cosine of the sharpest turn that is mitred, which is about 170 degrees.
inline constexpr float kSharpestMitre = -0.985F;

/// A knot at which the track changes direction at once.
struct TrackCorner {
    double distance = 0.0;
    std::size_t frame = 0;  ///< This is the first frame after the corner. It is never zero.
};

/// The frames lie at equal steps along the curve. A place where the track doubles back has no mitre, and is
/// left out.
[[nodiscard]] std::vector<TrackCorner> find_corners(const Curve& curve, std::span<const Frame> frames,
                                                    bool closed);

/// Returns a cross-section for each frame. At a corner it lies in the plane that halves the angle, like the
/// joint of a picture frame. The larger the x and y of `extent`, the earlier it starts to lean, so that the
/// mesh does not fold.
[[nodiscard]] std::vector<CrossSection> cross_sections(const Track& track, const Curve& curve,
                                                       std::span<const Frame> frames,
                                                       std::span<const TrackCorner> corners,
                                                       const Box& extent);

}  // namespace kerf
