// Places the panels. In a wide window the text and the values stand at the two sides of the picture, and in
// an upright one, such as a tablet's, they stand below it.
#pragma once

#include "app/ui/theme.hpp"

namespace kerf {

inline constexpr ImGuiWindowFlags kFixedWindow = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove |
                                                 ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoNav |
                                                 ImGuiWindowFlags_NoFocusOnAppearing;

/// These are the room that the toolbar and the top bar take, in multiples of the font's size.
inline constexpr float kToolbarRoom = 4.9F;
inline constexpr float kTopBarRoom = 3.4F;
inline constexpr float kOptionsWidth = 15.0F;

enum class Dock { TopLeft, TopRight, Text, Values, Bottom, BottomRight, Centre };

/// A panel is open for as long as this object lives.
class Panel {
public:
    /// `width` and `inset` are in multiples of the font's size. The inset leaves room at the left and at the
    /// top.
    Panel(const char* name, Dock dock, float width, const glm::vec2& inset = glm::vec2(0.0F));
    Panel(const Panel&) = delete;
    Panel& operator=(const Panel&) = delete;
    ~Panel();
};

/// On a phone, the toolbar has two rows if the window is upright, and otherwise one.
[[nodiscard]] int compact_toolbar_rows();
/// Returns the height that is covered at the bottom of the window: on a phone by the toolbar, and otherwise
/// by nothing.
[[nodiscard]] float bottom_bar_height();
/// Returns the height that is left free for the top bar.
[[nodiscard]] float top_bar_height();

/// Returns two corners of the part of the window that the bars and the Track tool's options leave free.
[[nodiscard]] std::pair<glm::vec2, glm::vec2> room_beside_options(bool has_rail_panel);

/// Places the next window in the room that the text, the values and the panel at the bottom leave free.
void place_between_panels();

}  // namespace kerf
