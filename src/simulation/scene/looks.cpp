#include "simulation/scene/looks.hpp"

#include "library/geometry/triangle_flags.hpp"
#include "simulation/physics/physics_world.hpp"

namespace kerf {

void Looks::expose(std::size_t cuts_before, std::uint64_t step) {
    // Cuts that follow each other this closely brown alike, so a peeler's many cuts need few entries.
    constexpr double kAlikeSeconds = 15.0;
    const auto first_cut =
        static_cast<std::uint16_t>(flag::cut_number(cuts_before + 1) >> flag::kCutNumberShift);
    // The numbers of cuts start again after 511.
    if (!exposures.empty() && first_cut < exposures.back().first_cut)
        exposures = {{1, exposures.back().step}};
    if (!exposures.empty() &&
        static_cast<double>(step - exposures.back().step) * kStepSeconds < kAlikeSeconds)
        return;
    if (exposures.size() >= kMaxExposures) exposures.erase(exposures.begin());
    exposures.push_back({first_cut, step});
}

}  // namespace kerf
