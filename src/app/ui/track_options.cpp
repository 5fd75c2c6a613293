// The options of the track editor: presets, the selected knot, and the track's file.
#include <fmt/format.h>
#include "app/session/host.hpp"
#include "app/session/open_actions.hpp"
#include "app/session/save_actions.hpp"
#include "app/ui/panels.hpp"
#include "simulation/tools/railway.hpp"

namespace kerf {
namespace {

void knot_controls(AppController& app, Track& track) {
    TrackEditor& editor = app.editor();
    caption(fmt::format("Knot {} of {}", editor.selected() + 1, track.knots.size()));
    Knot& knot = track.knots[editor.selected()];
    drag("Place", {&knot.position.x, 3}, 0.002, "%.2f");
    slider("Roll", knot.roll, -180.0, 180.0, "%.0f°");
    log_slider("Size", track.knots[editor.selected()].scale, 0.1, 10.0, "×%.2f");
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

}  // namespace

void track_options(AppController& app, Landmarks& landmarks) {
    UiState& ui_state = app.ui_state();
    caption(ui_state.draws_track ? "Draw the track on the table. End near its start to close it."
                                 : "Drag a knot, a handle or an arrow. Shift lifts, and Ctrl snaps. "
                                   "Double-click the curve for a new knot.");
    if (ButtonRow(1)("Draw a new track", nullptr, ui_state.draws_track)) ui_state.draws_track ^= true;
    note_landmark(landmarks, "draw_track");
    if (std::string preset = "choose..."; choice("Preset", preset, app.names()("tracks"))) {
        open_track(app, preset);
        app.frame_track();
    }
    const Track before = app.scene().rail.track();
    Track track = before;
    choice("Frames", track.frames);
    const bool is_banked = slider("Bank", track.bank, 0.0, 0.3, "%.2f m");
    tip("The track leans into its bends, by 45° where their radius is this");
    if (is_banked && ui_state.rides) track = rebanked(before, track.bank, obstacles_of(app.scene()));
    ButtonRow switches(2);
    if (switches("Ride", "Lift the track over what lies beneath it, as it is edited", ui_state.rides))
        ui_state.rides ^= true;
    if (switches("Closed", "Join the ends into a loop", track.closed)) track.closed ^= true;
    knot_controls(app, track);
    if (track != before) app.submit_in_gesture(command::SetTrack{track});
    ButtonRow marks(3);
    if (marks("Curve", "Show the curve", ui_state.show_curve)) ui_state.show_curve ^= true;
    if (marks("Handles", "Show all handles", ui_state.show_handles)) ui_state.show_handles ^= true;
    if (marks("Frames", "Show up and side", ui_state.show_frames)) ui_state.show_frames ^= true;
    text_field("File", "track.json", app.scene().track_document->file);
    ButtonRow files(3);
    if (files("Save", "Save the track to this file (Ctrl+S while editing knots)")) save_track(app);
    note_landmark(landmarks, "save_track");
    if (files("Save as")) choose_file(app, FilePurpose::SaveTrack);
    // A page cannot reach a file by its name, so there the user picks it.
    if (files("Load", kIsWeb ? "Choose a track's file" : "Load the track from this file") && !pick_files())
        open_track(app, app.scene().track_document->file);
    note_landmark(landmarks, "load_track");
}

}  // namespace kerf
