#include "app/session/app_controller.hpp"

#include "app/session/play_clips.hpp"
#include "lesson/bend/track_overlay.hpp"
#include "simulation/scene/placement.hpp"
#include "support/unicode.hpp"

namespace kerf {

AppController::AppController(const Assets& assets) : session_(assets) {}

bool AppController::submit(const Command& command) {
    const int too_thin = scene().too_thin;
    const bool done = try_or_notify([&] { session_.apply(command); });
    if (scene().too_thin > too_thin) notify("That cut is too thin for float32, so the piece stays whole.");
    return done;
}

void AppController::submit_after_loading(const std::string& model, Command command, bool required,
                                         std::optional<command::Play> play) {
    // A file may have been changed since it was last opened, so only built-in models are reused.
    if (session_.models().loaded().contains(model) && !fs::path(model).has_extension()) {
        if (submit(command)) start_clip(*session_.models().get(model), command, play);
    } else {
        loader_.enqueue({model, std::move(command), required, std::move(play)});
    }
}

void AppController::load_settings() {
    try_or_notify([&] { settings_ = read_settings(session_.assets().user()); });
}

void AppController::change_settings(const Settings& settings) {
    if (std::exchange(settings_, settings) != settings)
        try_or_notify([&] { save_settings(session_.assets().user(), settings); });
}

void AppController::select_tool(Tool tool) {
    ui_state_.tool = tool;
    if (tool != Tool::Track) return;
    RailSettings settings = scene().rail.settings();
    if (!std::exchange(settings.visible, true)) submit(command::SetRail{settings});
    // The camera backs away until the whole track shows, or some knots could not be reached.
    const Box bounds = bounds_of(*scene().rail.path());
    Camera camera = scene().camera;
    camera.pitch = std::max(camera.pitch, 30.0);
    camera = camera.framing(bounds.centre(), static_cast<double>(max_component(bounds.size())) / 2.0, 0.8);
    if (camera.distance > 1.05 * scene().camera.distance) submit(command::Look{camera});
}

// A model that fell on a full board would tumble out of sight, so it is put in front and the camera turns to
// it.
void AppController::spawn_in_view(const ModelAssetPtr& asset) {
    const std::optional<glm::dvec2> place = place_off_board(asset, scene().bodies.all());
    session_.apply(command::Spawn{asset->name, {place}});
    if (!place) return;
    const BoxOf<glm::dvec3> extent = scene().bodies.all().back().world_bounds();
    session_.apply(
        command::Look{scene().camera.framing(extent.centre(), glm::length(extent.size()) / 2.0, 0.6)});
}

// A character arrives moving.
void AppController::start_clip(const ModelAsset& asset, const Command& arrival,
                               const std::optional<command::Play>& chosen) {
    const bool has_arrived =
        std::holds_alternative<command::Spawn>(arrival) || std::holds_alternative<command::Show>(arrival);
    if (chosen || (has_arrived && asset.rig)) session_.apply(chosen ? *chosen : first_play_for(asset));
}

void AppController::finish_load(const LoadRequest& request) {
    const Command& command = request.command;
    const ModelAssetPtr asset = loader_.take();
    session_.models().put(asset);
    const bool is_own = fs::path(asset->name).has_extension();
    if (is_own && std::holds_alternative<command::Spawn>(command)) {
        spawn_in_view(asset);
    } else {
        session_.apply(command);
    }
    start_clip(*asset, command, request.play);
    if (is_own) ui_state_.last_opened_model = asset->name;
    std::string notes;
    for (const std::string& note : asset->notes) notes += (notes.empty() ? "" : "; ") + note;
    if (!notes.empty()) notify(printable(fs::path(asset->name).filename().string()) + ": " + notes);
}

void AppController::update(double seconds) {
    notifications_.update(seconds);
    if (loader_.done()) {
        const LoadRequest request = loader_.current();
        if (request.required) {
            finish_load(request);
        } else {
            try_or_notify([&] { finish_load(request); });
        }
    }
    loader_.start_next();
}

Page AppController::page(double alpha) {
    Page page = session_.page(alpha);
    if (lesson().open() || !scene().rail.settings().visible) return page;
    const Path& path = *scene().rail.path();
    const bool editing = ui_state_.tool == Tool::Track;
    if (editing || ui_state_.show_curve)
        overlay_curve(path, glm::dmat4(1.0), palette::faint(palette::kWhite, 0.7F), page.overlay);
    if (ui_state_.show_frames) overlay_frames(path, glm::dmat4(1.0), 80, true, page.overlay);
    if (editing || ui_state_.show_handles) editor_.overlay_knots(ui_state_.show_handles, page.overlay);
    return page;
}

}  // namespace kerf
