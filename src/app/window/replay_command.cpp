// `kerf replay`: repeats a recording without a display.
#include <fmt/format.h>
#include <regex>

#include "app/session/report.hpp"
#include "app/window/commands.hpp"
#include "app/window/frame_composer.hpp"
#include "cli/command_output.hpp"
#include "cli/options.hpp"
#include "io/image_file.hpp"

namespace kerf {
namespace {

struct ReplayArguments {
    std::string file;
    std::string screenshot;
    std::string frames;
    std::string report;
    glm::ivec2 size{1280, 720};
    std::string quality = "high";
    Tool tool = Tool::Slice;
    bool bare = false;
    bool force = false;
};

void add_options(CLI::App& command, ReplayArguments& to) {
    command.add_option("FILE", to.file, "A recording's file or name")->required();
    command.add_option("--screenshot", to.screenshot, "Write the last frame")->type_name("PNG");
    command.add_option("--frames", to.frames, "Write 30 frames for each second")->type_name("DIR");
    command.add_option("--report", to.report, "Write the final state as JSON")->type_name("FILE");
    add_size(command, to.size);
    command.add_option("--quality", to.quality, "Default high")->check(CLI::IsMember({"low", "high"}));
    add_choice(command, "--tool", to.tool, "The tool whose panel and marks are shown");
    command.add_flag("--bare", to.bare, "Leave out the panels");
    add_force(command, to.force);
}

bool is_frame_name(const std::string& name) {
    static const std::regex pattern(R"(frame-\d{5,}\.png)");
    return std::regex_match(name, pattern);
}

void run(const ReplayArguments& arguments, const Assets& assets) {
    constexpr std::uint32_t kTicksPerFrame = kTicksPerSecond / 30;
    const fs::path file = assets.resolve("recordings", arguments.file);
    AppController app(assets);
    LoadedFiles loaded = app.session().loaded();
    const std::string name = FileAttacher(loaded).attach(file.string(), NamedFile::Scene);
    const std::uint32_t ticks = loaded.scene(name)->ticks;
    app.session().add_loaded(loaded);
    app.ui_state().panels = !arguments.bare;
    app.ui_state().tool = arguments.tool;
    app.session().apply(command::OpenScene{name});

    // A report alone needs no OpenGL.
    std::optional<Window> window;
    std::optional<FrameComposer> composer;
    if (!arguments.screenshot.empty() || !arguments.frames.empty()) {
        composer.emplace(window.emplace(arguments.size, Display::None), assets, arguments.quality == "high");
    }
    CommandOutput output(arguments.force);
    if (arguments.force && !arguments.frames.empty())
        output.files().remove_others(arguments.frames, is_frame_name);
    const Progress progress = output.progress();
    for (std::uint32_t tick = 0; tick <= ticks; ++tick) {
        progress("Replaying", static_cast<float>(tick) / static_cast<float>(ticks + 1));
        if (tick > 0) with_file_in_errors(file, [&] { app.session().tick(); });
        if (!composer) continue;
        composer->trail().age(1.0 / kTicksPerSecond);
        composer->trail().follow(app.scene().aim);
        if (arguments.frames.empty() || tick % kTicksPerFrame != 0) continue;
        composer->draw(app, 1.0, 0.0);
        output.files().add(fs::path(arguments.frames) / fmt::format("frame-{:05}.png", tick / kTicksPerFrame),
                           encode_png(composer->capture()));
    }
    if (composer && !arguments.screenshot.empty()) {
        composer->draw_still(app);
        output.files().add(arguments.screenshot, encode_png(composer->capture()));
    }
    if (!arguments.report.empty())
        output.files().add(arguments.report, pretty(report_of(app.session())) + "\n");
    output.commit();
    fmt::print("{:.1f} s, {} cuts, {} bodies\n", static_cast<double>(ticks) / kTicksPerSecond,
               app.scene().cuts, app.scene().bodies.all().size());
}

}  // namespace

Subcommand replay_command() {
    return make_subcommand<ReplayArguments>("replay", "Repeat a recording without a display", add_options,
                                            run);
}

}  // namespace kerf
