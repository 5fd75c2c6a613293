// Judges a repair by plain ray casting, without any of the code under test.
#pragma once

#include "kerf/mesh.hpp"

namespace kerf::test {

/// Returns the share of the view from outside that differs. A ray that first met the back of a face may end
/// anywhere.
[[nodiscard]] double changed_share(const Mesh& before, const Mesh& after);

}  // namespace kerf::test
