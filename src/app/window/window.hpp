// Starts SDL, and owns the window and its OpenGL 3.3 context.
#pragma once

#include <SDL.h>

#include <glm/vec2.hpp>
#include <memory>

namespace kerf {

enum class Display { Real, None };

class Window {
public:
    /// Throws Error if there is no display or no OpenGL 3.3. Display::None needs only the latter.
    Window(const glm::ivec2& size, Display display);

    [[nodiscard]] SDL_Window* handle() const { return window_.get(); }
    /// Returns the size in the units of mouse events.
    [[nodiscard]] glm::ivec2 size() const;
    /// Returns the size in pixels, which is more than size() on a dense screen.
    [[nodiscard]] glm::ivec2 pixels() const;
    [[nodiscard]] static bool renders_in_software();
    [[nodiscard]] bool is_hidden() const { return is_hidden_; }
    void toggle_fullscreen() const;

private:
    struct Library {
        explicit Library(Display display);
        Library(const Library&) = delete;
        Library& operator=(const Library&) = delete;
        ~Library() { SDL_Quit(); }
    };

    Library library_;
    bool is_hidden_;
    std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_{nullptr, SDL_DestroyWindow};
    std::unique_ptr<void, void (*)(void*)> context_{nullptr, SDL_GL_DeleteContext};
};

}  // namespace kerf
