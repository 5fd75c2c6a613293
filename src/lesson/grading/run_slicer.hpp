// Has a learner's program cut one model, through files.
#pragma once

#include "lesson/grading/cases.hpp"
#include "support/files.hpp"
#include "support/progress.hpp"

namespace kerf {

struct SlicerRun {
    std::vector<Mesh> pieces{};
    std::string problem{};  ///< If this is not empty, it says why there are no pieces.
    bool timed_out = false;
};

/// Returns the task's model as the simplest OBJ file that holds it.
[[nodiscard]] std::string obj_text_of(const SlicerTask& task);
/// Returns the flag that gives a program this plane, with a normal of length 1.
[[nodiscard]] std::string plane_flag(const Plane& plane);

/// Reads the OBJ files that a program has written into a folder, without repair.
[[nodiscard]] SlicerRun read_run(const fs::path& folder, const SlicerTask& task);

/// Runs `COMMAND cut MODEL.obj --plane=NX,NY,NZ,D --out DIR`, and reads what is in DIR.
/// Whatever the program does wrong becomes the run's `problem`.
[[nodiscard]] SlicerRun run_slicer(std::vector<std::string> command, const SlicerTask& task, double seconds,
                                   const Progress& progress = {});

}  // namespace kerf
