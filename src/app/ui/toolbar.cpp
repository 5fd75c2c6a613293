// The two bars that are always in reach: the tools on the left, and undo and the slider t at the top.
#include <fmt/format.h>
#include <array>
#include "app/session/actions.hpp"
#include "app/ui/icons.hpp"
#include "app/ui/panels.hpp"
#include "support/text.hpp"

namespace kerf {
namespace {

struct ToolbarEntry {
    const char* label;
    const char* key;
    const char* help;
};

constexpr std::size_t kToolCount = names_of(Tool{}).size();
constexpr std::array<ToolbarEntry, 16> kToolbar{
    {{"Slice", "1", "Drag across something to cut it"},
     {"Dice", "2", "Click something to cut it many times"},
     {"Grab", "3", "Pick up a piece, a stone or the bowl, and put it down"},
     {"Track", "4", "Edit the rail's track"},
     {"Knife", "5", "Draw any line, and the cut follows it"},
     {"Cutter", "6", "Press out a circle, a star or a heart"},
     {"Smash", "7", "Click something to shatter it"},
     {"Scoop", "8", "Take a ball out, or drag to dig"},
     {"Peel", "9", "Drag over a fruit to take its skin off"},
     {"Bite", "0", "Click something to bite it"},
     {"Gather", "G", "Sweep pieces together, and pour them into the bowl"},
     {"Add", "", "More fruit, or your own model"},
     {"Play", "T", "Five games, for points"},
     {"Learn", "C", "How a mesh is cut and bent"},
     {"File", "", "Open, save and export"},
     {"View", "", "Wires, slow motion, sound and type"}}};

// Draws a button that has a face only while it is lit or hovered. Returns whether it was pressed.
bool flat_button(const char* id, const glm::vec2& size, bool lit) {
    const bool pressed = ImGui::InvisibleButton(id, im(size));
    if (lit || ImGui::IsItemHovered())
        ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                                  packed(lit ? theme::kAccent : theme::kControl), em(0.4F));
    return pressed;
}

// `top` is the middle of the text's upper edge.
void small_text(const char* text, const glm::vec2& top, const glm::vec4& color) {
    const float scale = is_compact() ? 0.9F : 0.8F;
    const glm::vec2 corner = glm::round(top - glm::vec2(scale * ImGui::CalcTextSize(text).x / 2.0F, 0.0F));
    ImGui::GetWindowDrawList()->AddText(ImGui::GetFont(), em(scale), im(corner), packed(color), text);
}

bool toolbar_button(std::size_t index, const glm::vec2& size, bool lit) {
    const ToolbarEntry& entry = kToolbar[index];
    const glm::vec2 corner = from_im(ImGui::GetCursorScreenPos());
    const bool pressed = flat_button(entry.label, size, lit);
    // In a low window the icon shrinks, and the label keeps its size.
    const float room = size.y - em(0.95F);
    draw_icon(static_cast<Icon>(index), corner + glm::vec2(0.5F * size.x, 0.56F * room), 0.68F * room,
              theme::kText);
    small_text(entry.label, corner + glm::vec2(0.5F * size.x, room), theme::kText);
    if (!is_compact())
        small_text(entry.key, corner + size * glm::vec2(0.87F, 0.06F), lit ? theme::kText : theme::kDim);
    if (!lit) tip(entry.help);
    return pressed;
}

bool icon_button(Icon icon, const std::string& help, bool lit = false, bool enabled = true) {
    const glm::vec2 size(em(is_compact() ? 2.75F : 1.9F), ImGui::GetFrameHeight());
    const glm::vec2 centre = from_im(ImGui::GetCursorScreenPos()) + size / 2.0F;
    const bool pressed = flat_button(std::to_string(static_cast<int>(icon)).c_str(), size, lit);
    draw_icon(icon, centre, em(1.05F),
              enabled ? theme::kText : glm::mix(theme::kControl, theme::kDim, 0.35F));
    tip(help.c_str());
    ImGui::SameLine(0.0F, is_compact() ? 0.0F : -1.0F);
    return pressed && enabled;
}

std::string help_for(const char* verb, const std::optional<Edit>& edit, const char* key) {
    return fmt::format("{} {} ({})", verb, edit ? name_of(*edit) : "nothing", key);
}

void history_buttons(Controls& app, Landmarks& landmarks) {
    const std::optional<Edit> to_undo = app.session().history().next_undo();
    const std::optional<Edit> to_redo = app.session().history().next_redo();
    if (icon_button(Icon::Undo, help_for("Undo", to_undo, "Ctrl+Z"), false, to_undo.has_value())) undo(app);
    note_landmark(landmarks, "undo");
    if (icon_button(Icon::Redo, help_for("Redo", to_redo, "Ctrl+Y"), false, to_redo.has_value())) redo(app);
    note_landmark(landmarks, "redo");
    if (icon_button(Icon::Reset, "Put everything back (R)")) app.submit(command::Reset{});
}

void rail_buttons(Controls& app, Landmarks& landmarks) {
    RailSettings settings = app.scene().rail.settings();
    bool& shows_panel = app.ui_state().show_rail_panel;
    if (icon_button(Icon::Train, "The rail's mesh, speed and baking", shows_panel)) shows_panel ^= true;
    note_landmark(landmarks, "rail_panel");
    if (icon_button(settings.playing ? Icon::Stop : Icon::Run,
                    settings.playing ? "Stop the rail" : "Run round the track")) {
        settings.playing ^= true;
        settings.visible = true;
    }
    if (double t = app.scene().rail.t(); slider("t", t, 0.0, 1.0, "%.3f")) {
        app.submit_in_gesture(command::SetT{t});
        settings.visible = true;
    }
    note_landmark(landmarks, "rail_t");
    if (settings != app.scene().rail.settings()) app.submit_in_gesture(command::SetRail{settings});
    if (app.scene().rail.is_cut() &&
        ButtonRow(1)(
            app.scene().rail.has_railway() ? "Mend the railway and the train" : "Bring the rail back",
            nullptr, true))
        app.submit(command::RestoreRail{});
}

}  // namespace

