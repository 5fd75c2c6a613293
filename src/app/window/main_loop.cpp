#include "app/window/main_loop.hpp"

#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>
#include "app/session/hints.hpp"
#include "app/session/open_actions.hpp"
#include "app/session/report.hpp"
#include "app/session/save_actions.hpp"
#include "app/window/sound.hpp"
#include "content/props/primitives.hpp"
#include "support/signal_catcher.hpp"
#include "support/stopwatch.hpp"

namespace kerf {

void FixedTimestep::advance(double seconds, const std::function<void()>& tick) {
    constexpr double kLongestFrame = 0.1;  // One frame makes up for at most this many seconds.
    // A frame spends at most this long on ticks, and the scene then runs slow. Otherwise one stall would
    // cause more.
    constexpr double kTickBudgetMs = 25.0;
    accumulator_ += std::min(seconds, kLongestFrame) * kTicksPerSecond;
    const Stopwatch spent;
    for (; accumulator_ >= 1.0 && spent.milliseconds() < kTickBudgetMs; accumulator_ -= 1.0) tick();
    accumulator_ -= std::floor(accumulator_);
}

MainLoop::MainLoop(AppController& app, const glm::ivec2& size, std::optional<bool> high_quality)
    : app_(&app),
      window_(size, Display::Real),
      composer_(window_, app.session().assets(), high_quality.value_or(!Window::renders_in_software())),
      captures_(high_quality.value_or(!Window::renders_in_software())),
      keeps_high_quality_(high_quality.value_or(false)) {}

std::optional<std::string> MainLoop::run(const std::function<void()>& write_outputs) {
    frame_ = {};
    UiState& ui_state = app_->ui_state();
    while (true) {
        try {
            run_frames();
        } catch (...) {
            save_state();
            throw;
        }
        std::optional<std::string> failure = save_for_quitting(write_outputs);
        if (!failure || SignalCatcher::caught() != 0 || ui_state.quitting == Quitting::Insisted)
            return failure;
        ui_state.quitting = Quitting::Refused;
        ui_state.quit_problem = *failure;
    }
}

std::optional<std::string> MainLoop::save_for_quitting(const std::function<void()>& write_outputs) {
    std::optional<std::string> failure = save_state();
    try {
        write_outputs();
    } catch (const std::exception& error) {
        return failure ? *failure + "; " + error.what() : error.what();
    }
    return failure;
}

std::optional<std::string> MainLoop::save_state() {
    app_->try_or_notify([&] {
        app_->best_scores().follow(app_->session().game());
        app_->best_scores().finish();
    });
    const std::optional<std::string> failed_write = app_->finish_writes();
    app_->autosave().finish();
    return failed_write ? failed_write : app_->autosave().problem();
}

Json MainLoop::report() const {
    Json report = report_of(app_->session());
    for (const auto& [name, place] : composer_.landmarks()) report["landmarks"][name] = {place.x, place.y};
    report["messages"] = Json::array();
    for (const Notification& message : app_->notifications()) report["messages"].push_back(message.text);
    return report;
}

void MainLoop::run_frames() {
    const Quitting& quitting = app_->ui_state().quitting;
    // The window stays open until a picture or a video is finished, and still offers to cancel that.
    while ((quitting == Quitting::No || quitting == Quitting::Refused || captures_.is_busy()) &&
           SignalCatcher::caught() == 0) {
        run_frame();
        // Vsync may be refused. A picture that stands still needs few frames, until the next event.
        if (idle_.seconds() > 1.0) SDL_WaitEventTimeout(nullptr, 80);
        std::this_thread::sleep_for(std::chrono::duration<double>(1.0 / 125.0 - frame_.seconds()));
    }
}

void MainLoop::run_frame() {
    const double seconds = std::exchange(frame_, {}).seconds();
    app_->update(seconds);
    const bool was_starting = is_starting_;
    end_start_up();
    composer_.trail().age(seconds);
    if (input_.poll() || !composer_.renderer().settled() || captures_.is_busy()) idle_ = {};
    app_->autosave().save_actions();
    timestep_.advance(seconds, [&] {
        app_->try_or_notify([&] {
            app_->session().tick();
            captures_.follow(app_->session());
        });
    });
    composer_.trail().follow(app_->scene().aim);
    play_sounds();
    follow_hints(*app_);
    captures_.advance(*app_, window_.pixels());
    // A page covers the picture while it starts, and draws a figure of the course itself.
    if (kIsWeb && (was_starting || app_->session().shows_figure())) return;
    draw();
    app_->autosave().save_actions();  // The panels act while they are drawn.
    // A browser draws after this function has returned, so there the time from frame to frame is what counts.
    const double milliseconds = kIsWeb ? 1000.0 * seconds : frame_.milliseconds();
    frame_ms_ += 0.1 * (milliseconds - frame_ms_);
    if (!keeps_high_quality_ && !captures_.is_busy()) composer_.renderer().measure_frame(milliseconds);
    // The time that a shader takes to compile is not counted, so that a round waits for it.
    if (warm_up_shaders()) frame_ = {};
}

// If the first load was cancelled, or no save could be read, the user still gets a board to cut on.
void MainLoop::end_start_up() {
    if (!is_starting_ || app_->loads().busy()) return;
    const bool is_blank = app_->scene().origin.kind == Origin::Kind::Blank && app_->scene().is_empty();
    if (is_blank && !std::exchange(has_tried_first_scene_, true)) return open_scene(*app_, kFirstScene);
    is_starting_ = false;
    app_->autosave().start();
}

void MainLoop::play_sounds() {
    constexpr std::size_t kMostAtOnce = 6;
    const SceneEvents& events = app_->scene().events;
    const std::size_t heard = std::exchange(events_heard_, events.count());
    // What another scene has been through is old news.
    if (std::exchange(scene_heard_, &app_->scene()) != &app_->scene() || heard > events.count() ||
        app_->settings().muted)
        return;
    for (std::size_t back = std::min(events.count() - heard, kMostAtOnce); back > 0; --back)
        speaker_.play(sound_of(events.recent()[events.recent().size() - back], composer_.trail().speed()));
}

void MainLoop::draw() {
    if (app_->is_screenshot_due()) {
        composer_.draw(*app_, timestep_.alpha(), frame_ms_);
        save_screenshot(*app_, composer_.capture());
        app_->ui_state().wants_screenshot = false;
    }
    composer_.draw(*app_, timestep_.alpha(), frame_ms_);
    SDL_GL_SwapWindow(window_.handle());
    if (app_->autosave().wants_picture()) app_->autosave().set_picture(composer_.renderer().thumbnail());
}

// Shaders are compiled ahead of the first cut: one a frame, and only while a pause would go unnoticed.
bool MainLoop::warm_up_shaders() {
    Renderer& renderer = composer_.renderer();
    const Scene& scene = app_->scene();
    const Game* game = app_->session().game();
    if ((game == nullptr || game->toss() == nullptr) &&
        (!renderer.settled() || scene.gesture || scene.aim || !scene.sketch.points.empty()))
        return false;
    return renderer.warm_up(metal("knife", 0xFFFFFF, 0.2F)) ||
           std::ranges::any_of(
               scene.bodies.all(),
               [&](const Body& body) { return renderer.warm_up(body.asset->materials.cap); }) ||
           std::ranges::any_of(app_->session().models().loaded(), [&](const auto& entry) {
               return renderer.warm_up(entry.second->materials.cap);
           });
}

}  // namespace kerf
