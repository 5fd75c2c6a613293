// Reads the short lists of numbers that flags and links hold.
#pragma once

#include <string_view>
#include <vector>
#include "kerf/cut.hpp"

namespace kerf {

/// Returns the numbers between the separators, or none at all unless each is a finite number.
[[nodiscard]] std::vector<double> parse_numbers(std::string_view text, char separator);

/// Reads NX,NY,NZ,D. Throws Error unless that is a plane.
[[nodiscard]] Plane parse_plane(std::string_view text);

}  // namespace kerf
