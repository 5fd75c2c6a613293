// What a railway consists of besides its mesh: its lengths between the gaps, its collider and its supports.
#pragma once

#include <functional>

#include "simulation/rail/rail.hpp"

namespace kerf {

/// Returns the stretches of the track that have rails, as pairs of arc lengths.
[[nodiscard]] std::vector<glm::dvec2> laid_stretches(const Rail& rail);
/// Returns the same in lengths that are short enough to collide as straight ones.
[[nodiscard]] std::vector<glm::dvec2> collider_lengths(const Rail& rail);
/// The railway collides as a low ridge.
[[nodiscard]] ConvexHull railway_hull(const PatchedPath& path, const glm::dvec2& length);

/// Returns the beams of a trestle for each place where the railway is raised, unless the trestle would stand
/// on another part of the track, or where `is_free` refuses it. Each beam has eight corners, in the order of
/// a binary count along the side, up and ahead.
[[nodiscard]] std::vector<ConvexHull> support_beams(const Rail& rail,
                                                    const std::function<bool(const Box&)>& is_free);
[[nodiscard]] Mesh mesh_of_beams(std::span<const ConvexHull> beams);

}  // namespace kerf
