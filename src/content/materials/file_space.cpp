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
