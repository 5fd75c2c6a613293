// A coarser copy of a mesh, for drafts. A software renderer spends as much on a tiny triangle as on dozens of
// pixels.
#pragma once

#include <kerf/mesh.hpp>

namespace kerf {

/// Returns a mesh that strays by about `error` at most. The borders between materials stay as they are, so no
/// crack opens.
[[nodiscard]] Mesh simplified(const Mesh& mesh, float error);

}  // namespace kerf
