// Finds the first thing that is wrong with a learner's pieces, in the order in which a slicer works.
#pragma once

#include <optional>
#include "lesson/grading/inspection.hpp"

namespace kerf {

struct Fault {
    std::string kind;  ///< This short name stays the same whatever the numbers in the message are.
    std::string message;
    Explains chapter = Explains::Meshes;
};

/// Compares the pieces with those of Kerf's own cutter, in all that does not depend on how a face is
/// triangulated.
[[nodiscard]] std::optional<Fault> first_fault(const SlicerTask& task,
                                               std::span<const PieceInspection> pieces);

}  // namespace kerf
