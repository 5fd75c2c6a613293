// The colours and spacing of all panels.
#pragma once

#include <imgui.h>

#include <glm/vec2.hpp>

#include "content/materials/image.hpp"

namespace kerf {

namespace theme {
inline constexpr glm::vec4 kText{rgb(0xF5F1EA), 1.0F};
inline constexpr glm::vec4 kDim{rgb(0xB3ABA0), 1.0F};
inline constexpr glm::vec4 kPanel{rgb(0x211E1C), 0.95F};
inline constexpr glm::vec4 kControl{rgb(0x3D3834), 1.0F};
inline constexpr glm::vec4 kAccent{rgb(0xD23C48), 1.0F};
inline constexpr glm::vec4 kFill{rgb(0x8F4A46), 1.0F};
inline constexpr glm::vec4 kValue{rgb(0xF5D98B), 1.0F};
inline constexpr glm::vec4 kError{rgb(0xFF9A85), 1.0F};
}  // namespace theme

[[nodiscard]] inline ImVec4 im(const glm::vec4& color) {
    return {color.r, color.g, color.b, color.a};
}

[[nodiscard]] inline ImVec2 im(const glm::vec2& point) {
    return {point.x, point.y};
}

[[nodiscard]] inline glm::vec2 from_im(const ImVec2& point) {
    return {point.x, point.y};
}

[[nodiscard]] inline ImU32 packed(const glm::vec4& color) {
    return ImGui::ColorConvertFloat4ToU32(im(color));
}

/// Returns a length in multiples of the font's size.
[[nodiscard]] inline float em(float count) {
    return count * ImGui::GetFontSize();
}

/// On a phone, controls are large enough for a finger, and the toolbar lies along the bottom.
[[nodiscard]] inline bool is_compact() {
    return (ImGui::GetIO().ConfigFlags & ImGuiConfigFlags_IsTouchScreen) != 0;
}

void apply_theme(float scale);

}  // namespace kerf
