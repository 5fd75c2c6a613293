#include "app/ui/panel.hpp"

#include <algorithm>

namespace kerf {
namespace {

constexpr float kPanelMargin = 0.6F;  // This and the next three are multiples of the font's size.
constexpr float kNavigationRoom = 5.2F;
constexpr float kTimelineRoom = 9.2F;
constexpr float kLeastBottomWidth = 32.0F;
constexpr float kSideFraction =
    0.28F;  // A panel at the side keeps within this fraction of a wide window's width.
constexpr float kPictureFraction = 0.5F;  // The picture has this fraction of an upright window's height.

// A panel lies within a rectangle. The pivot is (0, 0) to put it at the top left, and (1, 1) at the bottom
// right.
struct PanelPlace {
    glm::vec2 corner;
    glm::vec2 room;
    glm::vec2 pivot;
    float most_width;
};

bool is_upright(const glm::vec2& window) {
    return window.x < window.y;
}

PanelPlace below_picture(const glm::vec2& window, float side) {
    const glm::vec2 corner(em(kPanelMargin), kPictureFraction * window.y);
    const glm::vec2 room = window - corner - glm::vec2(em(kPanelMargin), em(kTimelineRoom));
    return {corner, room, {side, 1.0F}, (room.x - em(kPanelMargin)) / 2.0F};
}

// Panels keep clear of both bars. In an upright window they also leave the picture's middle free.
PanelPlace compact_placement(Dock dock, const glm::vec2& window) {
    const float margin = em(kPanelMargin / 2.0F);
    const glm::vec2 corner(margin, top_bar_height());
    const glm::vec2 room = window - corner - glm::vec2(margin, bottom_bar_height() + margin);
    if (dock == Dock::Centre) return {glm::vec2(margin), window - 2.0F * margin, {0.5F, 0.5F}, room.x};
    const bool is_options = dock == Dock::TopLeft;
    if (!is_upright(window))
        return {corner, room, {is_options ? 0.0F : 1.0F, 0.0F}, kSideFraction * window.x};
    const glm::vec2 part(room.x, 0.4F * room.y);
    return {is_options ? corner + room - part : corner, part, {0.5F, is_options ? 1.0F : 0.0F}, room.x};
}

PanelPlace placement_of(Dock dock, const glm::vec2& window, const glm::vec2& inset) {
    if (is_compact()) return compact_placement(dock, window);
    const float margin = em(kPanelMargin);
    const glm::vec2 corner = margin + em(1.0F) * inset;
    const glm::vec2 room =
        window - corner - glm::vec2(margin, em(2.0F));  // The lowest line is left to the hint.
    const bool upright = is_upright(window);
    const float side = (upright ? 0.4F : kSideFraction) * window.x - margin;
    const float between_sides = (1.0F - 2.0F * kSideFraction) * window.x - 2.0F * margin;
    const float middle = std::min(std::max(between_sides, em(kLeastBottomWidth)), room.x);
    switch (dock) {
        case Dock::Text:
            return upright ? below_picture(window, 0.0F) : PanelPlace{corner, room, {0.0F, 0.0F}, side};
        case Dock::Values:
            return upright ? below_picture(window, 1.0F) : PanelPlace{corner, room, {1.0F, 0.0F}, side};
        case Dock::TopLeft: return {corner, room, {0.0F, 0.0F}, side};
        case Dock::TopRight: return {corner, room, {1.0F, 0.0F}, side};
        case Dock::Bottom: return {corner, room, {0.5F, 1.0F}, middle};
        case Dock::BottomRight: return {corner, room, {1.0F, 1.0F}, side};
        case Dock::Centre: break;
    }
    return {corner, room, {0.5F, 0.5F}, room.x};
}

}  // namespace

Panel::Panel(const char* name, Dock dock, float width, const glm::vec2& inset) {
    const auto [corner, room, pivot, most_width] =
        placement_of(dock, from_im(ImGui::GetIO().DisplaySize), inset);
    const bool fills = is_compact() && dock != Dock::Centre;
    const float actual = fills ? most_width : std::min(em(width), most_width);
    ImGui::SetNextWindowPos(im(corner + pivot * room), ImGuiCond_Always, im(pivot));
    ImGui::SetNextWindowSizeConstraints({actual, 0.0F}, {actual, room.y});
    ImGui::Begin(name, nullptr, kFixedWindow);
}

Panel::~Panel() {
    ImGui::End();
}

int compact_toolbar_rows() {
    return is_upright(from_im(ImGui::GetIO().DisplaySize)) ? 2 : 1;
}

float bottom_bar_height() {
    return is_compact() ? em(0.4F + 3.0F * static_cast<float>(compact_toolbar_rows())) : 0.0F;
}

float top_bar_height() {
    return em(is_compact() ? 3.9F : kPanelMargin + kTopBarRoom);
}

std::pair<glm::vec2, glm::vec2> room_beside_options(bool has_rail_panel) {
    const glm::vec2 window = from_im(ImGui::GetIO().DisplaySize);
    const PanelPlace options = placement_of(Dock::TopLeft, window, {kToolbarRoom, 0.0F});
    const float width = is_compact() ? options.most_width : std::min(em(kOptionsWidth), options.most_width);
    const glm::vec2 margin(em(1.2F));
    if (is_compact() && is_upright(window))
        return {margin + glm::vec2(0.0F, top_bar_height()), glm::vec2(window.x, options.corner.y) - margin};
    return {glm::vec2(options.corner.x + width, top_bar_height()) + margin,
            window - glm::vec2(has_rail_panel ? width : 0.0F, bottom_bar_height()) - margin};
}

void place_between_panels() {
    const glm::vec2 window = from_im(ImGui::GetIO().DisplaySize);
    const bool upright = is_upright(window);
    const float left = upright ? em(kPanelMargin) : kSideFraction * window.x + em(kPanelMargin / 2.0F);
    const float bottom =
        upright ? kPictureFraction * window.y - em(kPanelMargin) : window.y - em(kNavigationRoom);
    ImGui::SetNextWindowPos({left, em(kPanelMargin)});
    ImGui::SetNextWindowSize({window.x - 2.0F * left, bottom - em(kPanelMargin)});
}

}  // namespace kerf
