// Looks for patches that close open shells without being seen from outside.
#pragma once

#include "library/repair/rims.hpp"
#include "library/repair/visibility.hpp"

namespace kerf {

struct Closure {
    Patch patch;
    std::size_t filled_holes = 0;
    std::vector<bool>
        is_closed;  ///< This tells for each shell whether it is a solid once the patch is added.
};

/// Each opening gets a lid, or if that would show, a tunnel to another rim or a pocket. A shell stays open if
/// all of those show, or if it would enclose nothing. Shells that `may_close` rules out stay open too.
[[nodiscard]] Closure find_hidden_patches(const RepairMesh& repair, std::span<const RepairShell> shells,
                                          const std::vector<bool>& may_close, Visibility& visibility);

}  // namespace kerf
