// `kerf` without a command: opens the window and runs the main loop.
#include <thread>

#include "app/session/file_actions.hpp"
#include "app/session/report.hpp"
#include "app/window/commands.hpp"
#include "app/window/input.hpp"
#include "app/window/sound.hpp"
#include "cli/load_model.hpp"
#include "cli/options.hpp"
#include "simulation/commands/recording_file.hpp"
#include "support/file_transaction.hpp"
#include "support/stopwatch.hpp"

namespace kerf {
namespace {

struct WindowArguments {
    std::string model;
    std::string scene;
    ClipMoment moment;
    bool holds_the_pose = false;
    glm::ivec2 size{1280, 720};
    std::string quality;  ///< If this is empty, the kind of renderer decides.
    std::string report;
    std::string record;
};

void add_options(CLI::App& app, WindowArguments& to) {
    CLI::Option* model = app.add_option("MODEL", to.model, kModelHelp);
    app.add_option("--scene", to.scene, "A scene's name or file")->type_name("NAME|FILE")->excludes(model);
    add_clip_options(app, to.moment)->each([&to](const std::string& /*time*/) { to.holds_the_pose = true; });
    app.get_option("--clip")->needs(model);
    add_size(app, to.size);
    app.add_option("--quality", to.quality, "By default low on software rendering")
        ->check(CLI::IsMember({"low", "high"}));
    app.add_option("--report", to.report, "On quitting, write the state of the scene as JSON")
        ->type_name("FILE");
    app.add_option("--record", to.record, "On quitting, write all that was done, for kerf replay")
        ->type_name("FILE");
}

constexpr double kLongestFrame = 0.1;  // One frame makes up for at most this many seconds.
// A frame spends at most this long on ticks, and the scene then runs slow. Otherwise one stall would cause
// more.
constexpr double kTickBudgetMs = 25.0;

// Runs fixed ticks for the time that has passed. The remainder is the fraction by which drawing interpolates.
// See Glenn Fiedler, "Fix Your Timestep!", 2004.
class FixedTimestep {
public:
    void advance(AppController& app, double seconds) {
        accumulator_ += std::min(seconds, kLongestFrame) * kTicksPerSecond;
        const Stopwatch spent;
        for (; accumulator_ >= 1.0 && spent.milliseconds() < kTickBudgetMs; accumulator_ -= 1.0)
            app.try_or_notify([&] { app.session().tick(); });
        accumulator_ -= std::floor(accumulator_);
    }

    [[nodiscard]] double alpha() const { return accumulator_; }

private:
    double accumulator_ = 0.0;
};

class App {
public:
    App(const WindowArguments& arguments, const Assets& assets)
        : window_(arguments.size, Display::Real),
          app_(assets),
          composer_(
              window_, assets,
              arguments.quality.empty() ? !Window::renders_in_software() : arguments.quality == "high") {
        app_.load_settings();
        if (arguments.model.empty()) {
            app_.session().apply(command::OpenScene{arguments.scene.empty() ? "board" : arguments.scene});
        } else {
            const command::Play play{arguments.model, arguments.moment.clip, arguments.moment.time,
                                     arguments.holds_the_pose ? 0.0 : 1.0};
            app_.submit_after_loading(arguments.model, command::Show{arguments.model}, true,
                                      play.clip.empty() ? std::nullopt : std::optional(play));
        }
    }

    void run() {
        Stopwatch frame;
        Stopwatch idle;
        while (!input_.wants_to_quit()) {
            const double seconds = std::exchange(frame, {}).seconds();
            app_.update(seconds);
            composer_.trail().age(seconds);
            if (input_.poll() || !composer_.renderer().settled()) idle = {};
            timestep_.advance(app_, seconds);
            composer_.trail().follow(app_.scene().aim);
            play_sounds();
            draw();
            frame_ms_ += 0.1 * (frame.milliseconds() - frame_ms_);
            // Vsync may be refused. A picture that stands still needs few frames, until the next event.
            if (idle.seconds() > 1.0) SDL_WaitEventTimeout(nullptr, 80);
            std::this_thread::sleep_for(std::chrono::duration<double>(1.0 / 125.0 - frame.seconds()));
        }
    }

    [[nodiscard]] Json report() {
        Json report = report_of(app_.session());
        for (const auto& [name, place] : composer_.landmarks())
            report["landmarks"][name] = {place.x, place.y};
        return report;
    }

    [[nodiscard]] const Recording& recording() { return app_.session().recording(); }

private:
    void play_sounds() {
        const Scene& scene = app_.scene();
        if (scene.cuts > std::exchange(cuts_heard_, scene.cuts) && !app_.settings().muted) {
            speaker_.play(slicing_sound(scene.last_cut_radius, app_.session().tick_count()));
        }
    }

    void draw() {
        composer_.draw(app_, timestep_.alpha(), frame_ms_);
        if (std::exchange(app_.ui_state().wants_screenshot, false))
            save_screenshot(app_, composer_.capture());
        SDL_GL_SwapWindow(window_.handle());
        // Cap shaders are compiled ahead of the first cut: one a frame, and only while a pause would go
        // unnoticed.
        const bool quiet =
            (composer_.renderer().settled() && !app_.scene().aim && app_.scene().sketch.points.empty()) ||
            app_.scene().toss;
        for (const auto& [name, asset] : app_.session().models().loaded()) {
            if (!quiet || composer_.renderer().warm_up(asset->materials.cap)) break;
        }
    }

    Window window_;
    Speaker speaker_;
    AppController app_;
    FrameComposer composer_;
    Input input_{window_, composer_, app_};
    FixedTimestep timestep_;
    int cuts_heard_ = 0;
    double frame_ms_ = 0.0;
};

void run(const WindowArguments& arguments, const Assets& assets) {
    // The files are tried now, so that a name that cannot be written does not cost the user all that they
    // then do.
    for (const std::string& file : {arguments.report, arguments.record}) {
        if (!file.empty()) FileTransaction(true).add(file, "");
    }
    App app(arguments, assets);
    app.run();
    if (!arguments.report.empty()) save_file(arguments.report, pretty(app.report()) + "\n");
    if (!arguments.record.empty()) save_file(arguments.record, recording_text(app.recording()));
}

}  // namespace

Subcommand window_command() {
    return make_subcommand<WindowArguments>(
        "kerf", "Slice fruit, and learn how a mesh is cut. Without a command, kerf opens its window.",
        add_options, run);
}

}  // namespace kerf
