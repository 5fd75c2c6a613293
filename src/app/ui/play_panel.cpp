// The left panel: tools, time, lessons, fruit and settings.
#include <fmt/format.h>

#include "app/session/actions.hpp"
#include "app/session/open_actions.hpp"
#include "app/session/play_clips.hpp"
#include "app/session/save_actions.hpp"
#include "app/ui/panels.hpp"
#include "app/ui/widgets.hpp"
#include "content/props/gingerbread.hpp"

namespace kerf {
namespace {

void dice_options(UiState& ui_state) {
    constexpr std::array kMostCounts{40, 12, 40, 8};
    choice("Into", ui_state.dicing);
    const int most = kMostCounts[static_cast<std::size_t>(ui_state.dicing)];
    ui_state.dice_count = std::min(ui_state.dice_count, most);
    ImGui::SliderInt(label_control("Count").c_str(), &ui_state.dice_count, 2, most, "%d",
                     ImGuiSliderFlags_AlwaysClamp);
}

void tools(AppController& app) {
    constexpr std::array kHelp{"Drag across something to cut it (1)",
                               "Click something to cut it many times (2)",
                               "Pick a piece up, look at it, and put it down (3)",
                               "Edit the rail's track (4)",
                               "Draw any line, and the cut follows it (5)",
                               "Press out a circle, a star or a heart (6)",
                               "Click something to shatter it (7)"};
    UiState& ui_state = app.ui_state();
    ButtonRow row(4);
    for (std::size_t k = 0; k < kHelp.size(); ++k) {
        const auto tool = static_cast<Tool>(k);
        std::string label = name_of(tool);
        label[0] = static_cast<char>(std::toupper(label[0]));
        if (row(label, kHelp[k], ui_state.tool == tool)) app.select_tool(tool);
    }
    if (ui_state.tool == Tool::Dice) dice_options(ui_state);
    if (ui_state.tool == Tool::Cutter) {
        choice("Shape", ui_state.cutter, app.names()("cutters"));
        choice("Press", ui_state.pressing);
    }
    if (ui_state.tool == Tool::Smash)
        ImGui::SliderInt(label_control("Pieces").c_str(), &ui_state.smash_count, 2, 100, "%d",
                         ImGuiSliderFlags_AlwaysClamp);
}

std::string help_for(const char* verb, const std::optional<Edit>& edit, const char* key) {
    return fmt::format("{} {} ({})", verb, edit ? name_of(*edit) : "nothing", key);
}

void history_controls(AppController& app, Landmarks& landmarks) {
    const std::optional<Edit> to_undo = app.session().history().next_undo();
    const std::optional<Edit> to_redo = app.session().history().next_redo();
    ButtonRow row(3);
    if (row("Undo", help_for("Undo", to_undo, "Ctrl+Z").c_str(), false, to_undo.has_value())) undo(app);
    note_landmark(landmarks, "undo");
    if (row("Redo", help_for("Redo", to_redo, "Ctrl+Y").c_str(), false, to_redo.has_value())) redo(app);
    note_landmark(landmarks, "redo");
    if (row("Reset", "Put everything back (R)")) app.submit(command::Reset{});
    if (row("Open", "A board, a model, a track or a recording (Ctrl+O)")) choose_file(app, FilePurpose::Open);
    if (row("Save", "Save the board (Ctrl+S)")) save_board(app);
    if (row("Save as", "Save the board under another name (Ctrl+Shift+S)"))
        choose_file(app, FilePurpose::SaveBoard);
}

void time_controls(AppController& app) {
    ButtonRow row(4);
    if (row("Wires", "Show the triangles (W)", app.session().wireframe())) toggle_wireframe(app);
    if (row("Pause", "Space", app.session().time().paused)) toggle_pause(app);
    if (row("Slow", "Slow motion (S)", app.session().time().slow)) toggle_slow_motion(app);
    if (row("Toss", "Cut fruit in the air, for points (T)", app.scene().toss.has_value())) toggle_toss(app);
}

void clip_list(AppController& app) {
    const Body* character = newest_character(app.scene());
    if (character == nullptr) return;
    const std::string at_rest = "(at rest)";
    std::vector<std::string> names{at_rest};
    for (const Clip& clip : character->asset->rig->clips) names.push_back(clip.name);
    std::string chosen = character->playback ? character->playback->clip().name : at_rest;
    if (choice("Clip", chosen, names))
        app.submit(command::Play{character->asset->name, chosen == at_rest ? "" : chosen});
}

void learn(AppController& app) {
    ButtonRow wide(1);
    if (wide("Explain this cut", "Step through the cut that you just made (E)"))
        toggle_lesson(app, Topic::Cut);
    ButtonRow row(3);
    if (row("Break it", "See how the usual shortcuts fail on your cut (B)"))
        toggle_lesson(app, Topic::Shortcuts);
    if (row("Bending", "How the rail is bent (N)")) toggle_lesson(app, Topic::Bend);
    if (row("Course", "Fifteen minutes, from one triangle to the rail (C)")) step_chapter(app, 0);
}

void spawn(AppController& app) {
    ButtonRow row(2);
    for (const std::string& name : available_models(app)) {
        if (row(fs::path(name).filename().string())) add_model(app, name);
    }
}

void own_model(AppController& app) {
    UiState& ui_state = app.ui_state();
    caption("Drop a model on the window, or use Open.");
    if (ui_state.last_opened_model.empty()) return;
    std::string inside = "choose a fruit";
    if (choice("Inside", inside, app.names()("fruit")))
        app.submit(command::Fill{ui_state.last_opened_model, inside});
    glm::vec3 color = to_srgb(app.scene().model(ui_state.last_opened_model)->materials.cap.color);
    if (ImGui::ColorEdit3(label_control("Colour").c_str(), &color.r, ImGuiColorEditFlags_DisplayHex)) {
        const glm::u8vec4 bytes = to_bytes({color, 1.0F});
        app.submit_in_gesture(command::Fill{ui_state.last_opened_model,
                                            fmt::format("#{:02x}{:02x}{:02x}", bytes.r, bytes.g, bytes.b)});
    }
    caption("Or drop a picture, for a cap texture.");
}

void more(AppController& app) {
    std::string scene = "open...";
    if (choice("Scene", scene, app.names()("scenes"))) open_scene(app, scene);
    ButtonRow row(2);
    if (row("Export OBJ", "A file for each piece, with textures (Ctrl+E)")) export_pieces(app);
    if (row("Export GLB", "One file with a node for each piece, and all materials"))
        export_pieces_as_glb(app);
    if (row("Screenshot", "P")) app.ui_state().wants_screenshot = true;
    if (row("Save recording", "All that you did, for kerf replay (Ctrl+R)")) save_recording(app);
    if (row("Timings", "F3", app.ui_state().show_timings)) app.ui_state().show_timings ^= true;
    Settings settings = app.settings();
    if (row("Mute", "M", settings.muted)) settings.muted ^= true;
    if (row("Large type", "For a projector (L)", settings.large_type)) settings.large_type ^= true;

    app.change_settings(settings);
}

void show_timings(AppController& app, const FrameTimings& frame) {
    const std::vector<Body>& bodies = app.scene().bodies.all();
    const auto awake = std::ranges::count_if(bodies, [](const Body& body) { return !body.motion.asleep; });
    const Timings& timings = app.session().timings();
    ImGui::Separator();
    caption(fmt::format("{} of {} pieces, {} awake", bodies.size(), kMaxBodies, awake));
    caption(fmt::format("Last swipe {:.2f} ms", timings.swipe + frame.upload));
    caption(fmt::format("    of which upload {:.2f} ms", frame.upload));
    caption(fmt::format("Physics step {:.2f} ms", timings.step));
    caption(fmt::format("Frame {:.1f} ms", frame.frame));
}

}  // namespace

std::vector<std::string> available_models(AppController& app) {
    std::vector<std::string> names = app.names()("fruit");
    names.emplace_back(kGingerbreadName);
    if (!app.ui_state().last_opened_model.empty()) names.push_back(app.ui_state().last_opened_model);
    return names;
}

void play_panel(AppController& app, const FrameTimings& timings, Landmarks& landmarks) {
    const Panel panel("Kerf", Dock::TopLeft, 15.0F);
    heading("Kerf");
    tools(app);
    time_controls(app);
    history_controls(app, landmarks);
    clip_list(app);
    if (section("Learn", true)) learn(app);
    if (section("Add fruit")) spawn(app);
    if (section("Your own model")) own_model(app);
    if (section("Export and settings")) more(app);
    if (app.ui_state().show_timings) show_timings(app, timings);
}

}  // namespace kerf
