// `kerf replay`: repeats a recording without a display.
#include <fmt/format.h>
#include <regex>

#include "app/session/footage.hpp"
#include "app/session/report.hpp"
#include "app/window/commands.hpp"
#include "app/window/frame_composer.hpp"
#include "app/window/video_writer.hpp"
#include "cli/command_output.hpp"
#include "cli/options.hpp"
#include "io/image_file.hpp"
#include "support/text.hpp"

namespace kerf {
namespace {

struct ReplayArguments {
    std::string file;
    std::string screenshot;
    std::string frames;
    std::string video;
    std::string report;
    glm::ivec2 size{1280, 720};
    std::string quality;
    Tool tool = Tool::Slice;
    bool bare = false;
    bool force = false;
};

void add_options(CLI::App& command, ReplayArguments& to) {
    command.add_option("FILE", to.file, "A recording's file or name")->required();
    command.add_option("--screenshot", to.screenshot, "Write the last frame")->type_name("PNG");
    command.add_option("--frames", to.frames, "Write 30 frames for each second")->type_name("DIR");
    command.add_option("--video", to.video, "Write a video, with the cuts in slow motion")->type_name("WEBM");
    command.add_option("--report", to.report, "Write the final state as JSON")->type_name("FILE");
    add_size(command, to.size);
    command.add_option("--quality", to.quality, "Default high, but low for a video on software rendering")
        ->check(CLI::IsMember({"low", "high"}));
    add_choice(command, "--tool", to.tool, "The tool whose panel and marks are shown");
    command.add_flag("--bare", to.bare, "Leave out the panels");
    add_force(command, to.force);
}

bool is_frame_name(const std::string& name) {
    static const std::regex pattern(R"(frame-\d{5,}\.png)");
    return std::regex_match(name, pattern);
}

// Draws what a replay is to write. A report alone needs no OpenGL, so then this does nothing.
class ReplayPictures {
public:
    ReplayPictures(const ReplayArguments& arguments, const Assets& assets) : arguments_(&arguments) {
        const bool has_stills = !arguments.screenshot.empty() || !arguments.frames.empty();
        if (!has_stills && arguments.video.empty()) return;
        require_memory_for(arguments.size);
        window_.emplace(arguments.size, Display::None);
        if (has_stills) composer_.emplace(*window_, assets, arguments.quality != "low");
        if (!arguments.video.empty())
            video_.emplace(
                assets.data() / "shaders", arguments.size,
                arguments.quality.empty() ? !Window::renders_in_software() : arguments.quality == "high");
    }

    void follow(AppController& app, std::uint32_t tick, FileTransaction& files) {
        constexpr std::uint32_t kTicksPerFrame = kTicksPerSecond / kVideoFramesPerSecond;
        if (video_) {
            if (std::optional<DrawList> frame = pacer_.frame_of(app.session()))
                video_->add(std::move(*frame));
        }
        if (!composer_) return;
        composer_->trail().age(1.0 / kTicksPerSecond);
        composer_->trail().follow(app.scene().aim);
        if (arguments_->frames.empty() || tick % kTicksPerFrame != 0) return;
        composer_->draw(app, 1.0, 0.0);
        files.add(fs::path(arguments_->frames) / fmt::format("frame-{:05}.png", tick / kTicksPerFrame),
                  encode_png(composer_->capture()));
    }

    void finish(AppController& app, FileTransaction& files) {
        if (video_) files.add(arguments_->video, video_->encoder().finish().value_or(""));
        if (!composer_ || arguments_->screenshot.empty()) return;
        composer_->draw_still(app);
        files.add(arguments_->screenshot, encode_png(composer_->capture()));
    }

private:
    const ReplayArguments* arguments_;
    std::optional<Window> window_;
    std::optional<FrameComposer> composer_;
    std::optional<VideoWriter> video_;
    VideoPacer pacer_;
};

// A video takes minutes, so its name is tried first.
void check_video_name(const ReplayArguments& arguments) {
    if (arguments.video.empty()) return;
    if (lower_case(fs::path(arguments.video).extension().string()) != ".webm")
        throw FileError(arguments.video, "a video is written as WebM, so its name must end in .webm");
    FileTransaction(arguments.force).add(arguments.video, "");
}

void run(const ReplayArguments& arguments, const Assets& assets) {
    const fs::path file = assets.resolve("recordings", arguments.file);
    check_video_name(arguments);
    ReplayPictures pictures(arguments, assets);
    AppController app(assets);
    LoadedFiles loaded = app.session().loaded();
    const std::string name = FileAttacher(loaded).attach(file.string(), NamedFile::Scene);
    const std::uint32_t ticks = loaded.scene(name)->ticks;
    app.session().add_loaded(loaded);
    app.ui_state().panels = !arguments.bare;
    app.ui_state().tool = arguments.tool;
    app.session().apply(command::OpenScene{name});

    CommandOutput output(arguments.force);
    if (arguments.force && !arguments.frames.empty())
        output.files().remove_others(arguments.frames, is_frame_name);
    const Progress progress = output.progress();
    for (std::uint32_t tick = 0; tick <= ticks; ++tick) {
        progress("Replaying", static_cast<float>(tick) / static_cast<float>(ticks + 1));
        if (tick > 0) with_file_in_errors(file, [&] { app.session().tick(); });
        pictures.follow(app, tick, output.files());
    }
    pictures.finish(app, output.files());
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
