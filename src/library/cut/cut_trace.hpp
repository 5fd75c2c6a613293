// The trace of a cut: what each stage hands to the next. The lesson draws its pages from it.
#pragma once

#include <array>
#include <functional>
#include <string_view>

#include "kerf/cut.hpp"
#include "library/cut/cap.hpp"
#include "library/cut/classify.hpp"
#include "library/cut/outline.hpp"
#include "library/cut/separate.hpp"
#include "library/cut/split.hpp"
#include "library/cut/strips.hpp"

namespace kerf {

enum class CutStage { Classify, Split, Outline, Cap, Separate, Assemble };

inline constexpr std::array<std::string_view, 6> kStageNames{"classify", "split",    "outline",
                                                             "cap",      "separate", "assemble"};

/// Every cut fills one of these, because it is the cutter's working memory. Tracing a cut only means keeping
/// it.
struct CutTrace {
    Classification classes;
    CutGeometry geometry;
    Sections sections;
    /// If set, this is called after each stage, to time it or to free what is no longer needed.
    std::function<void(CutStage)> on_finished;

    void finished(CutStage stage) const {
        if (on_finished) on_finished(stage);
    }
};

/// Makes the same cut as the public functions, and leaves its intermediate results in `trace`. The result has
/// no outlines, since the trace holds them.
[[nodiscard]] CutResult cut(const Shape& shape, const Plane& plane, const CutOptions& options,
                            std::size_t cut_number, CutTrace& trace);
[[nodiscard]] CutResult cut_traced(const Shape& shape, const Plane& plane, CutTrace& trace);

/// Throws Error, naming the option at fault.
void validate(const CapOptions& options);

}  // namespace kerf
