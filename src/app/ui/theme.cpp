#include "app/ui/theme.hpp"

#include <initializer_list>

namespace kerf {

void apply_theme(float scale) {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {12.0F, 11.0F};
    style.FramePadding = {8.0F, is_compact() ? 14.0F : 4.0F};
    style.ItemSpacing = {5.0F, 6.0F};
    style.WindowRounding = 9.0F;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 5.0F;
    style.ScrollbarSize = 9.0F;
    style.GrabMinSize = 4.0F;
    style.WindowMinSize = {8.0F, 8.0F};
    style.ScaleAllSizes(scale);
    style.WindowBorderSize = 0.0F;

    const auto set = [&](const glm::vec4& color, std::initializer_list<ImGuiCol> uses) {
        for (const ImGuiCol use : uses) style.Colors[use] = im(color);
    };
    const glm::vec4 hovered = glm::mix(theme::kControl, theme::kText, 0.13F);
    set(theme::kText, {ImGuiCol_Text});
    set({0.0F, 0.0F, 0.0F, 0.45F}, {ImGuiCol_ModalWindowDimBg});
    set(theme::kDim, {ImGuiCol_TextDisabled});
    set(theme::kPanel, {ImGuiCol_WindowBg});
    set(glm::vec4(glm::vec3(theme::kPanel), 1.0F), {ImGuiCol_PopupBg});
    set(glm::vec4(0.0F), {ImGuiCol_Header, ImGuiCol_ScrollbarBg});
    set(theme::kControl,
        {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator, ImGuiCol_HeaderHovered, ImGuiCol_Border});
    set(hovered, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
                  ImGuiCol_HeaderActive, ImGuiCol_ScrollbarGrab});
    set(theme::kAccent, {ImGuiCol_ButtonActive, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive,
                         ImGuiCol_CheckMark, ImGuiCol_PlotHistogram});
}

}  // namespace kerf
