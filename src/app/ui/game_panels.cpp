// The game's panels: the list of modes, and the result of a round.
#include <fmt/format.h>
#include <array>
#include "app/session/actions.hpp"
#include "app/ui/imgui_backend.hpp"
#include "app/ui/panels.hpp"

namespace kerf {
namespace {

struct ModeText {
    const char* title;
    const char* rule;
};

constexpr std::array<ModeText, 5> kModeTexts{{{"Classic", "Three lives. Spare the bombs."},
                                              {"Timed", "One minute. A bomb costs 5 s."},
                                              {"Endless", "No bombs, and no end."},
                                              {"Halves", "Share five fruit fairly in two."},
                                              {"Thirds", "The same in three, with two cuts."}}};

void centred_line(const std::string& text, ImFont* font, float size, const glm::vec4& color) {
    const glm::vec2 extent = from_im(font->CalcTextSizeA(em(size), FLT_MAX, 0.0F, text.c_str()));
    const glm::vec2 corner = from_im(ImGui::GetCursorScreenPos()) +
                             glm::vec2((ImGui::GetContentRegionAvail().x - extent.x) / 2.0F, 0.0F);
    ImGui::GetWindowDrawList()->AddText(font, em(size), im(glm::round(corner)), packed(color), text.c_str());
    ImGui::Dummy({0.0F, extent.y});
}

const char* ending_of(const GameStatus& status) {
    if (status.seconds_left) return "Time is up";
    if (!status.lives) return "All shared out";
    return *status.lives > 0 ? "You hit a bomb" : "Out of lives";
}

void result_panel(Controls& app, BestScores& scores, GameMode mode, const GameStatus& status,
                  Landmarks& landmarks) {
    const Panel panel("Result", Dock::Centre, 20.0F);
    ImFont* font = ImGui::GetFont();
    centred_line(ending_of(status), score_font(), 1.7F, theme::kText);
    centred_line(std::to_string(status.points), score_font(), 4.0F, theme::kValue);
    centred_line(mode == GameMode::Halves || mode == GameMode::Thirds
                     ? fmt::format("of {} points", 100 * kFruitPerShareRound)
                     : fmt::format("{} fruit  ·  best combo {}", status.fruit, status.best_combo),
                 font, 1.0F, theme::kDim);
    if (scores.is_beaten()) centred_line("A new best score!", font, 1.0F, theme::kValue);
    ButtonRow row(2);
    if (row("Play again (R)", nullptr, true)) start_round(app, scores, mode);
    note_landmark(landmarks, "play_again");
    if (row("Leave (Esc)")) app.submit(command::Leave{});
    ImGui::Separator();
    mode_buttons(app, scores, landmarks);
}

}  // namespace

void mode_buttons(Controls& app, BestScores& scores, Landmarks& landmarks) {
    for (std::size_t k = 0; k < kModeTexts.size(); ++k) {
        const auto mode = static_cast<GameMode>(k);
        const glm::vec2 corner = from_im(ImGui::GetCursorScreenPos()) + em(1.0F) * glm::vec2(0.6F, 0.3F);
        const float width = ImGui::GetContentRegionAvail().x;
        if (ImGui::Button(fmt::format("##{}", k).c_str(), {width, em(2.8F)})) start_round(app, scores, mode);
        note_landmark(landmarks, names_of(mode)[k]);
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddText(im(corner), packed(theme::kText), kModeTexts[k].title);
        list.AddText(im(corner + glm::vec2(0.0F, em(1.15F))), packed(theme::kDim), kModeTexts[k].rule);
        if (scores.of(mode) == 0) continue;
        const std::string best = fmt::format("Best {}", scores.of(mode));
        list.AddText(im(corner + glm::vec2(width - em(1.2F) - ImGui::CalcTextSize(best.c_str()).x, 0.0F)),
                     packed(theme::kValue), best.c_str());
    }
}

void game_panels(Controls& app, BestScores& scores, Landmarks& landmarks) {
    // The result waits a moment, so that the last sweep of a round cannot press a button.
    constexpr std::uint64_t kWait = steps_in(0.9);
    const GameStatus status = app.session().game()->status();
    const std::optional<GameSetup> game = app.session().game()->setup();
    if (game && status.ended && app.scene().step_count > *status.ended + kWait)
        return result_panel(app, scores, game->mode, status, landmarks);
    ImGui::SetNextWindowPos({em(0.6F), ImGui::GetIO().DisplaySize.y - em(0.6F)}, ImGuiCond_Always,
                            {0.0F, 1.0F});
    ImGui::Begin("Leave", nullptr, kFixedWindow | ImGuiWindowFlags_NoBackground);
    if (ImGui::Button("Leave (Esc)")) app.submit(command::Leave{});
    ImGui::End();
}

}  // namespace kerf
