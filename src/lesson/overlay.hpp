// Lines, dots and labels that are drawn over the scene.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "content/materials/image.hpp"
#include "library/geometry/mesh_utils.hpp"

namespace kerf {

/// These are Okabe and Ito's colours, which stay apart in every common kind of colour blindness.
namespace palette {
inline constexpr glm::vec4 kAbove{rgb(0xE69F00), 1.0F};
inline constexpr glm::vec4 kBelow{rgb(0x56B4E9), 1.0F};
/// These two can be seen on the pale counter.
inline constexpr glm::vec4 kInk{rgb(0x1E2633), 1.0F};
inline constexpr glm::vec4 kDeepBlue{rgb(0x1663F0), 1.0F};

inline constexpr glm::vec4 kWhite{1.0F};
inline constexpr glm::vec4 kYellow{rgb(0xF0E442), 1.0F};
inline constexpr glm::vec4 kGreen{rgb(0x009E73), 1.0F};
inline constexpr glm::vec4 kPurple{rgb(0xCC79A7), 1.0F};
inline constexpr glm::vec4 kFault{rgb(0xD55E00), 1.0F};
inline constexpr glm::vec4 kGrey{0.62F, 0.64F, 0.67F, 1.0F};

[[nodiscard]] constexpr glm::vec4 faint(const glm::vec4& color, float strength) {
    return {color.r, color.g, color.b, strength};
}
}  // namespace palette

/// Widths and radii are in pixels at normal size.
struct Overlay {
    struct Patch {
        Corners corners;
        glm::vec4 color;
    };
    struct Line {
        glm::dvec3 from;
        glm::dvec3 to;
        glm::vec4 color;
        float width = 2.0F;
        bool arrow = false;
    };
    struct Dot {
        glm::dvec3 at;
        glm::vec4 color;
        float radius = 5.0F;
    };
    struct Label {
        glm::dvec3 at;
        std::string text;
        glm::vec4 color = palette::kWhite;
        bool is_centred =
            false;  ///< Otherwise it stands above and to the right of its place, on a dark ground.
    };

    std::vector<Patch> patches;
    std::vector<Line> lines;
    std::vector<Dot> dots;
    std::vector<Label> labels;

    void arrow(const glm::dvec3& from, const glm::dvec3& vector, const glm::vec4& color,
               const std::string& name = "") {
        lines.push_back({from, from + vector, color, 3.0F, true});
        if (!name.empty()) labels.push_back({from + vector, name, color});
    }

    void point(const glm::dvec3& at, const glm::vec4& color, const std::string& name) {
        dots.push_back({at, color, 6.0F});
        labels.push_back({at, name, color});
    }

    void outline(const Corners& corners, const glm::vec4& color, float width) {
        for (Index k = 0; k < 3; ++k) lines.push_back({corners[k], corners[next_corner(k)], color, width});
    }

    [[nodiscard]] bool empty() const { return patches.empty() && lines.empty() && dots.empty(); }
};

/// Returns the stride at which to draw `count` things so that at most a few thousand show, which keeps dense
/// models responsive.
[[nodiscard]] inline std::size_t stride_for(std::size_t count) {
    return count / 4000 + 1;
}

}  // namespace kerf
