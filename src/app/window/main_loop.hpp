// Opens the window, and runs frames until the user quits or a signal asks for that.
#pragma once

#include <optional>
#include "app/window/captures.hpp"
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
    void advance(double seconds, const std::function<void()>& tick);
    [[nodiscard]] double alpha() const { return accumulator_; }

private:
    double accumulator_ = 0.0;
};

class MainLoop {
public:
    /// Without a choice of quality, it is low on a software renderer, and otherwise high until that proves
    /// too slow. Throws Error if there is no display.
    MainLoop(AppController& app, const glm::ivec2& size, std::optional<bool> high_quality);

    /// However this ends, the board is saved, the files that are being written are finished, and
    /// `write_outputs` is called. If any of that fails, the window stays open unless a signal or the user
    /// insists. Returns the failure in that case.
    [[nodiscard]] std::optional<std::string> run(const std::function<void()>& write_outputs);
    /// A page calls this instead, whenever the browser wants a frame.
    void run_frame();
    /// Saves the board and the scores, and waits for that. Returns why some work could not be saved, if so.
    std::optional<std::string> save_state();
    /// Handles all events that are waiting. A page that is being closed gets no further frame for them.
    void take_last_input() { input_.poll(); }
    [[nodiscard]] bool is_starting() const { return is_starting_; }
    /// Returns the state of the session, with the places of the controls that a script may want to click.
    [[nodiscard]] Json report() const;

private:
    void run_frames();
    [[nodiscard]] std::optional<std::string> save_for_quitting(const std::function<void()>& write_outputs);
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
    Captures captures_;
    bool keeps_high_quality_;
    bool is_starting_ = true;
    bool has_tried_first_scene_ = false;
    const Scene* scene_heard_ = nullptr;
    std::size_t events_heard_ = 0;
    double frame_ms_ = 0.0;
    Stopwatch frame_;
    Stopwatch idle_;
};

}  // namespace kerf
