#include "app/ui/widgets.hpp"

#include <algorithm>
#include <cstring>

#include "app/ui/imgui_backend.hpp"
#include "support/files.hpp"

namespace kerf {

void note_landmark(Landmarks& landmarks, const char* name) {
    landmarks[name] = (from_im(ImGui::GetItemRectMin()) + from_im(ImGui::GetItemRectMax())) / 2.0F;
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
        ImGui::SameLine(std::strlen(name) == 1 ? 0.0F : ImGui::GetStyle().WindowPadding.x + em(4.3F));
    }
    ImGui::SetNextItemWidth(-1.0F);
    return std::string("##") + name;
}

namespace {

// ImGui's thumb would cover the number, so the value is shown by a bar behind it instead.
bool bar_slider(const char* name, double& value, const glm::dvec2& ends, const char* format,
                bool is_logarithmic) {
    const std::string id = label_control(name);
    const glm::vec2 corner = from_im(ImGui::GetCursorScreenPos());
    const glm::vec2 size(ImGui::CalcItemWidth(), ImGui::GetFrameHeight());
    const double fraction = is_logarithmic ? std::log(value / ends.x) / std::log(ends.y / ends.x)
                                           : (value - ends.x) / (ends.y - ends.x);
    const float rounding = ImGui::GetStyle().FrameRounding;
    const float filled = glm::mix(em(0.5F), size.x, static_cast<float>(std::clamp(fraction, 0.0, 1.0)));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(im(corner), im(corner + size), packed(theme::kControl), rounding);
    list.AddRectFilled(im(corner), im(corner + glm::vec2(filled, size.y)), packed(theme::kFill), rounding);
    for (const ImGuiCol use : {ImGuiCol_FrameBg, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive})
        ImGui::PushStyleColor(use, 0U);
    for (const ImGuiCol use : {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive})
        ImGui::PushStyleColor(use, packed({1.0F, 1.0F, 1.0F, 0.08F}));
    const bool changed = ImGui::SliderScalar(
        id.c_str(), ImGuiDataType_Double, &value, &ends.x, &ends.y, format,
        ImGuiSliderFlags_AlwaysClamp | (is_logarithmic ? ImGuiSliderFlags_Logarithmic : 0));
    ImGui::PopStyleColor(5);
    return changed;
}

}  // namespace

bool slider(const char* name, double& value, double least, double most, const char* format) {
    return bar_slider(name, value, {least, most}, format, false);
}

bool slider(const char* name, int& value, int least, int most) {
    double number = value;
    if (!bar_slider(name, number, {least, most}, "%.0f", false)) return false;
    value = static_cast<int>(std::lround(number));
    return true;
}

bool log_slider(const char* name, double& value, double least, double most, const char* format) {
    return bar_slider(name, value, {least, most}, format, true);
}

bool drag(const char* name, std::span<double> values, double speed, const char* format) {
    return ImGui::DragScalarN(label_control(name).c_str(), ImGuiDataType_Double, values.data(),
                              static_cast<int>(values.size()), static_cast<float>(speed), nullptr, nullptr,
                              format);
}

bool text_field(const char* name, const char* hint, std::string& text) {
    std::array<char, 4096> buffer{};
    text.copy(buffer.data(), buffer.size() - 1);
    const bool entered =
        ImGui::InputTextWithHint(label_control(name).c_str(), hint, buffer.data(), buffer.size(),
                                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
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
