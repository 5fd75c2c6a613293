// How one fruit differs to the eye from another of its kind: its ripeness, and how long its flesh has been
// bare.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace kerf {

/// The faces of the cuts from `first_cut` on were bared at this step, or soon after it.
struct Exposure {
    std::uint16_t first_cut = 0;  ///< This is a number as cut_number_of() gives it.
    std::uint64_t step = 0;

    bool operator==(const Exposure&) const = default;
};

inline constexpr std::size_t kMaxExposures = 8;  ///< shaders/mesh.vert has room for this many.

struct Looks {
    float ripeness = 0.0F;  ///< This runs from -1 to 1, and the recipe shows 0.
    /// These ascend, and are kept only for flesh that browns. Faces from before the first are fully brown.
    std::vector<Exposure> exposures{};

    /// Notes the cuts that have been made since the shape's count of them was `cuts_before`.
    void expose(std::size_t cuts_before, std::uint64_t step);

    bool operator==(const Looks&) const = default;
};

}  // namespace kerf
