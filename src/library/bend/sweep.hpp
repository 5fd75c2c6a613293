// The steps of sweep(). Each throws Error as that does.
#pragma once

#include "library/bend/bend_plan.hpp"

namespace kerf {

/// The bounds lie at z = 0.
[[nodiscard]] Box bounds_of(const SweepProfile& profile);

/// Returns a straight solid in track space, with a ring of vertices at each z of `stops`, which start at
/// zero.
[[nodiscard]] Mesh extrude(const SweepProfile& profile, std::span<const double> stops, bool has_ends,
                           std::size_t most_triangles);

/// The profile is moved sideways and up by `offset`.
[[nodiscard]] BendPlan plan_sweep(const SweepProfile& profile, const Track& track,
                                  const SweepOptions& options, const glm::dvec2& offset = glm::dvec2(0.0));

}  // namespace kerf
