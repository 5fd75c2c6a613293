// The rules that every Shape obeys, as a check. Builds without NDEBUG run it on each Shape that is made.
#pragma once

#include <string>

#include "library/geometry/shape_data.hpp"

namespace kerf {

/// Describes the first rule that the shape breaks, or returns an empty string if it breaks none.
[[nodiscard]] std::string find_broken_invariant(const ShapeData& shape);

}  // namespace kerf
