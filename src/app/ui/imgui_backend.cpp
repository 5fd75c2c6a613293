#include "app/ui/imgui_backend.hpp"

#include <imgui.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#if __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_sdl2.h>
#else
#include <imgui_impl_sdl.h>
#endif

#include <algorithm>
#include <array>
#include <cmath>

#include <utility>
#include "app/ui/theme.hpp"
#include "render/gl/opengl.hpp"
#include "support/platform.hpp"

namespace kerf {
namespace {

constexpr bool kFontsScaleThemselves = IMGUI_VERSION_NUM >= 19200;
constexpr float kBodySize = 16.0F;
constexpr float kCodeSize = 15.0F;
constexpr float kHeadingSize = 23.0F;
constexpr float kScoreSize = 60.0F;

// These are Latin, Greek and Cyrillic, then punctuation, arrows, signs of mathematics and a tick.
constexpr std::array<ImWchar, 15> kAllGlyphs{0x20,   0x17F,  0x391,  0x45F,  0x2013, 0x2026, 0x2190, 0x2193,
                                             0x2212, 0x2212, 0x2260, 0x2265, 0x2713, 0x2713, 0};
constexpr std::array<ImWchar, 3> kAsciiGlyphs{0x20, 0x7E, 0};

void add_font(const fs::path& file, float size, const ImWchar* glyphs = kAllGlyphs.data()) {
    ImFontConfig config;
    config.SizePixels = std::round(size);
    if (size > 2.0F * kHeadingSize) config.OversampleH = 1;
    ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
    if (!fs::exists(file)) throw FileError(file, "Kerf's font is missing");
    fonts.AddFontFromFileTTF(file.string().c_str(), config.SizePixels, &config, glyphs);
}

// A finger has no wheel, so a drag on a panel that is on no control scrolls it.
void scroll_by_dragging() {
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    ImGuiWindow* window = context.ActiveIdWindow;
    if (window == nullptr || !ImGui::IsMouseDragging(0)) return;
    // On a phone the controls leave no gaps, so an upright drag on one scrolls too, and does not press it.
    const ImVec2 drag = ImGui::GetMouseDragDelta();
    if (is_compact() && window->ScrollMax.y > 0.0F && std::abs(drag.y) > std::abs(drag.x) &&
        context.ActiveId != ImGui::GetWindowScrollbarID(window, ImGuiAxis_Y))
        ImGui::SetActiveID(window->MoveId, window);
    if (context.ActiveId == window->MoveId)
        ImGui::SetScrollY(window, window->Scroll.y - context.IO.MouseDelta.y);
}

}  // namespace

ImGuiBackend::ImGuiBackend(SDL_Window* window, const fs::path& data, float scale, float density, bool compact)
    : scale_(scale), density_(density), compact_(compact) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    if (compact) ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_IsTouchScreen;
    const float oversize = kFontsScaleThemselves ? 1.0F : density;
    const fs::path font = data / "font.otf";
    add_font(font, kBodySize * scale * oversize);
    add_font(font, kHeadingSize * scale * oversize);
    add_font(font, kScoreSize * scale * oversize, kAsciiGlyphs.data());
    if (!kIsWeb) add_font(data / "code-font.ttf", kCodeSize * scale * oversize);
#if IMGUI_VERSION_NUM < 19200
    ImGui::GetIO().FontGlobalScale = 1.0F / oversize;
#endif
    apply_theme(scale);
    ImGui_ImplSDL2_InitForOpenGL(window, SDL_GL_GetCurrentContext());
    ImGui_ImplOpenGL3_Init(kGlslVersion);
    // From 1.89 on the backend turns this off, and captures the mouse only for drags that it sees itself. A
    // swipe that ended outside the window would then never be released.
    SDL_SetHint(SDL_HINT_MOUSE_AUTO_CAPTURE, "1");
}

ImGuiBackend::~ImGuiBackend() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

void ImGuiBackend::take(const SDL_Event& event) {
    ImGui_ImplSDL2_ProcessEvent(&event);
    if (event.type == SDL_MOUSEMOTION) mouse_ = {event.motion.x, event.motion.y};
    if (event.type != SDL_MOUSEBUTTONDOWN && event.type != SDL_MOUSEBUTTONUP) return;
    mouse_ = {event.button.x, event.button.y};
    if (event.button.button == SDL_BUTTON_LEFT) mouse_down_ = event.type == SDL_MOUSEBUTTONDOWN;
    is_finger_lifted_ = event.type == SDL_MOUSEBUTTONUP && event.button.which == SDL_TOUCH_MOUSEID;
}

void ImGuiBackend::begin_frame() {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    // The backend asks where the mouse is now. At a low frame rate that is not where the button was pressed.
#if IMGUI_VERSION_NUM < 18700
    ImGui::GetIO().MousePos = {mouse_.x, mouse_.y};
    ImGui::GetIO().MouseDown[0] = mouse_down_;
#else
    ImGui::GetIO().ConfigInputTrickleEventQueue = false;
    ImGui::GetIO().AddMousePosEvent(mouse_.x, mouse_.y);
#endif
    ImGui::NewFrame();
    // A finger that has been lifted hovers over nothing, so from the next frame on it leaves no tooltip
    // behind.
    if (std::exchange(is_finger_lifted_, false)) mouse_ = glm::vec2(-1.0F);
}

void ImGuiBackend::end_frame() {
    scroll_by_dragging();
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

bool ImGuiBackend::covers(const glm::vec2& place) {
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    return !context.OpenPopupStack.empty() ||
           std::ranges::any_of(context.Windows, [&](const ImGuiWindow* window) {
               return window->Active && (window->Flags & ImGuiWindowFlags_NoMouseInputs) == 0 &&
                      window->Rect().Contains(ImVec2(place.x, place.y));
           });
}

// ImGui's WantTextInput stays true for two frames after Enter, and the next keys would be lost.
bool ImGuiBackend::is_typing() {
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    return context.ActiveId != 0 && context.ActiveId == context.InputTextState.ID;
}

bool ImGuiBackend::is_editing() {
    return ImGui::IsAnyItemActive();
}

void draw_texture(unsigned texture, const glm::vec2& top_left, const glm::vec2& bottom_right,
                  float rounding) {
#if IMGUI_VERSION_NUM < 19140
    const auto id =
        reinterpret_cast<ImTextureID>(std::uintptr_t{texture});  // NOLINT(performance-no-int-to-ptr)
#else
    const ImTextureID id = texture;
#endif
    ImGui::GetWindowDrawList()->AddImageRounded(id, im(top_left), im(bottom_right), {0.0F, 1.0F},
                                                {1.0F, 0.0F}, IM_COL32_WHITE, rounding);
}

ImFont* score_font() {
    return ImGui::GetIO().Fonts->Fonts[2];
}

void push_code_font() {
#if IMGUI_VERSION_NUM < 19200
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts.back());
#else
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts.back(),
                    ImGui::GetStyle().FontSizeBase * kCodeSize / kBodySize);
#endif
}

void push_heading_font() {
#if IMGUI_VERSION_NUM < 19200
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[1]);
#else
    ImGui::PushFont(nullptr, ImGui::GetStyle().FontSizeBase * kHeadingSize / kBodySize);
#endif
}

}  // namespace kerf
