// The options of the tool in hand.
#include <array>
#include "app/session/actions.hpp"
#include "app/session/play_clips.hpp"
#include "app/ui/panels.hpp"
#include "content/animation/rig.hpp"

namespace kerf {
namespace {

void dice_options(UiState& ui_state) {
    constexpr std::array kMostCounts{40, 40, 40, 20};
    choice("Into", ui_state.dicing);
    const int most = kMostCounts[static_cast<std::size_t>(ui_state.dicing)];
    ui_state.dice_count = std::min(ui_state.dice_count, most);
    slider("Count", ui_state.dice_count, 2, most);
}

void depth_option(UiState& ui_state) {
    ImGui::SliderInt(label_control("Depth").c_str(), &ui_state.depth_millimetres, 0, 60,
                     ui_state.depth_millimetres == 0 ? "right through" : "%d mm",
                     ImGuiSliderFlags_AlwaysClamp);
}

void clip_list(Controls& app) {
    const Body* character = newest_character(app.scene());
    if (character == nullptr) return;
    const std::string at_rest = "(at rest)";
    std::vector<std::string> names{at_rest};
    for (const Clip& clip : character->asset->rig->clips) names.push_back(clip.name);
    std::string chosen = character->playback ? character->playback->clip().name : at_rest;
    if (choice("Clip", chosen, names))
        app.submit(command::Play{character->asset->name, chosen == at_rest ? "" : chosen});
}

}  // namespace

void tool_options(Controls& app, NameLists& names, Landmarks& landmarks) {
    constexpr std::array kHelp{
        "Drag across the figure as it moves.",
        "Click something to dice it.",
        "Hold a piece to see its face. Let go, and it is put down in the ring.",
        "",
        "Draw a line to cut along it. Stop half-way for a slit, or close a loop for a core.",
        "Press to place the cutter, and drag to size and turn it.",
        "Click something to smash it.",
        "Click to lift out a ball. Drag to dig a furrow or to hollow a half.",
        "Drag over a fruit. Go past its edge and keep holding, and it turns in a spiral.",
        "Click something to bite it.",
        "Drag from the board to sweep. Drag from a piece to lift a handful, and let go over the bowl."};
    UiState& ui_state = app.ui_state();
    if (ui_state.tool == Tool::Slice && newest_character(app.scene()) == nullptr) return;
    const Panel panel("Options", Dock::TopLeft, kOptionsWidth, {kToolbarRoom, 0.0F});
    caption(kHelp[static_cast<std::size_t>(ui_state.tool)]);
    if (ui_state.tool == Tool::Dice) dice_options(ui_state);
    if (ui_state.tool == Tool::Cutter) {
        choice("Shape", ui_state.cutter, names("cutters"));
        choice("Press", ui_state.pressing);
    }
    if (ui_state.tool == Tool::Smash) slider("Pieces", ui_state.smash_count, 2, 100);
    if (ui_state.tool == Tool::Scoop) slider("Size, mm", ui_state.scoop_millimetres, 10, 100);
    if (ui_state.tool == Tool::Bite) slider("Size, mm", ui_state.bite_millimetres, 15, 100);
    if (ui_state.tool == Tool::Knife || ui_state.tool == Tool::Cutter) {
        depth_option(ui_state);
        note_landmark(landmarks, "depth");
    }
    if (ui_state.tool == Tool::Gather || ui_state.tool == Tool::Peel) {
        if (ButtonRow(1)("Clear the scraps",
                         "Peel, rind, stones and crumbs go, unless they are in a bowl (Delete)"))
            clear_waste(app);
        note_landmark(landmarks, "clear_waste");
    }
    clip_list(app);
}

}  // namespace kerf
