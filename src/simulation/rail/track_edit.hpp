// Edits of a track. Each returns the edited copy, which is what makes undo simple.
#pragma once

#include "kerf/bend.hpp"
#include "library/bend/path.hpp"
#include "simulation/scene/camera.hpp"

namespace kerf {

enum class Handles { Automatic, Mirrored, Free };
enum class ControlPoint { Knot, In, Out };

[[nodiscard]] constexpr auto names_of(Handles /*unused*/) {
    return std::array{"automatic", "mirrored", "free"};
}

[[nodiscard]] Handles handles_of(const Knot& knot);
[[nodiscard]] Track with_handle_mode(Track track, std::size_t knot, Handles mode);

/// Returns where a knot or a handle is. The track `full` must have all its handles.
[[nodiscard]] glm::dvec3 position_of(const Track& full, std::size_t knot, ControlPoint control);
[[nodiscard]] Track with_control_at(Track track, std::size_t knot, ControlPoint control,
                                    const glm::dvec3& position, bool mirror);

/// Adds a knot on the curve, half way to the next. After the last knot of an open track, it extends it.
[[nodiscard]] Track with_knot_after(Track track, std::size_t knot);
/// Inserts a knot at a point of the curve, after the knot that starts that segment.
[[nodiscard]] Track with_knot_at(Track track, const CurveParameter& place);
/// Removes a knot, unless only two are left.
[[nodiscard]] Track without_knot(Track track, std::size_t knot);

struct NearestOnPath {
    double distance = 0.0;  ///< This is the arc length along the path.
    double gap = 0.0;       ///< This is the distance from the point, in the picture.
};

/// Finds the place on the path that appears nearest to a point of the picture. It searches the arc lengths
/// within `reach` of `around`.
[[nodiscard]] NearestOnPath nearest_on(const Path& path, const Camera& camera, const ViewPoint& point,
                                       double around, double reach);

}  // namespace kerf
