// The panel of the rail: its mesh, its speed, and baking it.
#include "app/session/save_actions.hpp"
#include "app/ui/panels.hpp"
#include "content/props/railway.hpp"
#include "library/bend/bend_plan.hpp"

namespace kerf {
namespace {

void mesh_controls(AppController& app, RailSettings& settings) {
    std::vector<std::string> models = available_models(app);
    models.insert(models.begin(), {kTrainName, "rail"});
    if (RailSettings other = settings; choice("Mesh", other.model, models)) {
        // A fruit is longest along y.
        const bool is_fruit = other.model != "rail" && other.model != kTrainName &&
                              other.model != app.ui_state().last_opened_model;
        other.forward = is_fruit ? Axis::PlusY : Axis::PlusZ;
        other.up = is_fruit ? Axis::PlusZ : Axis::PlusY;
        other.railway = other.model == kTrainName;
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

void bake_controls(AppController& app, Landmarks& landmarks) {
    UiState& ui_state = app.ui_state();
    if (double millimetres = 1000.0 * ui_state.bake_tolerance;
        log_slider("Tolerance", millimetres, 0.01, 10.0, "%.2f mm"))
        ui_state.bake_tolerance = millimetres / 1000.0;
    tip("How far the baked mesh may stray from the true curve");
    text_field("Bake to", "rail.obj", ui_state.bake_file);
    caption(app.bake_preview().text_for(app.scene().rail, ui_state.bake_tolerance));
    if (ButtonRow(1)("Bake##start", "Write the bent mesh with its materials")) export_rail(app);
    note_landmark(landmarks, "bake");
}

}  // namespace

void rail_panel(AppController& app, Landmarks& landmarks) {
    const Panel panel("Rail", Dock::TopRight, 15.0F,
                      {0.0F, kTopBarRoom + (app.scene().rail.is_cut() ? 1.9F : 0.0F)});
    RailSettings settings = app.scene().rail.settings();
    ButtonRow row(2);
    if (row("Show", nullptr, settings.visible)) settings.visible ^= true;
    if (row("Railway", "Lay sleepers and rails along the track", settings.railway)) settings.railway ^= true;
    slider("Speed", settings.speed, -1.5, 1.5, "%.2f m/s");
    mesh_controls(app, settings);
    if (settings != app.scene().rail.settings()) app.submit_in_gesture(command::SetRail{settings});
    ImGui::Separator();
    bake_controls(app, landmarks);
}

}  // namespace kerf
