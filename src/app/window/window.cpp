#include "app/window/window.hpp"

#include "app/session/host.hpp"
#include "render/gl/opengl.hpp"
#include "support/platform.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "kerf/mesh.hpp"

namespace kerf {
namespace {

constexpr const char* kNoDisplay =
    "there is no display to open a window on. The commands cut, bend, info, bench and replay need none";

[[noreturn]] void fail_without_opengl() {
    throw Error(std::string("OpenGL 3.3 is not available: ") + SDL_GetError() +
                ". On Debian, Mesa's libgl1-mesa-dri and libegl1 provide it");
}

}  // namespace

Window::Library::Library(Display display) {
    SDL_SetMainReady();
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
#ifdef __linux__  // On other systems, a hidden window needs no special driver.
    if (display == Display::None)
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
#endif
    if (display == Display::None) SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) throw Error(std::string(kNoDisplay) + " (" + SDL_GetError() + ")");
}

Window::Window(const glm::ivec2& size, Display display)
    : library_(display), is_hidden_(display == Display::None) {
    // Without a display SDL falls back to drivers that show nothing, and does not say so.
    const std::string driver = SDL_GetCurrentVideoDriver();
    if (display == Display::Real && (driver == "offscreen" || driver == "dummy" || driver == "evdev"))
        throw Error(kNoDisplay);

    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    // WebGL 2 is OpenGL ES 3.0.
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, kIsWeb ? 0 : 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        kIsWeb ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    if (!kIsWeb) SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
    // Depth and multisampling belong to the renderer's own targets, so any window will do.
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE})
        SDL_GL_SetAttribute(channel, 8);
    const Uint32 flags = display == Display::Real ? Uint32{SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI}
                                                  : Uint32{SDL_WINDOW_HIDDEN};
    window_.reset(SDL_CreateWindow("Kerf", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y,
                                   SDL_WINDOW_OPENGL | flags));
    if (!window_) fail_without_opengl();
    context_.reset(SDL_GL_CreateContext(handle()));
    if (!context_) fail_without_opengl();
    if (!load_opengl(SDL_GL_GetProcAddress)) fail_without_opengl();
    if (!kIsWeb) SDL_GL_SetSwapInterval(1);  // It may be refused; the main loop limits the rate anyway.
}

glm::ivec2 Window::size() const {
    glm::ivec2 size(0);
    SDL_GetWindowSize(handle(), &size.x, &size.y);
    return {std::max(size.x, 1), std::max(size.y, 1)};
}

glm::ivec2 Window::pixels() const {
    glm::ivec2 size(0);
    SDL_GL_GetDrawableSize(handle(), &size.x, &size.y);
    return {std::max(size.x, 1), std::max(size.y, 1)};
}

bool Window::renders_in_software() {
    const std::string name = hidden_driver_name() + reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    return std::ranges::any_of(
        std::array{"llvmpipe", "softpipe", "SwiftShader", "Software", "Microsoft Basic Render Driver"},
        [&](const char* word) { return name.find(word) != std::string::npos; });
}

void Window::toggle_fullscreen() const {
    const bool full = (SDL_GetWindowFlags(handle()) & SDL_WINDOW_FULLSCREEN_DESKTOP) != 0;
    SDL_SetWindowFullscreen(handle(), full ? 0U : Uint32{SDL_WINDOW_FULLSCREEN_DESKTOP});
}

}  // namespace kerf
