// Offers to clear the scraps, after a cut has been refused for lack of room.
#include <fmt/format.h>

#include "app/ui/panels.hpp"
#include "simulation/scene/scraps.hpp"

namespace kerf {
namespace {

// Dear ImGui would wrap a line at a decimal point, so the share has a short line of its own.
void describe_scraps(const Scraps& scraps) {
    const std::size_t count = scraps.ids.size();
    caption(count == 1 ? "The scrap is the lightest cut piece."
                       : fmt::format("The scraps are the {} lightest pieces.", count));
    const double percent = 100.0 * scraps.weight_share;
    caption(percent < 0.1 ? "That is less than 0.1% of the weight."
                          : fmt::format("That is {:.1f}% of the weight.", percent));
}

}  // namespace

void scraps_panel(Controls& app, Landmarks& landmarks) {
    std::optional<OfferedScraps>& offer = app.ui_state().offered_scraps;
    const std::vector<Body>& bodies = app.scene().bodies.all();
    if (offer && offer->body_count != bodies.size()) offer.reset();
    if (!offer) return;
    const auto count = static_cast<unsigned>(offer->count);
    const Panel panel("Scraps", Dock::Centre, 21.0F);
    paragraph("There is no room for more pieces.");
    describe_scraps(find_scraps(bodies, count));
    ButtonRow row(2);
    const bool clears = row("Clear the scraps", "Undo brings them back", true);
    note_landmark(landmarks, "clear_scraps");
    if (row("Keep them") || clears) offer.reset();
    note_landmark(landmarks, "keep_scraps");
    if (clears) app.submit(command::ClearScraps{count});
}

}  // namespace kerf
