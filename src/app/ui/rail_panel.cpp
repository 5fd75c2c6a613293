// The right panel: the slider t, the rail's mesh and its track.
#include <fmt/format.h>

#include "app/session/open_actions.hpp"
#include "app/session/save_actions.hpp"
#include "app/ui/panels.hpp"
#include "app/ui/widgets.hpp"
#include "library/bend/axis.hpp"

namespace kerf {
namespace {

void drive(AppController& app, RailSettings& settings, Landmarks& landmarks) {
    const Rail& rail = app.scene().rail;
    double t = rail.t();
    if (slider("t", t, 0.0, 1.0, "%.3f")) {
        app.submit_in_gesture(command::SetT{t});
        settings.visible = true;
    }
    note_landmark(landmarks, "rail_t");
    ButtonRow row(2);
    if (row("Play", "Run round the track", settings.playing)) settings.playing ^= true;
    if (row("Show", nullptr, settings.visible)) settings.visible ^= true;
    if (settings.playing) slider("Speed", settings.speed, -1.5, 1.5, "%.2f m/s");
    if (rail.is_cut() && ButtonRow(1)("Bring the rail back", nullptr, true))
        app.submit(command::RestoreRail{});
}

void mesh_controls(AppController& app, RailSettings& settings) {
    std::vector<std::string> models = available_models(app);
    models.insert(models.begin(), "rail");
    if (RailSettings other = settings; choice("Mesh", other.model, models)) {
        // A fruit is longest along y.
        const bool is_fruit = other.model != "rail" && other.model != app.ui_state().last_opened_model;
        other.forward = is_fruit ? Axis::PlusY : Axis::PlusZ;
        other.up = is_fruit ? Axis::PlusZ : Axis::PlusY;
        if (app.submit(command::SetRail{other})) settings = other;
    }
    slider("Sideways", settings.offset.x, -0.3, 0.3, "%.3f m");
    slider("Vertical", settings.offset.y, -0.3, 0.3, "%.3f m");
    slider("Scale", settings.scale, 0.2, 4.0);
    const RailSettings before = settings;
    choice("Forward", settings.forward);
    choice("Up", settings.up);
    // Choosing the other's axis swaps the two.
    if (parallel(settings.forward, settings.up)) {
        const bool forward_changed = settings.forward != before.forward;
        (forward_changed ? settings.up : settings.forward) = forward_changed ? before.forward : before.up;
    }
    choice("Fit", settings.fit);
    if (settings.fit == Fit::Tile) slider("Spacing", settings.spacing, 0.0, 0.5, "%.3f m");
}

void bake_controls(AppController& app) {
    UiState& ui_state = app.ui_state();
    if (double millimetres = 1000.0 * ui_state.bake_tolerance;
        log_slider("Tolerance", millimetres, 0.01, 10.0, "%.2f mm"))
        ui_state.bake_tolerance = millimetres / 1000.0;
    tip("How far the baked mesh may stray from the true curve");
    text_field("Bake to", "rail.obj", ui_state.bake_file);
    caption(app.bake_preview().text_for(app.scene().rail, ui_state.bake_tolerance));
    if (ButtonRow(1)("Bake##start", "Write the bent mesh with its materials")) export_rail(app);
}

void knot_controls(AppController& app, ScaledTrack& track) {
    TrackEditor& editor = app.editor();
    caption(fmt::format("Knot {} of {}", editor.selected() + 1, track.knots.size()));
    Knot& knot = track.knots[editor.selected()];
    drag("Place", {&knot.position.x, 3}, 0.002, "%.2f");
    slider("Roll", knot.roll, -180.0, 180.0, "%.0f°");
    log_slider("Size", track.scales[editor.selected()], 0.1, 10.0, "×%.2f");
    tip("Scales the mesh's cross-section at this knot");
    if (Handles handles = editor.handles(); choice("Handles", handles))
        app.try_or_notify([&] { editor.set_handles(handles); });
    ButtonRow row(3);
    if (row("Add", "A knot after this one (Insert)")) app.try_or_notify([&] { editor.add_knot(); });
    if (row("Delete", "Delete", false, track.knots.size() > 2))
        app.try_or_notify([&] { editor.delete_knot(); });
    if (row("Snap", "Snap to the grid. Holding Ctrl does the opposite", app.ui_state().snap))
        app.ui_state().snap ^= true;
}

void track_controls(AppController& app, Landmarks& landmarks) {
    UiState& ui_state = app.ui_state();
    std::string preset = "choose...";
    if (choice("Preset", preset, app.names()("tracks"))) open_track(app, preset);
    const ScaledTrack before = app.scene().rail.track();
    ScaledTrack track = before;
    choice("Frames", track.frames);
    ButtonRow modes(2);
    if (modes("Closed", "Join the ends into a loop", track.closed)) track.closed ^= true;
    if (modes("Edit knots", "4", ui_state.tool == Tool::Track))
        app.select_tool(ui_state.tool == Tool::Track ? Tool::Slice : Tool::Track);
    if (ui_state.tool == Tool::Track) knot_controls(app, track);
    if (track != before) app.submit_in_gesture(command::SetTrack{track});
    ButtonRow marks(3);
    if (marks("Curve", "Show the curve", ui_state.show_curve)) ui_state.show_curve ^= true;
    if (marks("Handles", "Show all handles", ui_state.show_handles)) ui_state.show_handles ^= true;
    if (marks("Frames", "Show up and side", ui_state.show_frames)) ui_state.show_frames ^= true;
    text_field("File", "track.json", ui_state.track_file);
    ButtonRow files(3);
    if (files("Save", "Save the track to this file (Ctrl+S while editing knots)")) save_track(app);
    note_landmark(landmarks, "save_track");
    if (files("Save as")) choose_file(app, FilePurpose::SaveTrack);
    if (files("Load", "Load the track from this file")) open_track(app, ui_state.track_file);
    note_landmark(landmarks, "load_track");
}

}  // namespace

void rail_panel(AppController& app, Landmarks& landmarks) {
    const Panel panel("Rail", Dock::TopRight, 15.0F);
    heading("Rail");
    RailSettings settings = app.scene().rail.settings();
    drive(app, settings, landmarks);
    if (section("Mesh")) mesh_controls(app, settings);
    if (settings != app.scene().rail.settings()) app.submit_in_gesture(command::SetRail{settings});
    if (section("Track", false, app.ui_state().tool == Tool::Track)) track_controls(app, landmarks);
    if (section("Bake")) bake_controls(app);
}

}  // namespace kerf
