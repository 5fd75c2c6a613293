// Drags the rail along its track, so that the place that was taken stays under the mouse.
#pragma once

#include <optional>
#include "simulation/scene/scene.hpp"

namespace kerf {

class RailDrag {
public:
    /// Returns nothing unless the rail is what is seen at the point.
    [[nodiscard]] static std::optional<RailDrag> take(const Scene& scene, const ViewPoint& point);

    /// Tells a drag that follows the track from one that goes across it, and so is meant as a cut.
    [[nodiscard]] bool follows_track(const Scene& scene, const ViewPoint& motion) const;
    /// Returns the rail's t for this point of the picture.
    [[nodiscard]] double drag_to(const Scene& scene, const ViewPoint& point);

private:
    RailDrag(double along, double to_start, const ViewPoint& offset)
        : along_(along), to_start_(to_start), offset_(offset) {}

    double along_;      // This is the arc length of the place that is held.
    double to_start_;   // This is the arc length from there to the rail's start.
    ViewPoint offset_;  // This leads from the mouse to the curve, which runs below the rail.
};

}  // namespace kerf
