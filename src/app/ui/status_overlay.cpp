// The text over the scene that comes and goes: keys, hints and messages.
#include <fmt/format.h>
#include <imgui_internal.h>

#include "app/session/hints.hpp"
#include "app/ui/imgui_backend.hpp"
#include "app/ui/panels.hpp"
#include "app/ui/widgets.hpp"

namespace kerf {
namespace {

constexpr ImGuiWindowFlags kPassive = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                                      ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing;

const char* gestures_for(Controls& app) {
    if (app.lesson().traced() != nullptr) return "One finger moves the plane  ·  Two orbit and zoom";
    if (app.session().time().paused) return "Paused";
    return app.session().time().slow ? "Slow motion" : nullptr;
}

const char* keys_for(Controls& app) {
    if (app.ui_state().uses_touch) return gestures_for(app);
    const Topic topic = app.lesson().view().topic;
    if (app.session().shows_course_step())
        return "← → step  ·  Page Down next chapter  ·  G glossary  ·  R start this step again  ·  L large "
               "type  ·  Esc leave";
    if (topic == Topic::Bend || topic == Topic::Knife)
        return "← → step  ·  Space play  ·  Drag to orbit  ·  Wheel to zoom  ·  L large type  ·  Esc close";
    if (topic == Topic::Slicer) return "Drag to move the plane  ·  Right-drag to orbit  ·  Esc close";
    if (app.lesson().open())
        return "← → step  ·  Click a vertex or triangle  ·  Drag to move the plane  ·  Right-drag to orbit  "
               "·  L large type  ·  Esc close";
    if (app.session().time().paused) return "Paused  ·  Space goes on";
    return app.session().time().slow ? "Slow motion  ·  S ends it" : nullptr;
}

// The text shrinks if the window is too narrow for it.
void centred_text(const std::string& text, float y, const glm::vec4& color) {
    const float window = ImGui::GetIO().DisplaySize.x;
    const float natural = ImGui::CalcTextSize(text.c_str()).x;
    const float scale = std::min(1.0F, 0.98F * window / natural);
    const glm::vec2 corner =
        glm::round(glm::vec2((window - scale * natural) / 2.0F, y - bottom_bar_height()));
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddRectFilled(im(corner - em(1.0F) * glm::vec2(0.6F, 0.25F)),
                       im(corner + glm::vec2(scale * natural + em(0.6F), em(scale + 0.25F))),
                       packed(theme::kPanel), em(0.4F));
    list.AddText(ImGui::GetFont(), em(scale), im(corner), packed(color), text.c_str());
}

void show_hint(Controls& app, const char* hint) {
    const glm::vec2 window = from_im(ImGui::GetIO().DisplaySize);
    ImGui::SetNextWindowPos({window.x / 2.0F, window.y - em(0.6F) - bottom_bar_height()}, ImGuiCond_Always,
                            {0.5F, 1.0F});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(em(0.8F), em(0.35F)));
    ImGui::Begin("Hint", nullptr, kFixedWindow);
    ImGui::AlignTextToFramePadding();
    ImGui::PushTextWrapPos(window.x - em(6.0F));
    ImGui::TextColored(im(theme::kValue), "%s", hint);
    ImGui::PopTextWrapPos();
    ImGui::SameLine(0.0F, em(0.8F));
    if (ImGui::Button("×", {ImGui::GetFrameHeight(), 0.0F})) dismiss_hint(app);
    ImGui::End();
    ImGui::PopStyleVar();
}

void show_messages(Controls& app) {
    if (app.notifications().empty()) return;
    const glm::vec2 window = from_im(ImGui::GetIO().DisplaySize);
    const float width = std::min(em(34.0F), (is_compact() ? 0.96F : 0.42F) * window.x);
    ImGui::SetNextWindowPos({window.x / 2.0F, app.session().is_teaching() ? em(0.6F) : top_bar_height()},
                            ImGuiCond_Always, {0.5F, 0.0F});
    ImGui::SetNextWindowSizeConstraints({width, 0.0F}, {width, window.y});
    ImGui::Begin("Messages", nullptr, kPassive);
    ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());  // In a small window, a drawer reaches here.
    for (const Notification& notification : app.notifications())
        paragraph(notification.text, notification.is_error ? theme::kError : theme::kText);
    ImGui::End();
}

}  // namespace

void status_overlay(Controls& app) {
    const char* keys = app.ui_state().panels ? keys_for(app) : nullptr;
    const char* hint =
        app.ui_state().panels && keys == nullptr && !app.session().is_visiting() && !app.lesson().open()
            ? next_hint(app)
            : nullptr;
    if (keys != nullptr) centred_text(keys, ImGui::GetIO().DisplaySize.y - em(1.55F), theme::kDim);
    if (hint != nullptr && app.ui_state().tool == Tool::Slice &&
        (!is_compact() || app.ui_state().drawer == Drawer::None) && !app.ui_state().capture_status)
        show_hint(app, hint);
    if (!app.lesson().open() && app.scene().rail.present() && !app.scene().rail.folds().empty())
        centred_text(
            "The rail is wider than a bend's radius. Widen the marked bend, or make the mesh smaller.",
            ImGui::GetIO().DisplaySize.y - em(4.6F), theme::kError);
    show_messages(app);
}

}  // namespace kerf
