// Finds an owner for each part of a cut that has lost its contacts but cannot stand alone.
#pragma once

#include "library/cut/group_shells.hpp"

namespace kerf {

/// A surface that passes through itself can leave an inside-out part that no contact explains. It goes to the
/// smallest solid round it, or else to the biggest on its side.
void adopt_stray_cavities(const std::vector<ShapeData>& parts, std::span<const Part> labels,
                          std::vector<Contact>& contacts);

/// A decal floats a little above its solid, and is tied to it at one point. When it is cut, the part without
/// that point goes to the solid that it lies on.
void adopt_stray_decals(const std::vector<ShapeData>& parts, std::span<const Part> labels,
                        std::vector<Contact>& contacts);

}  // namespace kerf
