// Shows what a learner's program made of the model on the board, with its faults marked.
#pragma once

#include "lesson/grading/first_fault.hpp"
#include "lesson/grading/function_marks.hpp"
#include "lesson/grading/run_slicer.hpp"
#include "lesson/page.hpp"
#include "lesson/traced_cut.hpp"

namespace kerf {

struct SlicerResult {
    std::string problem{};  ///< If this is not empty, it says why there are no pieces.
    std::optional<Fault> fault{};
    std::vector<DrawItem> items{};
    std::vector<PieceInspection> pieces{};
    std::vector<FunctionMark> functions{};
};

/// Returns the model and the plane that the learner's program is given.
[[nodiscard]] SlicerTask task_of(const TracedCut& traced);
/// Inspects what the program made of that task.
[[nodiscard]] SlicerResult judge_run(const TracedCut& traced, const SlicerRun& run);

/// Marks the program's functions, and runs it on the cut unless that is null. A copy of the starter borrows
/// the functions that it lacks from `exercises`. This is slow, so call it on another thread.
[[nodiscard]] SlicerResult try_slicer(const std::vector<std::string>& command, const TracedCut* traced,
                                      const fs::path& exercises, const Progress& progress);

/// Returns what the learner is told about the pieces.
[[nodiscard]] std::string verdict_on_pieces(const SlicerResult& result);

/// Without pieces, the page shows the model whole.
[[nodiscard]] Page slicer_page(const TracedCut& traced, const SlicerResult& result, const Camera& camera);

}  // namespace kerf
