// What the user sees of the automatic saves: the earlier boards, the offer to continue, and a failure.
#include <fmt/chrono.h>
#include <ctime>
#include "app/session/open_actions.hpp"
#include "app/session/save_actions.hpp"
#include "app/ui/imgui_backend.hpp"
#include "app/ui/panels.hpp"
#include "io/image_file.hpp"
#include "support/base64.hpp"
#include "support/unicode.hpp"

namespace kerf {
namespace {

// These are in multiples of the font's size.
constexpr glm::vec2 kPictureSize(6.4F, 3.6F);
constexpr float kTextWidth = 7.5F;

// Only the thread that draws the panels calls this, so std::localtime's shared result is safe.
std::tm local_time(double seconds) {
    const auto time = static_cast<std::time_t>(std::clamp(seconds, 0.0, 4e9));
    return *std::localtime(&time);  // NOLINT(concurrency-mt-unsafe)
}

std::string time_text(double time) {
    const double minutes = (seconds_since_1970() - time) / 60.0;
    if (minutes < 2.0) return "A moment ago";
    if (minutes < 60.0) return fmt::format("{:.0f} minutes ago", minutes);
    const std::tm then = local_time(time);
    const std::tm now = local_time(seconds_since_1970());
    if (then.tm_year != now.tm_year) return fmt::format("{} {:%b %Y}", then.tm_mday, then);
    if (then.tm_yday == now.tm_yday) return fmt::format("Today, {:%H:%M}", then);
    return fmt::format("{} {:%b, %H:%M}", then.tm_mday, then);
}

// Draws the picture, with the title and the time beside it. Returns whether it was clicked.
bool board_card(const KeptBoard& kept, BoardPictures& pictures) {
    const glm::vec2 corner = from_im(ImGui::GetCursorScreenPos());
    const glm::vec2 size(ImGui::GetContentRegionAvail().x, em(kPictureSize.y));
    // In a narrow window the picture shrinks, to leave room for the text.
    const float picture_scale = std::clamp((size.x - em(kTextWidth)) / em(kPictureSize.x), 0.5F, 1.0F);
    const bool is_clicked = ImGui::InvisibleButton(kept.id.c_str(), im(size));
    if (!ImGui::IsItemVisible()) return false;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const glm::vec2 picture_end = corner + em(picture_scale) * kPictureSize;
    list.AddRectFilled(im(corner), im(ImGui::IsItemHovered() ? corner + size : picture_end),
                       packed(theme::kControl), em(0.3F));
    if (const GpuImage* picture = pictures.of(kept))
        draw_texture(picture->texture().name(), corner, picture_end, em(0.3F));
    const std::array lines{
        kept.title.empty() ? "Board" : printable(kept.title), kept.is_unreadable ? "" : time_text(kept.time),
        kept.pieces == 0 ? "" : fmt::format("{} piece{}", kept.pieces, kept.pieces == 1 ? "" : "s")};
    list.PushClipRect(im(corner), im(corner + size), true);
    for (std::size_t k = 0; k < lines.size(); ++k) {
        const glm::vec2 place(picture_end.x + em(0.6F), corner.y + em(0.15F + 1.12F * static_cast<float>(k)));
        list.AddText(im(glm::round(place)), packed(k == 0 ? theme::kText : theme::kDim), lines[k].c_str());
    }
    list.PopClipRect();
    return is_clicked;
}

}  // namespace

const GpuImage* BoardPictures::of(const KeptBoard& kept) {
    Picture& picture = pictures_[kept.id];
    if (std::exchange(picture.time, kept.time) != kept.time) {
        try {
            picture.image.emplace(decode_image(from_base64(kept.picture)));
        } catch (const Error&) {
            picture.image.reset();  // A board without a picture is listed all the same.
        }
    }
    return picture.image ? &*picture.image : nullptr;
}

void earlier_boards(AppController& app, BoardPictures& pictures, Landmarks& landmarks) {
    ImGui::Separator();
    const std::vector<KeptBoard>& boards = app.earlier_boards();
    caption(boards.empty()
                ? "Each board that you change is kept, and is listed here once another takes its place."
                : "Earlier boards");
    for (const KeptBoard& kept : boards) {
        if (board_card(kept, pictures)) open_kept_board(app, {kept});
        if (&kept == &boards.front()) note_landmark(landmarks, "earlier_board");
    }
}

void offer_panel(AppController& app, BoardPictures& pictures, Landmarks& landmarks) {
    UiState& ui_state = app.ui_state();
    // The offer gives way to the panels that reach down to its corner.
    if (!ui_state.offered_board || ui_state.show_rail_panel || ui_state.show_timings) return;
    const Panel panel("Offer", Dock::BottomRight, 16.0F);
    paragraph("Continue where you left off?");
    bool accepts = board_card(*ui_state.offered_board, pictures);
    ButtonRow row(2);
    accepts = row("Continue", nullptr, true) || accepts;
    note_landmark(landmarks, "continue");
    if (accepts) open_kept_board(app, {*ui_state.offered_board});
    if (row("Not now", "Your boards stay under File") || accepts) ui_state.offered_board.reset();
}

void other_board_advice(AppController& app) {
    if (!app.session().is_visiting() && app.autosave().is_other_board_unsaved())
        paragraph(
            "A board that you had earlier is not saved. Undo leads back to it, and you can then save it to a "
            "file.");
}

void save_failure_panel(AppController& app, Landmarks& landmarks) {
    const std::optional<std::string> problem = app.autosave().problem();
    if (!problem || app.ui_state().has_dialog() || app.session().is_visiting()) return;
    ImGui::SetNextWindowPos(
        {ImGui::GetIO().DisplaySize.x / 2.0F, ImGui::GetIO().DisplaySize.y - em(3.4F) - bottom_bar_height()},
        ImGuiCond_Always, {0.5F, 1.0F});
    const float width = std::min(em(26.0F), 0.6F * ImGui::GetIO().DisplaySize.x);
    ImGui::SetNextWindowSizeConstraints({width, 0.0F}, {width, ImGui::GetIO().DisplaySize.y});
    ImGui::Begin("Not saved", nullptr, kFixedWindow);
    paragraph("Your board is not being saved.", theme::kError);
    caption(*problem);
    other_board_advice(app);
    if (ButtonRow(1)(kIsWeb ? "Download it" : "Save it to a file", "Ctrl+S", true)) save_board(app);
    note_landmark(landmarks, "save_elsewhere");
    ImGui::End();
}

}  // namespace kerf
