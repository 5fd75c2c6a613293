#include "app/session/app_controller.hpp"

#include <algorithm>
#include <utility>
#include "app/tools/landing_mark.hpp"
#include "app/tools/track_marks.hpp"

namespace kerf {

AppController::AppController(const Assets& assets) : session_(assets) {}

bool AppController::submit(const Command& command) {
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
    if (scene().too_thin > too_thin) notify("That cut is too thin for float32, so the piece stays whole.");
    return done;
}

void AppController::begin_gesture() {
    if (!session_.is_grouping()) submit(command::Group{true});
}

void AppController::end_gesture() {
    if (session_.is_grouping()) submit(command::Group{false});
}

void AppController::load_settings() {
    // Following a hint saves the settings, which must not replace a file that could not be read.
    constexpr int kAllHints = 1000;
    if (!try_or_notify([&] { settings_ = read_settings(session_.assets().user()); }))
        settings_.hints_done = kAllHints;
    try_or_notify([&] { best_scores_.load(session_.assets().user()); });
    try_or_notify([&] { progress_.load(session_.assets().user()); });
}

void AppController::change_settings(const Settings& settings) {
    if (const Settings before = std::exchange(settings_, settings); before != settings)
        try_or_notify([&] { save_settings(session_.assets().user(), before, settings); });
}

// Other windows add boards too, so the list is read again while it is in use.
const std::vector<KeptBoard>& AppController::earlier_boards() {
    constexpr double kSecondsBetweenListings = 0.5;
    if (since_listing_ && since_listing_->seconds() < kSecondsBetweenListings) return earlier_boards_;
    try_or_notify([&] { earlier_boards_ = KeptBoards(session_.assets().user()).list(); });
    std::erase_if(earlier_boards_, [&](const KeptBoard& kept) {
        return kept.involvement != Involvement::Edited || kept.id == scene().document->id;
    });
    since_listing_.emplace();
    return earlier_boards_;
}

void AppController::select_tool(Tool tool) {
    ui_state_.tool = tool;
    ui_state_.drawer = Drawer::None;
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

void AppController::end_load(void (JobQueue::*end)()) {
    if (loads_are_required_) {
        (loads_.*end)();
    } else {
        try_or_notify([&] { (loads_.*end)(); });
    }
    loads_are_required_ = loads_are_required_ && loads_.busy();
}

void AppController::update(double seconds) {
    notifications_.update(seconds);
    try_or_notify([&] { best_scores_.follow(scene()); });
    own_slicer_.update(lesson().view().topic == Topic::Slicer ? lesson().traced() : nullptr);
    end_load(&JobQueue::update);
    try_or_notify([&] { writes_.update(); });
    autosave_.advance(seconds);
}

void AppController::finish_loads() {
    while (loads_.busy()) end_load(&JobQueue::finish_one);
}

std::optional<std::string> AppController::finish_writes() {
    std::optional<std::string> failure;
    while (writes_.busy()) {
        if (!try_or_notify([&] { writes_.finish_one(); })) failure = notifications().back().text;
    }
    return failure;
}

Page AppController::page(double alpha) {
    if (lesson().view().topic == Topic::Slicer && own_slicer_.result_cut() != nullptr)
        return slicer_page(*own_slicer_.result_cut(), own_slicer_.result(), scene().camera);
    Page page = session_.page(alpha);
    if (lesson().open()) return page;
    add_landing_mark(scene(), page);
    if (scene().rail.settings().visible) add_track_marks(scene(), ui_state_, editor_, page);
    return page;
}

}  // namespace kerf
