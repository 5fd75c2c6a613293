// `kerf` without a command: opens the window.
#include "app/session/course_actions.hpp"
#include "app/session/start.hpp"
#include "app/window/commands.hpp"
#include "app/window/main_loop.hpp"
#include "app/window/run_outputs.hpp"
#include "cli/load_model.hpp"
#include "cli/options.hpp"
#include "support/console.hpp"
#include "support/signal_catcher.hpp"

namespace kerf {
namespace {

struct WindowArguments {
    std::string model;
    std::string scene;
    ClipMoment moment;
    bool holds_the_pose = false;
    bool resume = false;
    int chapter = 0;
    std::optional<StepNumber> step;
    std::string slicer;
    glm::ivec2 size{1280, 720};
    std::string quality;  ///< If this is empty, the kind of renderer decides.
    std::string report;
    std::string record;
    bool force = false;
};

void add_options(CLI::App& app, WindowArguments& to) {
    CLI::Option* model = app.add_option(
        "MODEL", to.model,
        std::string(kModelHelp) + ". A saved board, a track, a recording or a stroke opens too");
    app.add_option("--scene", to.scene, "A scene's name or file")->type_name("NAME|FILE")->excludes(model);
    add_clip_options(app, to.moment)->each([&to](const std::string& /*time*/) { to.holds_the_pose = true; });
    app.get_option("--clip")->needs(model);
    app.add_flag("--resume", to.resume, "Continue with the board of the last run");
    CLI::Option* chapter = app.add_option("--chapter", to.chapter, "Open this chapter of the course")
                               ->check(CLI::Range(1, 1000));
    const auto read_step = [&to](const std::string& label) {
        try {
            to.step = parse_step_label(label);
        } catch (const Error& error) {
            throw CLI::ValidationError("--step", error.what());
        }
    };
    app.add_option_function<std::string>("--step", read_step,
                                         "Open this step of the chapter, such as 3 or 3b")
        ->type_name("STEP")
        ->needs(chapter);
    app.add_option("--slicer", to.slicer, "Have your own program cut the model, again on each save")
        ->type_name("COMMAND");
    add_size(app, to.size);
    app.add_option("--quality", to.quality, "By default low on software rendering")
        ->check(CLI::IsMember({"low", "high"}));
    app.add_option("--report", to.report, "On quitting, write the state of the scene as JSON")
        ->type_name("FILE");
    app.add_option("--record", to.record, "On quitting, write all that was done, for kerf replay")
        ->type_name("FILE");
    app.add_flag("--force", to.force, "Let those two replace a file of another kind");
}

StartRequest request_of(const WindowArguments& arguments) {
    StartRequest request{.file = arguments.model, .scene = arguments.scene, .resume = arguments.resume};
    if (!arguments.moment.clip.empty())
        request.play = {arguments.model, arguments.moment.clip, arguments.moment.time,
                        arguments.holds_the_pose ? 0.0 : 1.0};
    return request;
}

// These wait for the board, so that leaving the course returns to it.
void open_course_or_slicer(const WindowArguments& arguments, AppController& app) {
    if (arguments.chapter == 0 && arguments.slicer.empty()) return;
    app.finish_loads();
    app.own_slicer().typed_line() = arguments.slicer;
    app.own_slicer().start();
    if (arguments.chapter == 0) return app.session().apply(command::Teach{{Topic::Slicer}});
    // A step that does not exist is an error of the command line, so this throws instead of showing a
    // message.
    const auto [step, part] = arguments.step.value_or(first_step_of(app, arguments.chapter));
    app.session().apply(command::Chapter{arguments.chapter, step, part});
    begin_step(app);
}

Json window_report(AppController& app, const MainLoop& loop) {
    Json report = loop.report();
    if (const OwnSlicer& slicer = app.own_slicer(); slicer.finished_runs() > 0) {
        const SlicerResult& result = slicer.result();
        report["slicer"] = {{"runs", slicer.finished_runs()},
                            {"pieces", result.pieces.size()},
                            {"fault", result.fault ? result.fault->kind : result.problem}};
    }
    return report;
}

void run_window(const WindowArguments& arguments, const Assets& assets) {
    if (!arguments.report.empty() && !arguments.record.empty() &&
        fs::weakly_canonical(fs::absolute(arguments.report)) ==
            fs::weakly_canonical(fs::absolute(arguments.record)))
        throw CLI::ValidationError("--report and --record need two different files");
    RunOutput report(arguments.report, RunOutput::Kind::Report, arguments.force);
    RunOutput record(arguments.record, RunOutput::Kind::Recording, arguments.force);
    const SignalCatcher signals;
    AppController app(assets);
    app.load_settings();
    // The first scene is built while the window opens.
    const bool is_quick = start_loading(app, request_of(arguments));
    MainLoop loop(app, arguments.size,
                  arguments.quality.empty() ? std::nullopt : std::optional(arguments.quality == "high"));
    if (is_quick) app.finish_loads();
    open_course_or_slicer(arguments, app);
    const std::optional<std::string> failure = loop.run([&] {
        if (report.is_wanted()) report.write(pretty(window_report(app, loop)) + "\n");
        if (record.is_wanted()) record.write(recording_text(app.session().recording_to_save()));
    });
    if (!failure) return;
    app.notify_error("your work could not be saved: " + *failure);
    throw AlreadyReported();
}

void run(const WindowArguments& arguments, const Assets& assets) {
    const bool is_unheard = close_own_console();
    try {
        run_window(arguments, assets);
    } catch (const std::exception& error) {
        if (is_unheard) SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "Kerf", error.what(), nullptr);
        throw;
    }
}

}  // namespace

Subcommand window_command() {
    return make_subcommand<WindowArguments>(
        "kerf", "Slice fruit, and learn how a mesh is cut. Without a command, kerf opens its window.",
        add_options, run);
}

}  // namespace kerf
