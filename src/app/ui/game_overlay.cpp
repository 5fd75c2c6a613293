// What is written over a round of the game. All of it follows from the scene, so a replay shows it too.
#include <fmt/format.h>
#include "app/ui/draw_overlay.hpp"
#include "app/ui/imgui_backend.hpp"
#include "app/ui/panels.hpp"
#include "content/props/game_props.hpp"

namespace kerf {
namespace {

constexpr glm::vec4 kGold{rgb(0xFFD648), 1.0F};
constexpr glm::vec4 kAlarm{rgb(0xFF5A4E), 1.0F};

glm::vec2 window_size() {
    return from_im(ImGui::GetIO().DisplaySize);
}

// The text has a dark outline, so that it can be read on anything. `align` is 0 for left and 1 for right, and
// `at` is halfway up the text.
void outlined_text(const std::string& text, const glm::vec2& at, float size, const glm::vec4& color,
                   float align = 0.5F) {
    ImFont* font = size > 1.3F ? score_font() : ImGui::GetFont();
    const float natural = font->CalcTextSizeA(em(size), FLT_MAX, 0.0F, text.c_str()).x;
    size *= std::min(1.0F, (window_size().x - em(1.0F)) / std::max(natural, 1.0F));
    const glm::vec2 extent = from_im(font->CalcTextSizeA(em(size), FLT_MAX, 0.0F, text.c_str()));
    glm::vec2 corner = glm::round(at - extent * glm::vec2(align, 0.5F));
    corner.x = std::max(std::min(corner.x, window_size().x - extent.x - em(0.5F)), em(0.5F));
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const float width = em(0.05F + 0.03F * size);
    for (const glm::vec2& step : {glm::vec2(-1, -0.7F), {1, -0.7F}, {-1, 1.2F}, {1, 1.2F}})
        list.AddText(font, em(size), im(corner + width * step),
                     packed({glm::vec3(theme::kPanel), 0.8F * color.a * color.a}), text.c_str());
    list.AddText(font, em(size), im(corner), packed(color), text.c_str());
}

std::optional<glm::vec2> in_window(const Scene& scene, const glm::dvec3& point) {
    const std::optional<ViewPoint> seen = scene.camera.project(point);
    return seen ? std::optional(to_window(*seen, window_size())) : std::nullopt;
}

// A life is a slice of melon, and a lost one is only its shadow.
void draw_life(const glm::vec2& top, bool is_left) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    for (const auto& [radius, color] : {std::pair(1.25F, 0x24702FU), {1.1F, 0xEEF3C8U}, {0.95F, 0xF0414FU}}) {
        list.PathArcTo(im(top), em(radius), 0.0F, glm::radians(180.0F), 16);
        list.PathFillConvex(
            packed(is_left ? glm::vec4(rgb(color), 1.0F) : glm::vec4(0.0F, 0.0F, 0.0F, 0.3F)));
        if (!is_left) return;
    }
    for (const glm::vec2& seed : {glm::vec2(-0.48F, 0.3F), {0.0F, 0.55F}, {0.48F, 0.3F}})
        list.AddCircleFilled(im(top + em(1.0F) * seed), em(0.09F), packed(theme::kPanel), 8);
}

void draw_status(const GameStatus& status) {
    const float right = window_size().x - em(1.4F);
    outlined_text(std::to_string(status.points), {em(1.4F), em(2.4F)}, 3.6F, theme::kText, 0.0F);
    for (int k = 0; status.lives && k < kLives; ++k)
        draw_life({right - em(1.25F + 2.8F * static_cast<float>(k)), em(1.8F)}, k < *status.lives);
    if (!status.seconds_left) return;
    const auto seconds = static_cast<int>(std::ceil(*status.seconds_left));
    outlined_text(fmt::format("{}:{:02}", seconds / 60, seconds % 60), {right, em(2.4F)}, 3.6F,
                  seconds <= 10 ? kAlarm : theme::kText, 1.0F);
}

std::string verdict_for(int points) {
    if (points >= 98) return "Perfect!";
    if (points >= 85) return "Very close";
    return points >= 50 ? "Not bad" : "Uneven";
}

// What has been won pops up where it was won, and then rises and fades.
void draw_event(const Scene& scene, const GameStatus& status, const SceneEvent& event) {
    using Kind = SceneEvent::Kind;
    const double lifetime = event.kind == Kind::Weighed ? 2.5 : 0.9;
    const auto age =
        static_cast<float>(static_cast<double>(scene.step_count - event.step) * kStepSeconds / lifetime);
    const std::optional<glm::vec2> place = in_window(scene, event.position);
    if (age >= 1.0F || !place) return;
    const glm::vec2 at = *place - glm::vec2(0.0F, em(1.5F + 2.5F * age));
    const glm::vec4 fade(1.0F, 1.0F, 1.0F, std::min(1.0F, 4.0F * (1.0F - age)));
    const float pop = 1.0F + 0.35F * std::exp(-14.0F * age);
    if (event.kind == Kind::Hit && event.points == 1)
        outlined_text("+1", at, 1.8F * pop, theme::kText * fade);
    // Only the latest hit of a combo names it, or the words would pile up.
    if (event.kind == Kind::Hit && event.points > 1) {
        const bool is_latest = event.points >= status.combo && event.points >= 3;
        outlined_text(fmt::format(fmt::runtime(is_latest ? "Combo +{}" : "+{}"), event.points), at,
                      (is_latest ? 3.0F : 2.1F) * pop, kGold * fade);
    }
    if (event.kind == Kind::Miss)
        outlined_text("Missed", {at.x, window_size().y - em(2.5F + 2.0F * age)}, 2.2F * pop, kAlarm * fade);
    if (event.kind == Kind::Weighed)
        outlined_text(fmt::format("{}  +{}", verdict_for(event.points), event.points),
                      at + glm::vec2(0.0F, em(4.0F)), 3.0F * pop, kGold * fade);
    if (event.kind != Kind::Bomb) return;
    ImGui::GetBackgroundDrawList()->AddRectFilled(
        {0.0F, 0.0F}, im(window_size()),
        packed({1.0F, 0.9F - 0.5F * age, 0.7F - 0.7F * age, 0.8F * std::pow(1.0F - age, 3.0F)}));
    outlined_text(status.seconds_left ? fmt::format("-{} s", kBombPenaltySeconds) : "Boom!", at, 3.6F * pop,
                  kAlarm * fade);
}

void draw_weights(const Scene& scene, const ShareGame& game) {
    const int number =
        std::min(game.status().fruit + (game.scales().front().grams > 0.0 ? 0 : 1), kFruitPerShareRound);
    outlined_text(fmt::format("Fruit {} of {}", number, kFruitPerShareRound),
                  {window_size().x - em(1.4F), em(2.0F)}, 1.8F, theme::kText, 1.0F);
    for (const ShareGame::Scales& scales : game.scales()) {
        const std::optional<glm::vec2> at = in_window(scene, scales.position + glm::dvec3(0.0, 0.0, 0.08));
        if (!at || scales.grams == 0.0) continue;
        outlined_text(fmt::format("{:.1f}%", 100.0 * scales.share), *at + glm::vec2(0.0F, em(0.8F)), 2.2F,
                      theme::kText);
        outlined_text(fmt::format("{:.1f} g", scales.grams), *at + glm::vec2(0.0F, em(2.6F)), 1.4F,
                      theme::kText);
    }
}

const char* instruction_for(const Game& game) {
    const char* sweep =
        is_compact() ? "Sweep through the fruit" : "Hold the button down and sweep through the fruit";
    const ShareGame* share = game.share();
    if (share == nullptr) return game.status().fruit == 0 ? sweep : "";
    if (share->cuts_left() == 0) return "";
    if (share->scales().size() == 2) return "Cut it into equal halves";
    return share->cuts_left() == 2 ? "Cut off one third" : "Now halve the rest";
}

}  // namespace

void game_overlay(const Scene& scene, const Game& game, const BestScores& scores) {
    for (const SceneEvent& event : scene.events.recent()) draw_event(scene, game.status(), event);
    draw_status(game.status());
    if (const std::optional<GameSetup>& setup = game.setup(); setup && scores.of(setup->mode) > 0)
        outlined_text(fmt::format("Best {}", scores.of(setup->mode)), {em(1.5F), em(4.9F)}, 1.4F, kGold,
                      0.0F);
    if (game.status().ended) return;
    if (const ShareGame* share = game.share()) draw_weights(scene, *share);
    // In a narrow window there is no room between the score and the lives.
    const float y = em(window_size().x < em(60.0F) ? 7.0F : 2.0F);
    outlined_text(instruction_for(game), {window_size().x / 2.0F, y}, 1.8F, theme::kText);
}

}  // namespace kerf
