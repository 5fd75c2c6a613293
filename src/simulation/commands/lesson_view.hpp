// What a lesson shows, as plain data, so that a command can set it and a recording can store it.
#pragma once

#include <array>
#include <optional>

#include <vector>
#include "kerf/cut.hpp"
#include "simulation/scene/camera.hpp"

namespace kerf {

enum class Topic { None, Cut, Shortcuts, Bend, Knife, Slicer };

enum class Shortcut { NoCap, CentroidFan, MidpointFan, MatchByDistance, CopiedNormals, NoIslands };

[[nodiscard]] constexpr auto names_of(Topic /*unused*/) {
    return std::array{"none", "cut", "shortcuts", "bend", "knife", "slicer"};
}

[[nodiscard]] constexpr auto names_of(Shortcut /*unused*/) {
    return std::array{"no-cap",         "centroid-fan", "midpoint-fan", "match-by-distance",
                      "copied-normals", "no-islands"};
}

struct LessonView {
    Topic topic = Topic::None;
    double time = 0.0;  ///< Time counts in steps, so 2.5 is half way through the third.
    bool playing = false;
    Shortcut shortcut = Shortcut::CentroidFan;
    std::optional<Plane> plane{};     ///< If set, this plane of the world replaces the swipe's.
    std::optional<ViewPoint> pick{};  ///< Selects the vertex or triangle that is seen there.
};

/// Names a step of a chapter. Links, recordings and progress store these numbers, so a step that is put
/// between two others counts as a further part of the one before it, and no number ever moves.
struct StepNumber {
    int step = 0;  ///< Steps count from one. What comes before the first is a further part of step zero.
    int part = 0;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 mistakes the generated comparison with 0.
    auto operator<=>(const StepNumber&) const = default;
};

/// What a learner has done in one step of the course.
struct StepState {
    std::vector<glm::dvec2> points{};  ///< These are the points of the figure that can be dragged.
    std::vector<int> clicks{};         ///< Each is the number of a target in the figure.
    int slider = 0;
    glm::dvec2 view{-28.0, 24.0};  ///< A solid figure is turned by these degrees about y and x.
    std::optional<int> answer{};   ///< This is the choice that was made for the step's question.
};

void fields(auto& each, Plane& plane) {
    each.required("normal", plane.normal);
    each.required("distance", plane.distance);
}

}  // namespace kerf
