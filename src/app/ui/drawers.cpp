// The panels that open from the toolbar.
#include <fmt/format.h>
#include "app/session/actions.hpp"
#include "app/session/course_actions.hpp"
#include "app/session/open_actions.hpp"
#include "app/session/save_actions.hpp"
#include "app/ui/panels.hpp"
#include "content/props/gingerbread.hpp"

namespace kerf {
namespace {

void own_model(AppController& app) {
    UiState& ui_state = app.ui_state();
    caption("Drop a model on the window, or use Open in File.");
    if (ui_state.last_opened_model.empty()) return;
    const auto filled = app.scene().filled_models.find(ui_state.last_opened_model);
    std::string inside = filled == app.scene().filled_models.end() ? "its own" : filled->second.interior;
    if (inside.starts_with('#')) inside = "one colour";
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

void add_drawer(AppController& app) {
    heading("Add");
    ButtonRow row(2);
    for (const std::string& name : available_models(app)) {
        if (row(title_of(name))) add_model(app, name);
    }
    ImGui::Separator();
    own_model(app);
}

void play_drawer(AppController& app, Landmarks& landmarks) {
    heading("Play");
    mode_buttons(app, app.best_scores(), landmarks);
}

void learn_drawer(AppController& app) {
    heading("Learn");
    ButtonRow row(1);
    if (row(app.progress().place().chapter.empty() ? "Take the course (C)" : "Go on with the course (C)",
            "From one triangle to a slicer of your own"))
        resume_course(app);
    if (row("Explain my last cut (E)", "Step through the cut that you just made")) explain_last_cut(app);
    if (row("Break it (B)", "See how the usual shortcuts fail on your cut"))
        toggle_lesson(app, Topic::Shortcuts);
    if (row("How the rail is bent (N)")) toggle_lesson(app, Topic::Bend);
    if (row("Run my slicer", "Have a program that you wrote make the cut")) toggle_lesson(app, Topic::Slicer);
}

void file_drawer(AppController& app, Landmarks& landmarks) {
    heading("File");
    ButtonRow board(3);
    if (board("Open", "A board, a model, a track or a recording (Ctrl+O)"))
        choose_file(app, FilePurpose::Open);
    note_landmark(landmarks, "open");
    if (board("Save", "Save the board (Ctrl+S)")) save_board(app);
    if (board("Save as", "Save the board under another name (Ctrl+Shift+S)"))
        choose_file(app, FilePurpose::SaveBoard);
    note_landmark(landmarks, "save_as");
    ButtonRow row(2);
    if (row("Export OBJ", "A file for each piece, with textures (Ctrl+E)")) export_pieces(app);
    if (row("Export GLB", "The board as you see it, in one file, with all materials and clips"))
        export_pieces_as_glb(app);
    std::optional<Capture>& capture = app.ui_state().wanted_capture;
    if (row("Picture", "Save a finished picture, without the panels (P)")) capture = Capture::Picture;
    if (row("4K picture", "The same, much larger (Shift+P)")) capture = Capture::LargePicture;
    if (row("Video", "Save the last seconds, with the cut in slow motion (V)")) capture = Capture::Video;
    if (row("Recording", kIsWeb ? "Save all that you did, to play it again"
                                : "Save all that you did, for kerf replay (Ctrl+R)"))
        save_recording(app);
    note_landmark(landmarks, "save_recording");
    std::string scene = "open...";
    if (choice("Scene", scene, app.names()("scenes"))) open_scene(app, scene);
    note_landmark(landmarks, "scene");
}

void view_drawer(Controls& app) {
    heading("View");
    ButtonRow row(2);
    if (row("Focus (F)", "Look closely at the piece in the middle. The key takes the one under the pointer"))
        focus_camera(app, std::nullopt);
    if (row("First view", "Put the camera back (Home)")) reset_camera(app);
    if (row("Pause (Space)", nullptr, app.session().time().paused)) toggle_pause(app);
    if (row("Slow (S)", "Slow motion", app.session().time().slow)) toggle_slow_motion(app);
    if (row("Wires (W)", "Show the triangles", app.session().wireframe())) toggle_wireframe(app);
    if (row("Timings (F3)", nullptr, app.ui_state().show_timings)) app.ui_state().show_timings ^= true;
    if (row("Mute (M)", nullptr, app.settings().muted)) toggle_setting(app, &Settings::muted);
    if (row("Large type (L)", "For a projector", app.settings().large_type))
        toggle_setting(app, &Settings::large_type);
    caption(app.ui_state().uses_touch
                ? "Two fingers orbit and zoom, and three pan."
                : "Right-drag orbits, middle-drag pans, and the wheel zooms. H hides the panels.");
}

}  // namespace

std::vector<std::string> available_models(AppController& app) {
    std::vector<std::string> names = app.names()("fruit");
    names.emplace_back(kGingerbreadName);
    if (!app.ui_state().last_opened_model.empty()) names.push_back(app.ui_state().last_opened_model);
    return names;
}

void drawer_panel(AppController& app, BoardPictures& pictures, Landmarks& landmarks) {
    const Panel panel("Drawer", Dock::TopLeft, 17.0F, {kToolbarRoom, 0.0F});
    switch (app.ui_state().drawer) {
        case Drawer::None: break;
        case Drawer::Add: add_drawer(app); break;
        case Drawer::Play: play_drawer(app, landmarks); break;
        case Drawer::Learn: learn_drawer(app); break;
        case Drawer::File:
            file_drawer(app, landmarks);
            earlier_boards(app, pictures, landmarks);
            break;
        case Drawer::View: view_drawer(app); break;
    }
}

}  // namespace kerf
