// The text over the scene that takes no input: hint, score and messages.
#include <fmt/format.h>

#include "app/ui/imgui_backend.hpp"
#include "app/ui/panels.hpp"
#include "app/ui/widgets.hpp"

namespace kerf {
namespace {

constexpr ImGuiWindowFlags kPassive = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                                      ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing;

const char* hint_for(AppController& app) {
    if (app.lesson().view().topic == Topic::Bend)
        return "← → step  ·  Space play  ·  Drag to orbit  ·  Wheel to zoom  ·  L large type  ·  Esc close";
    if (app.lesson().open())
        return "← → step  ·  Click a vertex or triangle  ·  Drag to move the plane  ·  Right-drag to orbit  "
               "·  L large type  ·  Esc close";
    if (app.session().course())
        return "Drag to slice  ·  E explain  ·  B break it  ·  R start again  ·  Page Down next chapter  ·  "
               "Esc leave";
    if (app.scene().toss)
        return "Hold the button and sweep through the fruit  ·  Quick hits make a combo  ·  T back to the "
               "board";
    return std::array{
        "Drag to slice  ·  Right-drag to orbit  ·  Middle-drag to pan  ·  Wheel to zoom  ·  E explains your "
        "cut  ·  R reset",
        "Click something to dice it  ·  Right-drag to orbit  ·  Ctrl+Z undo  ·  1 back to slicing",
        "Hold a piece to see its face  ·  Let go to put it down in the ring  ·  Right-drag to orbit  ·  1 "
        "back to slicing",
        "Drag a knot, a handle or an arrow  ·  Shift for up and down  ·  Ctrl snaps  ·  Double-click the "
        "curve to add a knot  ·  1 back to slicing",
        "Draw a line to cut along it  ·  Stop half-way for a slit  ·  Close a loop for a core  ·  1 back to "
        "slicing",
        "Press to place the cutter, and drag to size and turn it  ·  Esc cancels  ·  1 back to slicing",
        "Click something to smash it  ·  Ctrl+Z undo  ·  1 back to slicing"}[static_cast<std::size_t>(
        app.ui_state().tool)];
}

// The text shrinks if the window is too narrow for it.
void centred_text(const std::string& text, float y, const glm::vec4& color, float enlarge = 1.0F) {
    const float window = ImGui::GetIO().DisplaySize.x;
    const float natural = ImGui::CalcTextSize(text.c_str()).x;
    const float scale = std::min(enlarge, 0.98F * window / natural);
    const glm::vec2 corner = glm::round(glm::vec2((window - scale * natural) / 2.0F, y));
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddRectFilled(im(corner - em(1.0F) * glm::vec2(0.6F, 0.25F)),
                       im(corner + glm::vec2(scale * natural + em(0.6F), em(scale + 0.25F))),
                       packed(palette::faint(theme::kPanel, 0.85F)), em(0.4F));
    list.AddText(ImGui::GetFont(), em(scale), im(corner), packed(color), text.c_str());
}

void show_score(const Score& score) {
    const float line = em(1.0F);
    push_heading_font();
    centred_text(fmt::format("Score {}", score.points), line, theme::kText);
    if (score.combo > 1) centred_text(fmt::format("Combo ×{}", score.combo), 5.2F * line, theme::kValue);
    ImGui::PopFont();
    centred_text(fmt::format("Best combo {}  ·  missed {}", score.best_combo, score.missed), 3.2F * line,
                 theme::kDim);
}

void show_messages(AppController& app) {
    if (app.notifications().empty()) return;
    const glm::vec2 window = from_im(ImGui::GetIO().DisplaySize);
    const float width = std::min(em(34.0F), 0.48F * window.x);
    ImGui::SetNextWindowPos({window.x / 2.0F, em(0.6F)}, ImGuiCond_Always, {0.5F, 0.0F});
    ImGui::SetNextWindowSizeConstraints({width, 0.0F}, {width, window.y});
    ImGui::Begin("Messages", nullptr, kPassive);
    for (const Notification& notification : app.notifications())
        paragraph(notification.text, notification.is_error ? theme::kError : theme::kText);
    ImGui::End();
}

}  // namespace

void status_overlay(AppController& app) {
    if (app.ui_state().panels)
        centred_text(hint_for(app), ImGui::GetIO().DisplaySize.y - em(1.55F), theme::kDim);
    if (app.scene().toss && !app.lesson().open()) show_score(app.scene().toss->score());
    if (!app.lesson().open() && app.scene().rail.present() && !app.scene().rail.folds().empty())
        centred_text(
            "The rail is wider than a bend's radius. Widen the marked bend, or make the mesh smaller.",
            ImGui::GetIO().DisplaySize.y - em(3.3F), theme::kError);
    show_messages(app);
}

}  // namespace kerf
