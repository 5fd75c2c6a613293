// What is found out about a COLLADA file, and changed in it, before Assimp reads it.
#pragma once

#include <string>

#include "convert/convert.hpp"

namespace kerf {

/// Rewrites what Assimp would misread or refuse: joints that are named within their skeleton, blend shapes,
/// and spaces round numbers. Fills in `conversion.bind_shapes`. Throws Error if the text is past a limit or
/// is no XML.
[[nodiscard]] std::string tidy_collada(std::string text, Conversion& conversion);

}  // namespace kerf
