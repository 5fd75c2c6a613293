// How the coordinates of a mesh relate to those of the file that it came from, and to metres.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "library/geometry/box.hpp"

namespace kerf {

struct FileSpace {
    /// A vertex lies at origin + position in the file. origin_for() says when this is not zero.
    glm::dvec3 origin{0.0};
    std::optional<double> metres_per_unit{};  ///< This is empty if the file names no unit.

    [[nodiscard]] bool is_shifted() const { return origin != glm::dvec3(0.0); }
    /// Returns how far floats in the file's coordinates would move a point of a mesh with these bounds, if
    /// that is enough to notice.
    [[nodiscard]] std::optional<double> float_error(const Box& bounds) const;
};

struct LengthUnit {
    const char* name;
    const char* name_in_3mf;
    double metres;
};

inline constexpr std::array<LengthUnit, 6> kLengthUnits{{{"micrometres", "micron", 1e-6},
                                                         {"millimetres", "millimeter", 1e-3},
                                                         {"centimetres", "centimeter", 1e-2},
                                                         {"inches", "inch", 0.0254},
                                                         {"feet", "foot", 0.3048},
                                                         {"metres", "meter", 1.0}}};

/// Returns the unit of this length, allowing for a file that rounds it, or null.
[[nodiscard]] const LengthUnit* find_unit(double metres);
/// Returns a unit's name, or its length if it has none.
[[nodiscard]] std::string unit_name(double metres);

}  // namespace kerf
