#include "lesson/worksheet.hpp"

#include <fmt/format.h>
#include <algorithm>
#include "library/geometry/box.hpp"

namespace kerf {
namespace {

// The largest coordinate sets the number of decimals, so that rounding noise shows as zero.
template <class Vec>
Vec rounded_alike(const Vec& vector) {
    const double scale = std::pow(
        10.0, std::clamp(3.0 - std::floor(std::log10(max_component(glm::abs(vector)) + 1e-30)), 0.0, 12.0));
    return glm::round(vector * scale) / scale + 0.0;
}

}  // namespace

std::string text_of(double number) {
    return fmt::format("{:.{}g}", std::abs(number) < 1e-14 ? 0.0 : number, std::abs(number) < 1e4 ? 4 : 9);
}

std::string text_of(const glm::dvec2& vector) {
    const glm::dvec2 shown = rounded_alike(vector);
    return fmt::format("({:g}, {:g})", shown.x, shown.y);
}

std::string text_of(const glm::dvec3& vector) {
    const glm::dvec3 shown = rounded_alike(vector);
    return fmt::format("({:g}, {:g}, {:g})", shown.x, shown.y, shown.z);
}

}  // namespace kerf