void toolbar(Controls& app, Landmarks& landmarks) {
    UiState& ui_state = app.ui_state();
    const glm::vec2 window = from_im(ImGui::GetIO().DisplaySize);
    const bool compact = is_compact();
    const std::size_t columns =
        compact ? kToolbar.size() / static_cast<std::size_t>(compact_toolbar_rows()) : 1;
    const float padding = em(compact ? 0.2F : 0.35F);
    const glm::vec2 size =
        compact ? glm::vec2((window.x - 2.0F * padding) / static_cast<float>(columns), em(2.95F))
                : glm::vec2(em(3.7F), std::min(em(3.0F), (window.y - em(4.0F)) / kToolbar.size()));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, im(glm::vec2(padding)));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0.0F, em(0.1F)));
    ImGui::SetNextWindowPos(
        im(compact ? glm::vec2(0.0F, window.y - bottom_bar_height()) : glm::vec2(em(0.6F))));
    ImGui::Begin("Toolbar", nullptr, kFixedWindow | ImGuiWindowFlags_NoScrollbar);
    for (std::size_t k = 0; k < kToolbar.size(); ++k) {
        if (k % columns != 0) ImGui::SameLine();
        if (k == kToolCount && !compact) ImGui::Separator();
        if (k < kToolCount) {
            if (toolbar_button(k, size, ui_state.tool == static_cast<Tool>(k)))
                app.select_tool(static_cast<Tool>(k));
        } else if (const auto drawer = static_cast<Drawer>(k - kToolCount + 1);
                   toolbar_button(k, size, ui_state.drawer == drawer)) {
            ui_state.drawer = ui_state.drawer == drawer ? Drawer::None : drawer;
        }
        note_landmark(landmarks, lower_case(kToolbar[k].label).c_str());
    }
    ImGui::End();
    ImGui::PopStyleVar(2);
}

void top_bar(Controls& app, Landmarks& landmarks) {
    const float margin = em(is_compact() ? 0.3F : 0.6F);
    const float width = std::min(em(26.0F), ImGui::GetIO().DisplaySize.x - 2.0F * margin);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, im(glm::vec2(margin)));
    ImGui::SetNextWindowPos({ImGui::GetIO().DisplaySize.x - margin, margin}, ImGuiCond_Always, {1.0F, 0.0F});
    ImGui::SetNextWindowSizeConstraints({width, 0.0F}, {width, em(10.0F)});
    ImGui::Begin("Top bar", nullptr, kFixedWindow | ImGuiWindowFlags_NoScrollbar);
    history_buttons(app, landmarks);
    ImGui::Dummy({is_compact() ? 0.0F : margin, 0.0F});
    ImGui::SameLine();
    rail_buttons(app, landmarks);
    ImGui::End();
    ImGui::PopStyleVar();
}

}  // namespace kerf
