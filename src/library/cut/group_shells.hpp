// Step 8c of a cut: merges the parts that hold together into pieces.
#pragma once

#include <vector>

#include "library/cut/separate.hpp"

namespace kerf {

/// Parts that are in contact become one piece, and parts without a volume are dropped. The upper pieces come
/// first.
[[nodiscard]] std::vector<Piece> group_shells(std::vector<ShapeData> parts, std::span<const Part> labels,
                                              std::vector<Contact> contacts);

/// Each part of a cut is one shell.
[[nodiscard]] inline ShellKind kind_of(const ShapeData& part) {
    return part.shells.front().kind;
}

}  // namespace kerf
