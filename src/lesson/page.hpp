// A page is all that one frame shows: a draw list and, in a lesson, the overlay and formulas that go with it.
#pragma once

#include <optional>
#include "lesson/overlay.hpp"
#include "lesson/worksheet.hpp"
#include "render/draw_list/draw_list.hpp"
#include "support/platform.hpp"

namespace kerf {

/// A figure of the course. Its x and y run from 0 to kDiagramSize, with one more unit all round.
inline constexpr double kDiagramSize = 8.0;

/// A lesson keeps to the part of the picture that its panels leave free. This is half of that part's width
/// and height, and the height of its middle. In a page the panels lie outside the picture.
inline constexpr glm::dvec2 kLessonRoom = kIsWeb ? glm::dvec2(0.98, 0.88) : glm::dvec2(0.73, 0.7);
inline constexpr double kLessonMiddle = kIsWeb ? 0.0 : 0.16;

struct Diagram {
    Overlay overlay{};
    std::size_t handles = 0;            ///< This many of the step's points can be dragged.
    double snap = 1.0;                  ///< They move in steps of this length.
    std::vector<glm::dvec2> targets{};  ///< These places can be clicked.
    bool is_solid = false;              ///< A drag turns a solid figure.
    std::string slider_text{};          ///< If this is empty, the figure has no slider.
    int slider_most = 0;
    std::vector<std::string> choices{};  ///< If there are any, these buttons take the place of the slider.
};

struct Page {
    struct Key {
        glm::vec4 color;
        std::string meaning;
    };

    DrawList draw_list;
    Overlay overlay;  ///< Its points are in the world.
    Overlay inset;    ///< This flat diagram has x and y from -1 to 1.
    std::vector<Key> legend;
    Worksheet values;
    std::vector<std::string> picked;      ///< These lines describe the vertex or triangle that was clicked.
    std::optional<Diagram> diagram;       ///< If there is one, it takes the place of the scene.
    std::optional<std::size_t> lit_line;  ///< If set, this line of the code is lit instead of the usual ones.
};

/// Eases from 0 to 1 as `progress` goes from `from` to `to`.
[[nodiscard]] inline double phase(double progress, double from, double to) {
    return glm::smoothstep(from, to, progress);
}

/// Returns how many of `count` things have appeared so far. All have once `progress` reaches `until`.
[[nodiscard]] inline std::size_t shown_at(double progress, std::size_t count, double until = 0.7) {
    return static_cast<std::size_t>(std::ceil(std::min(progress / until, 1.0) * static_cast<double>(count)));
}

/// Returns the mesh without vertex colours, and with material 0 everywhere.
[[nodiscard]] Mesh unpainted(Mesh mesh);

/// Draws a mesh in plain colours, where material k has `colors[k]`.
[[nodiscard]] DrawItem plain_item(Mesh mesh, const std::vector<glm::vec4>& colors,
                                  const glm::dmat4& model_to_world);

}  // namespace kerf
