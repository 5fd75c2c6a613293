// Opens the window, and runs frames until the user quits or a signal asks for that.
#pragma once

#include <optional>
#include "app/session/autosave.hpp"
#include "app/window/frame_composer.hpp"
#include "app/window/input.hpp"
#include "app/window/speaker.hpp"
#include "app/window/window.hpp"
#include "io/json/json.hpp"
#include "support/stopwatch.hpp"

namespace kerf {

/// Runs fixed ticks for the time that has passed. The remainder is the fraction by which drawing
/// interpolates. See Glenn Fiedler, "Fix Your Timestep!", 2004.
class FixedTimestep {
public:
    void advance(AppController& app, double seconds);
    [[nodiscard]] double alpha() const { return accumulator_; }

private:
    double accumulator_ = 0.0;
};

class MainLoop {
public:
    /// Without a choice of quality, it is low on a software renderer, and otherwise high until that proves
    /// too slow. Throws Error if there is no display.
    MainLoop(AppController& app, const glm::ivec2& size, std::optional<bool> high_quality);

    /// However this ends, the board is saved and the files that are being written are finished.
    void run();
    /// A page calls this instead, whenever the browser wants a frame.
    void run_frame();
    /// Saves the board and the scores now, and waits for that.
    void save_state();
    /// Returns the state of the session, with the places of the controls that a script may want to click.
    [[nodiscard]] Json report() const;

private:
    void run_frames();
    void end_start_up();
    void play_sounds();
    void draw();
    /// Returns whether a shader was compiled.
    bool warm_up_shaders();

    AppController* app_;
    Window window_;
    Speaker speaker_;
    FrameComposer composer_;
    Input input_{window_, composer_, *app_};
    FixedTimestep timestep_;
    Autosave autosave_{*app_};
    bool keeps_high_quality_;
    bool is_starting_ = true;
    const Scene* scene_heard_ = nullptr;
    std::size_t events_heard_ = 0;
    double frame_ms_ = 0.0;
    Stopwatch frame_;
    Stopwatch idle_;
};

}  // namespace kerf
