// Owns Dear ImGui's context and its SDL and OpenGL backends. All that differs between ImGui's versions is in
// this file's .cpp.
#pragma once

#include <SDL.h>

#include <glm/vec2.hpp>

#include <imgui.h>
#include "support/files.hpp"

namespace kerf {

class ImGuiBackend {
public:
    /// The fonts are in the folder `data`. `scale` enlarges the type and the spacing, and `density` is the
    /// number of pixels per unit of the window.
    ImGuiBackend(SDL_Window* window, const fs::path& data, float scale, float density, bool compact);
    ImGuiBackend(const ImGuiBackend&) = delete;
    ImGuiBackend& operator=(const ImGuiBackend&) = delete;
    ~ImGuiBackend();

    [[nodiscard]] bool suits(float scale, float density, bool compact) const {
        return scale == scale_ && density == density_ && compact == compact_;
    }

    void take(const SDL_Event& event);
    void begin_frame();
    static void end_frame();

    /// Tells whether a press at this place of the window is meant for a panel. ImGui's own answer is a frame
    /// old, which is too late for a quick flick.
    [[nodiscard]] static bool covers(const glm::vec2& place);
    [[nodiscard]] static bool is_typing();
    /// Tells whether a control is being dragged or typed into.
    [[nodiscard]] static bool is_editing();

private:
    float scale_;
    float density_;
    bool compact_;
    glm::vec2 mouse_{-1.0F};
    bool mouse_down_ = false;
    bool is_finger_lifted_ = false;
};

/// Fills a rectangle with round corners in the open panel. The texture's rows run from the bottom up.
void draw_texture(unsigned texture, const glm::vec2& top_left, const glm::vec2& bottom_right, float rounding);

/// Returns a font that stays sharp at four times the usual size. It has only ASCII.
[[nodiscard]] ImFont* score_font();
/// Switches to the large type of headings. Call ImGui::PopFont() afterwards.
void push_heading_font();
/// Switches to the fixed-width type of code in the same way.
void push_code_font();

}  // namespace kerf
