#include "content/materials/file_space.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace kerf {

std::optional<double> FileSpace::float_error(const Box& bounds) const {
    constexpr double kNoticeable = 1e-4;  // This is a fraction of the mesh's size.
    const double error = max_component(glm::abs(origin)) * 0x1p-24;
    return error > kNoticeable * static_cast<double>(max_component(bounds.size())) ? std::optional(error)
                                                                                   : std::nullopt;
}

glm::dvec3 origin_for(const BoxOf<glm::dvec3>& bounds) {
    constexpr double kFarAway = 100.0;  // At this many times its size, a model has lost two of seven digits.
    if (bounds.empty()) return glm::dvec3(0.0);
    const double size = max_component(bounds.size());
    const double distance = max_component(glm::abs(bounds.centre()));
    // What is too large for a coordinate stays so, and is refused later.
    if (!(distance > kFarAway * size && distance <= 1e18)) return glm::dvec3(0.0);
    if (size == 0.0) return bounds.centre();
    // The origin is a multiple of a power of two, so that taking it away and adding it again is exact.
    const double step = std::exp2(std::ceil(std::log2(size)));
    return glm::round(bounds.centre() / step) * step;
}

const LengthUnit* find_unit(double metres) {
    const auto found = std::ranges::find_if(
        kLengthUnits, [&](const LengthUnit& unit) { return std::abs(metres / unit.metres - 1.0) < 1e-5; });
    return found == kLengthUnits.end() ? nullptr : &*found;
}

std::string unit_name(double metres) {
    const LengthUnit* unit = find_unit(metres);
    return unit != nullptr ? unit->name : fmt::format("steps of {:.6g} metres", metres);
}

}  // namespace kerf
