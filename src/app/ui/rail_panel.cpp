// The panel of the rail: its mesh, its speed, and baking it.
#include "app/session/save_actions.hpp"
#include "app/ui/panels.hpp"
#include "content/props/railway.hpp"
#include "library/bend/bend_plan.hpp"

namespace kerf {
namespace {

void choose_mesh(AppController& app, RailSettings& settings) {
    const std::vector<std::string> props{kTrainName, kLongTrainName, "rail", "sleeper", "post"};
    std::vector<std::string> models = available_models(app);
    models.insert(models.begin(), props.begin(), props.end());
    RailSettings other = settings;
    if (!settings.profile.empty()) other.model = "(swept)";
    if (!choice("Mesh", other.model, models)) return;
    // A fruit is longest along y.
    const bool is_fruit =
        std::ranges::count(props, other.model) == 0 && other.model != app.ui_state().last_opened_model;
    other.forward = is_fruit ? Axis::PlusY : Axis::PlusZ;
    other.up = is_fruit ? Axis::PlusZ : Axis::PlusY;
    other.railway = !wagon_loads(other.model).empty();
    other.profile.clear();
    const bool is_spaced = other.model == "sleeper" || other.model == "post";
    if (is_spaced || other.railway || settings.copies != Copies::Bent) {
        other.fit = is_spaced ? Fit::Tile : Fit::None;
        other.spacing = is_spaced ? 0.03 : 0.0;
        other.copies = is_spaced || other.railway ? Copies::Rigid : Copies::Bent;
        if (other.model == "post") other.copies = Copies::Upright;
    }
    if (app.submit(command::SetRail{other})) settings = other;
}

void choose_profile(AppController& app, RailSettings& settings) {
    std::string name = "an outline...";
    if (!choice("Sweep", name, app.names()("profiles"))) return;
    RailSettings other{.model = "cube", .offset = settings.offset, .scale = settings.scale};
    app.try_or_notify(
        [&] { other.profile = read_profile(app.session().assets().resolve("profiles", name)); });
    if (!other.profile.empty() && app.submit(command::SetRail{other})) settings = other;
}

void end_piece(AppController& app, const char* label, std::string& name) {
    std::vector<std::string> models = available_models(app);
    models.insert(models.begin(), {"none", "buffer", "post"});
    if (std::string shown = name.empty() ? "none" : name; choice(label, shown, models))
        name = shown == "none" ? "" : shown;
}

void fit_controls(AppController& app, RailSettings& settings) {
    // What is stretched cannot be rigid, so the choice that was made last wins.
    if (choice("Fit", settings.fit) && settings.fit == Fit::Stretch) settings.copies = Copies::Bent;
    if (choice("Copies", settings.copies) && settings.copies != Copies::Bent && settings.fit == Fit::Stretch)
        settings.fit = Fit::Tile;
    if (settings.fit == Fit::None && settings.start.empty() && settings.end.empty()) return;
    if (settings.fit == Fit::Tile) {
        slider("Spacing", settings.spacing, -0.1, 0.3, "%.3f m");
        tip("Below zero, the tiles overlap");
        ImGui::SliderInt(label_control("Count").c_str(), &settings.count, 0, 200,
                         settings.count == 0 ? "by spacing" : "%d", ImGuiSliderFlags_AlwaysClamp);
    }
    end_piece(app, "Start", settings.start);
    end_piece(app, "End", settings.end);
}

void gate_controls(RailSettings& settings) {
    choice("Gate", settings.gate);
    tip("It cuts what the wagons carry through it");
    if (settings.gate == Gate::None) return;
    slider("Gate at", settings.gate_t, 0.0, 1.0);
    if (settings.gate != Gate::Blade) slider("Slices", settings.gate_pitch, 0.006, 0.05, "%.3f m");
}

void mesh_controls(AppController& app, RailSettings& settings) {
    choose_mesh(app, settings);
    choose_profile(app, settings);
    slider("Sideways", settings.offset.x, -0.3, 0.3, "%.3f m");
    slider("Vertical", settings.offset.y, -0.3, 0.3, "%.3f m");
    slider("Scale", settings.scale, 0.2, 4.0);
    if (!settings.profile.empty()) return;
    const RailSettings before = settings;
    choice("Forward", settings.forward);
    choice("Up", settings.up);
    // Choosing the other's axis swaps the two.
    if (parallel(settings.forward, settings.up)) {
        const bool forward_changed = settings.forward != before.forward;
        (forward_changed ? settings.up : settings.forward) = forward_changed ? before.forward : before.up;
    }
    fit_controls(app, settings);
    if (!wagon_loads(settings.model).empty()) gate_controls(settings);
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
