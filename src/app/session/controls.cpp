#include "app/session/controls.hpp"

#include <algorithm>
#include <utility>

namespace kerf {

bool Controls::submit(const Command& command) {
    const int too_thin = scene().too_thin;
    const bool done = try_or_notify([&] {
        try {
            session_.apply(command);
        } catch (const TooManyPieces& error) {
            ui_state_.offered_scraps.reset();
            if (error.scraps() > 0) ui_state_.offered_scraps = {error.scraps(), scene().bodies.all().size()};
            throw;
        }
    });
    // Whoever goes on cutting on this board no longer wants to be asked about an earlier one.
    if (scene().is_edited && scene().cuts > 1) ui_state_.offered_board.reset();
    if (scene().too_thin > too_thin) notify("That cut is too thin for float32, so the piece stays whole.");
    return done;
}

void Controls::begin_gesture() {
    if (!session_.is_grouping()) submit(command::Group{true});
}

void Controls::end_gesture() {
    if (session_.is_grouping()) submit(command::Group{false});
}

void Controls::read_settings() {
    // Following a hint saves the settings, which must not replace a file that could not be read.
    constexpr int kAllHints = 1000;
    if (!try_or_notify([&] { settings_ = kerf::read_settings(session_.assets().user()); }))
        settings_.hints_done = kAllHints;
}

void Controls::change_settings(const Settings& settings) {
    if (const Settings before = std::exchange(settings_, settings); before != settings)
        try_or_notify([&] { save_settings(session_.assets().user(), before, settings); });
}

void Controls::select_tool(Tool tool) {
    ui_state_.tool = tool;
    ui_state_.drawer = Drawer::None;
    if (tool != Tool::Track) return;
    RailSettings settings = scene().rail.settings();
    if (!std::exchange(settings.visible, true)) submit(command::SetRail{settings});
    frame_track();
}

void Controls::frame_track() {
    constexpr int kMostRounds = 200;
    const BoxOf<glm::dvec2>& room = ui_state_.free_view;
    Camera camera = scene().camera;
    for (int round = 0; round < kMostRounds; ++round) {
        BoxOf<glm::dvec2> seen;
        bool is_behind = false;
        for (const Knot& knot : scene().rail.track().knots) {
            const std::optional<ViewPoint> point = camera.project(knot.position);
            is_behind = is_behind || !point;
            seen.add(point.value_or(room.centre()));
        }
        if (!is_behind && room.contains(seen)) break;
        camera.pitch = std::max(camera.pitch, 30.0);
        camera = camera.panned(glm::clamp(room.centre() - seen.centre(), -0.5, 0.5) / 2.0).zoomed(-0.25);
    }
    if (camera != scene().camera) submit(command::Look{camera});
}

}  // namespace kerf
