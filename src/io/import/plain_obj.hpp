// Reads the faces of an OBJ file exactly as they are written, for marking a learner's program. It is part of
// obj.cpp.
#pragma once

#include <kerf/mesh.hpp>
#include <string>

namespace kerf {

/// Polygons become fans, as in most viewers, and no other file is opened. Throws Error with the line of a
/// fault.
[[nodiscard]] Mesh read_plain_obj(std::string bytes);

}  // namespace kerf
