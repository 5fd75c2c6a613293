#include "app/ui/widgets.hpp"

#include <algorithm>
#include <cstring>

#include "app/ui/imgui_backend.hpp"
#include "support/files.hpp"

namespace kerf {

void note_landmark(Landmarks& landmarks, const char* name) {
    landmarks[name] = (from_im(ImGui::GetItemRectMin()) + from_im(ImGui::GetItemRectMax())) / 2.0F;
}

Panel::Panel(const char* name, Dock dock, float width) {
    const glm::vec2 window = from_im(ImGui::GetIO().DisplaySize);
    const float margin = em(0.6F);
    const float widest = dock == Dock::Bottom ? window.x / 2.0F - margin : window.x / 4.0F - margin;
    const float actual = std::min(em(width), widest);
    const glm::vec2 pivot = std::array<glm::vec2, 4>{
        {{0.0F, 0.0F}, {1.0F, 0.0F}, {0.5F, 1.0F}, {1.0F, 1.0F}}}[static_cast<std::size_t>(dock)];
    // The lowest line is left to the hint.
    const glm::vec2 room = window - glm::vec2(2.0F * margin, margin + em(2.0F));
    ImGui::SetNextWindowPos(im(margin + pivot * room), ImGuiCond_Always, im(pivot));
    ImGui::SetNextWindowSizeConstraints({actual, 0.0F}, {actual, room.y});
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoFocusOnAppearing);
}

Panel::~Panel() {
    ImGui::End();
}

void heading(const std::string& text) {
    push_heading_font();
    paragraph(text);
    ImGui::PopFont();
}

void caption(const std::string& text) {
    paragraph(text, theme::kDim);
}

void paragraph(const std::string& text, const glm::vec4& color) {
    ImGui::PushStyleColor(ImGuiCol_Text, im(color));
    ImGui::PushTextWrapPos(0.0F);
    ImGui::TextUnformatted(text.c_str());
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

bool section(const char* name, bool starts_open, bool held_open) {
    ImGui::Separator();
    if (held_open) ImGui::SetNextItemOpen(true);
    return ImGui::CollapsingHeader(name,
                                   starts_open ? ImGuiTreeNodeFlags_DefaultOpen : ImGuiTreeNodeFlags_None);
}

void tip(const char* text) {
    if (text != nullptr && ImGui::IsItemHovered() && !ImGui::IsMouseDown(0)) ImGui::SetTooltip("%s", text);
}

ButtonRow::ButtonRow(int columns)
    : columns_(columns),
      width_((ImGui::GetContentRegionAvail().x + ImGui::GetStyle().ItemSpacing.x) /
                 static_cast<float>(columns) -
             ImGui::GetStyle().ItemSpacing.x) {}

bool ButtonRow::operator()(const std::string& name, const char* help, bool lit, bool enabled) {
    if (count_++ % columns_ != 0) ImGui::SameLine();
    ImGui::BeginDisabled(!enabled);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(0.0F, ImGui::GetStyle().FramePadding.y));
    for (const ImGuiCol use : {ImGuiCol_Button, ImGuiCol_ButtonHovered})
        ImGui::PushStyleColor(use, lit ? im(theme::kAccent) : ImGui::GetStyle().Colors[use]);
    const bool pressed = ImGui::Button(name.c_str(), {width_, 0.0F});
    ImGui::PopStyleColor(2);
    ImGui::PopStyleVar();
    ImGui::EndDisabled();
    tip(help);
    return pressed;
}

std::string label_control(const char* name) {
    if (name[0] != '#') {
        ImGui::AlignTextToFramePadding();
        ImGui::TextDisabled("%s", name);
        ImGui::SameLine(ImGui::GetStyle().WindowPadding.x + em(std::strlen(name) == 1 ? 1.0F : 4.3F));
    }
    ImGui::SetNextItemWidth(-1.0F);
    return std::string("##") + name;
}

bool slider(const char* name, double& value, double least, double most, const char* format) {
    return ImGui::SliderScalar(label_control(name).c_str(), ImGuiDataType_Double, &value, &least, &most,
                               format, ImGuiSliderFlags_AlwaysClamp);
}

bool log_slider(const char* name, double& value, double least, double most, const char* format) {
    return ImGui::SliderScalar(label_control(name).c_str(), ImGuiDataType_Double, &value, &least, &most,
                               format, ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_Logarithmic);
}

bool drag(const char* name, std::span<double> values, double speed, const char* format) {
    return ImGui::DragScalarN(label_control(name).c_str(), ImGuiDataType_Double, values.data(),
                              static_cast<int>(values.size()), static_cast<float>(speed), nullptr, nullptr,
                              format);
}

bool text_field(const char* name, const char* hint, std::string& text) {
    std::array<char, 4096> buffer{};
    text.copy(buffer.data(), buffer.size() - 1);
    const bool entered = ImGui::InputTextWithHint(label_control(name).c_str(), hint, buffer.data(),
                                                  buffer.size(), ImGuiInputTextFlags_EnterReturnsTrue);
    text = buffer.data();
    return entered;
}

bool choice(const char* name, std::string& chosen, const std::vector<std::string>& options) {
    const auto shown = [](const std::string& option) { return fs::path(option).filename().string(); };
    if (!ImGui::BeginCombo(label_control(name).c_str(), shown(chosen).c_str(), ImGuiComboFlags_HeightLarge))
        return false;
    bool changed = false;
    for (const std::string& option : options) {
        if (!ImGui::Selectable(shown(option).c_str(), option == chosen)) continue;
        chosen = option;
        changed = true;
    }
    ImGui::EndCombo();
    return changed;
}

}  // namespace kerf
