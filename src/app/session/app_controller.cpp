#include "app/session/app_controller.hpp"

#include <algorithm>
#include <utility>
#include "app/tools/landing_mark.hpp"
#include "app/tools/track_marks.hpp"

namespace kerf {

void AppController::load_settings() {
    read_settings();
    try_or_notify([&] { best_scores_.load(session().assets().user()); });
    try_or_notify([&] { progress_.load(session().assets().user()); });
}

// Other windows add boards too, so the list is read again while it is in use.
const std::vector<KeptBoard>& AppController::earlier_boards() {
    constexpr double kSecondsBetweenListings = 0.5;
    if (since_listing_ && since_listing_->seconds() < kSecondsBetweenListings) return earlier_boards_;
    try_or_notify([&] { earlier_boards_ = KeptBoards(session().assets().user()).list(); });
    std::erase_if(earlier_boards_, [&](const KeptBoard& kept) {
        return kept.involvement != Involvement::Edited || kept.id == scene().document->id;
    });
    since_listing_.emplace();
    return earlier_boards_;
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
    age_notifications(seconds);
    try_or_notify([&] { best_scores_.follow(session().game()); });
    if (session().shows_own_slicer()) {
        own_slicer_.update(lesson().traced(), session().assets());
    } else {
        own_slicer_.rest();
    }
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
    Page page = session().page(alpha);
    if (lesson().open()) return page;
    add_landing_mark(scene(), page);
    if (scene().rail.settings().visible) add_track_marks(scene(), ui_state(), editor(), page);
    return page;
}

}  // namespace kerf
