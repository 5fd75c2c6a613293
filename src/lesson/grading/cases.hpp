// The cases on which `kerf grade` marks a slicer.
#pragma once

#include <kerf/cut.hpp>
#include <string>
#include <vector>

namespace kerf {

/// The chapters of the course, by what they explain.
enum class Explains { Meshes = 1, Splitting, Outlines, Caps, Ears, Holes, Pieces };

/// A model, and the plane to cut it by.
struct SlicerTask {
    Mesh model;
    Plane plane;
    bool has_uvs = false;
};

struct GradedCase {
    std::string name;
    Explains chapter = Explains::Meshes;  ///< This is the chapter that the case is about.
    SlicerTask task;
};

/// The cases are in the order in which a learner comes to pass them.
[[nodiscard]] std::vector<GradedCase> graded_cases();

}  // namespace kerf
