#include "app/window/frame_composer.hpp"

#include "app/session/host.hpp"
#include "app/ui/draw_overlay.hpp"
#include "app/ui/draw_sketch.hpp"

namespace kerf {

FrameComposer::FrameComposer(const Window& window, const Assets& assets, bool high_quality)
    : window_(&window), data_(assets.data()), renderer_(assets.data() / "shaders", high_quality) {
    fit_gui(false, false);
}

// Type grows with the window, so that panels take the same fraction of a laptop, a 4K screen and a projector.
void FrameComposer::fit_gui(bool large_type, bool is_teaching) {
    const glm::vec2 size = window_->size();
    const float by_area = std::sqrt(size.x * size.y / (1280.0F * 720.0F));
    const bool compact = is_on_phone();
    const float natural = compact || (kIsWeb && is_teaching)
                              ? 1.0F
                              : std::clamp(std::min({by_area, size.x / 760.0F, size.y / 720.0F}), 0.7F, 4.0F);
    const float scale = std::round(natural * (large_type ? 1.25F : 1.0F) * 16.0F) / 16.0F;
    const float density = static_cast<float>(window_->pixels().y) / size.y;
    if (gui_ && gui_->suits(scale, density, compact)) return;
    gui_.reset();
    gui_.emplace(window_->handle(), data_, scale, density, compact);
}

void FrameComposer::draw_panels(AppController& app, const Page& page, double frame_ms) {
    const UiState& ui_state = app.ui_state();
    if (app.session().is_teaching()) {
        // A page shows these as HTML.
        if constexpr (!kIsWeb) lesson_panels(app, page, landmarks_);
        return;
    }
    if (ui_state.show_timings) timings_panel(app.session(), {frame_ms, renderer_.upload_ms()});
    if (app.session().game() != nullptr) return game_panels(app, app.best_scores(), landmarks_);
    toolbar(app, landmarks_);
    top_bar(app, landmarks_);
    if (ui_state.drawer != Drawer::None) {
        drawer_panel(app, board_pictures_, landmarks_);
    } else if (ui_state.tool == Tool::Track) {
        const Panel panel("Options", Dock::TopLeft, kOptionsWidth, {kToolbarRoom, 0.0F});
        track_options(app, landmarks_);
    } else {
        tool_options(app, app.names(), landmarks_);
    }
    offer_panel(app, board_pictures_, landmarks_);
    if (ui_state.show_rail_panel) rail_panel(app, landmarks_);
    scraps_panel(app, landmarks_);
}

void FrameComposer::draw(AppController& app, double alpha, double frame_ms) {
    fit_gui(app.settings().large_type, app.session().is_teaching());
    const Page page = app.page(alpha);
    const bool is_saved = window_->is_hidden() || app.is_screenshot_due();
    renderer_.draw(page.draw_list, window_->pixels(), is_saved ? Destination::Picture : Destination::Window);

    gui_->begin_frame();
    const glm::vec2 size = window_->size();
    const auto place = [&](const glm::dvec3& point) -> std::optional<glm::vec2> {
        const std::optional<ViewPoint> seen = page.draw_list.camera.project(point);
        return seen ? std::optional(to_window(*seen, size)) : std::nullopt;
    };
    draw_overlay(page.overlay,
                 *(app.edits_knots() ? ImGui::GetForegroundDrawList() : ImGui::GetBackgroundDrawList()),
                 place);
    const auto [top_left, bottom_right] = room_beside_options(app.ui_state().show_rail_panel);
    app.ui_state().free_view = {to_view({top_left.x, bottom_right.y}, size),
                                to_view({bottom_right.x, top_left.y}, size)};
    const Game* game = app.session().game();
    trail_.draw(game == nullptr || game->toss() == nullptr);
    draw_sketch(app.scene().sketch);
    landmarks_["first_knot"] =
        place(app.scene().rail.track().knots.front().position).value_or(glm::vec2(0.0F));
    if (game != nullptr && !app.lesson().open()) game_overlay(app.scene(), *game, app.best_scores());
    if (app.ui_state().panels) draw_panels(app, page, frame_ms);
    if (!kIsWeb || !app.session().is_teaching()) status_overlay(app);
    job_panels(app, app.loads(), app.writes(), landmarks_);
    save_failure_panel(app, landmarks_);
    file_dialogs(app, landmarks_);
    ImGuiBackend::end_frame();
}

void FrameComposer::draw_still(AppController& app) {
    // Panels take a few frames to find their size.
    for (int frame = 0; frame < 3 || !renderer_.settled(); ++frame) draw(app, 1.0, 0.0);
}

}  // namespace kerf
