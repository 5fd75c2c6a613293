// A gingerbread figure with a skeleton and three clips, so that cutting a moving character needs no download.
#pragma once

#include "content/materials/model.hpp"

namespace kerf {

inline constexpr const char* kGingerbreadName = "gingerbread";

/// The figure stands on y = 0 and faces +z. It is in metres.
[[nodiscard]] Model make_gingerbread();

}  // namespace kerf
